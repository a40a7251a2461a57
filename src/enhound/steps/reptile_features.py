from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.base.options import INTERNAL, Input, Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.results.feature_tables import write_feature_table
from enhound.formats.stored.background import write_background
from enhound.reptile import tables
from enhound.reptile.settings import WindowSettings
from enhound.reptile.surroundings import measure_surroundings
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.reptile_inputs import load_tracks, read_dmrs, windows_of

_TABLES = Output(
    "Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.",
    "features",
    folder=INTERNAL,
    parts=("regions.tsv", "dmrs.tsv", "background"),
)


class FeatureFindings(Findings):
    regions: int
    dmrs: int
    marks: list[str]


@step(Section.REPTILE, "high")
def reptile_features(
    *,
    sheet: options.Sheet,
    regions: Annotated[Path, Input("BED of regions; names in column 4 become their ids.")],
    output: Annotated[Path, _TABLES],
    dmrs: options.Dmrs = None,
    genome: options.GenomeFile | None = None,
    keep_coverage: options.KeepCoverage = False,
    mark: options.Marks = None,
    threads: Threads = 1,
) -> FeatureFindings:
    """Tabulate each bigWig's exact mean over each region, and over the DMRs inside them.

    A region without coverage gets NA. The background file holds each track's genome-wide
    distribution, by which reptile-train and reptile-score normalise the tables.
    """
    paths = _TABLES.files("output", output)
    chromosomes = read_genome(genome) if genome else None
    tracks = load_tracks(sheet, chromosomes, marks=mark, keep_coverage=keep_coverage)
    windows = windows_of(tracks, chromosomes, WindowSettings())
    queries = tables.with_ids(read_regions(regions, windows.genome), "region")
    if queries.empty:
        raise InputError("it holds no regions.", regions)
    inside = tables.dmrs_inside(queries, tables.with_ids(read_dmrs(dmrs, windows.genome), "dmr"))
    of_regions, of_dmrs, background = tables.measure(tracks, queries, inside, windows, threads)
    around = measure_surroundings(tracks.get(METH, {}), pd.concat([queries, inside]), windows)
    write_background(background, around, Path(paths["background"]))
    write_feature_table(inside, of_dmrs, Path(paths["dmrs"]))
    write_feature_table(queries, of_regions, Path(paths["regions"]))
    return FeatureFindings(regions=len(queries), dmrs=len(inside), marks=list(tracks))
