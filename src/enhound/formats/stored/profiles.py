"""The file of a sample's profiles, from which mix-ups are told."""

from pathlib import Path
from typing import Any

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.quality.profile import Profile, Source

KIND, VERSION = "profiles", 2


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
        if archive.header["version"] == 1:
            for each in archive.header["profiles"]:
                _from_version_1(each["source"], lowest=each["quantiles"][0])
        profiles = [
            Profile(**each | {"source": Source(**each["source"])}, levels=archive[f"levels.{n}"])
            for n, each in enumerate(archive.header["profiles"])
        ]
        return profiles, str(archive.header["annotation"])


def _from_version_1(source: dict[str, Any], lowest: float) -> None:
    """It said only whether a track had been converted from coverage."""
    is_converted = source.pop("is_converted")
    source["is_given_as_log_ratio"] = source["kind"] == "bigwig" and lowest < 0 and not is_converted
