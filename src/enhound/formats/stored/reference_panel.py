"""The file of a cohort's summed tracks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.stored.background import add_background, background_in
from enhound.genome.chromosomes import Genome
from enhound.reptile.references import ReferencePanel, Sums, sum_references
from enhound.reptile.tracks import Tracks
from enhound.reptile.windows import Windows

KIND, VERSION = "reptile-references", 1


def write_references(
    tracks: Tracks, windows: Windows, dmrs: pd.DataFrame, path: Path, threads: int
) -> Sums:
    with ArchiveWriter.create(path, KIND, VERSION) as writer:
        sums = sum_references(tracks, windows, dmrs, writer.add, threads)
        add_background(sums.background, writer)
        writer.header |= {
            "genome": list(windows.genome.sizes.items()),
            "windows": [windows.width, windows.step],
            "skipped": sorted(windows.skipped),
            "dmrs": sums.dmrs,
            "sums": {m: {"key": key, "members": sums.members[m]} for m, key in sums.keys.items()},
        }
    return sums


@contextmanager
def open_references(path: Path) -> Iterator[ReferencePanel]:
    with Archive(path, KIND, VERSION) as archive:
        with archive.damage_reported():
            header, sums = archive.header, dict(archive.header["sums"])
            genome, (width, step) = Genome(dict(header["genome"])), header["windows"]
            panel = ReferencePanel(
                Windows(genome, width, step, frozenset(header["skipped"])),
                header["dmrs"],
                background_in(archive),
                {mark: each["key"] for mark, each in sums.items()},
                {mark: list(each["members"]) for mark, each in sums.items()},
                archive.__getitem__,
                path,
            )
        yield panel
