"""A sample's peaks in a few bytes each, so that its results can be drawn without its files."""

from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.peaks import top_percent

KIND, VERSION = "ranked peaks", 1


def write_ranked_peaks(
    peaks: Mapping[str, pd.DataFrame], from_tracks: Collection[str], path: Path
) -> None:
    """By mark, from `pool_peaks`. Of a strength, only the top percent that it is in stays."""
    with ArchiveWriter.create(path, KIND, VERSION) as archive:
        archive.header |= {"marks": list(peaks), "from_tracks": sorted(from_tracks)}
        for number, own in enumerate(peaks.values()):
            table = own[PLACE].assign(top=top_percent(own["log_rank"].to_numpy()))
            kinds = {"start": "uint32", "end": "uint32", "top": "uint8"}
            archive.add_table(f"peaks.{number}", table.astype(kinds))


def read_ranked_peaks(
    path: Path, genome: Genome, tracks: Collection[str]
) -> dict[str, pd.DataFrame]:
    """Without the peaks that were found in one of the `tracks`, which are at hand."""
    peaks = {}
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        for number, mark in enumerate(archive.header["marks"]):
            if not (mark in tracks and mark in archive.header["from_tracks"]):
                table = archive.table(f"peaks.{number}").astype({"start": int, "end": int})
                log_rank = -np.log((table.pop("top") - 0.5) / 100)
                peaks[mark] = genome.place(table.assign(log_rank=log_rank), path)
    return peaks
