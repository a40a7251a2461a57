"""The reptile-features step."""

import logging
from pathlib import Path
from typing import Annotated

from enhound import notes
from enhound.base.errors import InputError, UsageError
from enhound.base.options import Input, Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.results.feature_tables import write_feature_table
from enhound.formats.sheets.samplesheet import Sheet
from enhound.reptile import tables
from enhound.reptile.background import write_background
from enhound.reptile.settings import Dmrs, GenomeFile, WindowSettings
from enhound.reptile.tracks import bigwig_rows, open_tracks, read_dmrs, windows_over
from enhound.reptile.units import COVERAGE

log = logging.getLogger(__name__)


def reptile_features(
    *,
    sheet: Sheet,
    regions: Annotated[Path, Input("BED of regions; names in column 4 become their ids.")],
    output: Annotated[
        Path, Output("Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.")
    ],
    dmrs: Dmrs = None,
    genome: GenomeFile = None,
    threads: Threads = 1,
) -> None:
    """Tabulate each bigWig's exact mean over each region, and over the DMRs inside them.

    A region without coverage gets NA. The background file holds each track's genome-wide
    distribution, by which reptile-train and reptile-score normalise the tables.
    """
    suffixes = tables.REGIONS_SUFFIX, tables.DMRS_SUFFIX, tables.BACKGROUND_SUFFIX
    paths = [Path(f"{output}{suffix}") for suffix in suffixes]
    if {path.resolve() for path in paths} & {path.resolve() for path in (regions, dmrs) if path}:
        raise UsageError(f"--output {output} would overwrite an input. Choose another prefix.")
    tracks = open_tracks(bigwig_rows(sheet))
    for mark, samples in tracks.items():
        if any(track.unit == COVERAGE for track in samples.values()):
            log.warning(
                "%s holds coverage, not log2 fold change: no bundled model can read it, "
                "only one trained on such tracks.",
                mark,
            )
    windows = windows_over(tracks, read_genome(genome) if genome else None, WindowSettings())
    queries = tables.with_ids(read_regions(regions, windows.genome), "region")
    if queries.empty:
        raise InputError("it holds no regions.", regions)
    inside = tables.dmrs_inside(queries, tables.with_ids(read_dmrs(dmrs, windows.genome), "dmr"))
    of_regions, of_dmrs, background = tables.measure(tracks, queries, inside, windows, threads)
    write_background(background, paths[2])
    write_feature_table(inside, of_dmrs, paths[1])
    write_feature_table(queries, of_regions, paths[0])
    notes.record(regions=len(queries), dmrs=len(inside), marks=list(tracks))
