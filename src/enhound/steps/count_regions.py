import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.marks import OPEN_CHROMATIN, canonical_mark
from enhound.base.options import Input, Option, Output, Threads
from enhound.base.workers import spread_map
from enhound.compare.counting import RegionCounts
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.libraries import design_of, files_of, groups_of, libraries_of
from enhound.formats.text.tables import write_table
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.read_counting import ReadsGenome, count_in_regions, genome_of
from enhound.tracks import settings as reading

log = logging.getLogger(__name__)


class RegionCountFindings(Findings):
    fragments_in_regions: dict[str, int]  # by library


@step(Section.COHORT, "medium")
def count_regions(
    *,
    regions: Annotated[Path, Input("Any BED, or consensus.tsv.", Kind.CONSENSUS)],
    sheet: options.Sheet,
    mark: Annotated[str, Option("The mark or assay whose reads are counted.")],
    output: Annotated[
        Path, Output("Table of regions, with a column a library.", "counts.tsv", folder="changes")
    ],
    design: Annotated[
        Path | None,
        Output("Table of the libraries' groups, for `compare`.", "design.tsv", folder="changes"),
    ] = None,
    genome: ReadsGenome = None,
    chip_fragment_length: reading.FragmentLength = reading.FRAGMENT_LENGTH,
    chip_min_mapq: reading.MinMapq = reading.MIN_MAPQ,
    chip_max_insert: reading.MaxInsert = reading.MAX_INSERT,
    threads: Threads = 1,
) -> RegionCountFindings:
    """Count each library's fragments in regions.

    A sample's rows are lanes of one library, unless they differ in `replicate`.
    """
    mark = canonical_mark(mark)
    rows = [row for row in sheet if row.mark == mark and kind_of(row) == "reads"]
    if not rows:
        raise InputError(f"the samplesheet lists no reads of {mark}.")
    libraries = libraries_of(rows)
    grouped = design_of(libraries, groups_of(sheet))
    chromosomes = genome_of(files_of(rows), genome)
    places = read_enhancers(regions, chromosomes)[PLACE]
    rules = reading.ReadFilter(chip_min_mapq, chip_max_insert)
    length = 0 if mark in OPEN_CHROMATIN else chip_fragment_length
    count = partial(_count, places, chromosomes, genome, rules, length)
    files = list(map(files_of, libraries.values()))
    counts = dict(zip(libraries, spread_map(count, files, threads, "count-regions"), strict=True))
    log.info("%s libraries of %s counted in %s regions", len(counts), mark, f"{len(places):,}")
    inside = {name: each.inside for name, each in counts.items()}
    write_table(pd.DataFrame(dict(places) | inside), output)
    if design:
        write_table(
            grouped.assign(background=[each.background for each in counts.values()]), design
        )
    return RegionCountFindings(
        fragments_in_regions={name: int(column.sum()) for name, column in inside.items()}
    )


def _count(
    places: pd.DataFrame,
    genome: Genome,
    genome_file: Path | None,
    rules: reading.ReadFilter,
    length: int,
    files: list[Path],
    threads: int,
) -> RegionCounts:
    return count_in_regions(files, places, genome, genome_file, rules, length, threads)
