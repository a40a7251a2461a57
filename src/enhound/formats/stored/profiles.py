"""The file of a sample's profiles, from which mix-ups are told."""

from pathlib import Path
from typing import Any

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.quality.profile import Profile, Source

KIND, VERSION = "profiles", 1


def write_profiles(profiles: list[Profile], annotation: str, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, VERSION) as archive:
        listed: list[dict[str, Any]] = [
            vars(each) | {"source": vars(each.source)} for each in profiles
        ]
        for number, profile in enumerate(listed):
            archive.add(f"levels.{number}", profile.pop("levels"))
        archive.header |= {"annotation": annotation, "profiles": listed}


def read_profiles(path: Path) -> tuple[list[Profile], str]:
    """The profiles, and the name of the annotation that they were made with."""
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        profiles = [
            Profile(**each | {"source": Source(**each["source"])}, levels=archive[f"levels.{n}"])
            for n, each in enumerate(archive.header["profiles"])
        ]
        return profiles, str(archive.header["annotation"])
