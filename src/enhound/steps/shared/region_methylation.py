"""A library's methylation in regions, from its calls or its track."""

from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.marks import METH
from enhound.compare.methylation import region_levels
from enhound.formats.methylation.samples import open_methylomes, replicates
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.genome.cytosines import Axis
from enhound.steps.shared.loading import Loader
from enhound.tracks.track import TrackFile


def levels_of_calls(
    places: pd.DataFrame, rows: list[Row], genome: Genome, genome_file: Path, threads: int
) -> pd.Series:
    formats = {row.file: row.format for row in rows}
    sources, axis = replicates(files_of(rows), list(formats.values())), Axis(genome)
    with open_methylomes({"": sources}, axis, genome_file, threads) as opened:
        return pd.Series(region_levels(opened[""], axis, places), places.index)


def levels_of_tracks(places: pd.DataFrame, rows: list[Row]) -> list[pd.Series]:
    """One for each of a sample's bigWigs."""
    track = Loader(None).tracks(rows[0].sample, rows).get(METH) if rows else None
    return [_levels(places, file) for file in track.files] if track else []


def _levels(places: pd.DataFrame, file: TrackFile) -> pd.Series:
    levels = pd.Series(np.nan, places.index)
    for chrom, own in places.groupby("chrom", observed=True):
        levels[own.index] = file.signal.steps(str(chrom)).means(own["start"], own["end"])
    return levels / file.divisor
