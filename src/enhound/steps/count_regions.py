import itertools
import logging
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import METH, OPEN_CHROMATIN, canonical_mark
from enhound.base.options import Input, Option, Output, Rows, Threads
from enhound.base.workers import spread_map
from enhound.compare.copy_number import BackgroundBins, Windows, copy_ratios
from enhound.compare.counting import RegionCounts, count_fragments
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.reads.counts import is_read_counts
from enhound.formats.results import tables
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.results.region_counts import COPY_RATIO
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.libraries import design_of, files_of, libraries_of, with_design
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.read_counting import ReadsGenome, fragment_batches, genome_of
from enhound.steps.shared.region_methylation import levels_of_calls, levels_of_tracks
from enhound.tracks import settings as reading

log = logging.getLogger(__name__)
Source = tuple[Path, ...]  # the files of one library


class RegionCountFindings(Findings):
    fragments_in_regions: dict[str, int]  # by library
    regions_of_other_copy_number: int | None = None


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
    controls: Annotated[
        list[Row] | None,
        Rows(
            "Sheet of each sample's controls, for copy number, if the samplesheet has none.",
            sheet_flag="controls",
            row_flag="control_file",
        ),
    ] = None,
    chip_fragment_length: reading.FragmentLength = reading.FRAGMENT_LENGTH,
    chip_min_mapq: reading.MinMapq = reading.MIN_MAPQ,
    chip_max_insert: reading.MaxInsert = reading.MAX_INSERT,
    chip_keep_duplicates: reading.KeepDuplicates = False,
    threads: Threads = 1,
) -> RegionCountFindings:
    """Count each library's fragments in regions, or measure its methylation there.

    A sample's rows are lanes of one library, unless they differ in `replicate`.
    """
    mark = canonical_mark(mark)
    kinds = ("methylation", "bigwig", "sample") if mark == METH else ("reads",)
    rows = [row for row in sheet if row.mark == mark and kind_of(row) in kinds]
    if not rows:
        raise InputError(
            f"the samplesheet lists no {'calls' if mark == METH else 'reads'} of {mark}."
        )
    libraries = libraries_of(with_design(rows, sheet))
    grouped = design_of(libraries)
    if mark == METH:
        table = _methylation(regions, libraries, genome, threads)
        found = RegionCountFindings(fragments_in_regions={})
    else:
        chromosomes = genome_of(files_of(rows), genome)
        places = read_enhancers(regions, chromosomes)[PLACE]
        rules = reading.ReadFilter(chip_min_mapq, chip_max_insert, chip_keep_duplicates)
        length = 0 if mark in OPEN_CHROMATIN else chip_fragment_length
        count = partial(_count, places, chromosomes, genome, rules, length)

        files = {name: tuple(files_of(lanes)) for name, lanes in libraries.items()}
        evidence = _copy_number_evidence(libraries, controls or [])
        control_files = sorted({*itertools.chain(*evidence.values())} - {*files.values()})
        sources = [*files.values(), *control_files]
        counted = dict(
            zip(sources, spread_map(count, sources, threads, "count-regions"), strict=True)
        )
        counts = {name: counted[source][0] for name, source in files.items()}
        windows = {sample: [counted[each][1] for each in own] for sample, own in evidence.items()}
        ratios = copy_ratios(windows, places, chromosomes, are_controls=bool(control_files))
        table, found = _tabled(places, counts, ratios, libraries)
        grouped["background"] = [each.background for each in counts.values()]
    log.info("%s libraries of %s counted in %s regions", len(libraries), mark, f"{len(table):,}")
    tables.COUNTS.write(table, output)
    if design:
        tables.DESIGN.write(grouped, design)
    return found


def _count(
    places: pd.DataFrame,
    genome: Genome,
    genome_file: Path | None,
    rules: reading.ReadFilter,
    length: int,
    files: Sequence[Path],
    threads: int,
) -> tuple[RegionCounts, Windows]:
    bins = BackgroundBins(genome)
    batches = bins.counting(fragment_batches(files, genome, genome_file, rules, threads))
    return count_fragments(places, genome, batches, length), bins.windows(places)


def _copy_number_evidence(
    libraries: Mapping[str, list[Row]], controls: list[Row]
) -> dict[str, list[Source]]:
    """Each sample's controls, if every group has its own. Otherwise its libraries' background."""
    rows = list(itertools.chain(*libraries.values()))
    groups = {row.sample: row.condition for row in rows}
    pairs = [(r.sample, r.control) for r in rows] + [(r.sample, r.file) for r in controls]
    own = {
        (sample, file): None
        for sample, file in pairs
        if sample in groups and file and not is_read_counts(file)
    }
    is_shared = len({(groups[sample], file) for sample, file in own}) > len({f for _, f in own})
    evidence: dict[str, list[Source]] = {sample: [] for sample in groups}
    if is_shared or {sample for sample, _ in own} != set(groups):
        for lanes in libraries.values():
            evidence[lanes[0].sample].append(tuple(files_of(lanes)))
    else:
        for sample, file in own:
            evidence[sample].append((file,))
    return evidence


def _tabled(
    places: pd.DataFrame,
    counts: Mapping[str, RegionCounts],
    ratios: pd.DataFrame,
    libraries: Mapping[str, list[Row]],
) -> tuple[pd.DataFrame, RegionCountFindings]:
    columns = dict(places) | {name: each.inside for name, each in counts.items()}
    if varying := int((ratios != 1).any(axis=1).sum()):
        log.info("%s regions lie where the samples differ in copy number", f"{varying:,}")
        columns |= {COPY_RATIO.format(n): ratios[lanes[0].sample] for n, lanes in libraries.items()}
    totals = {name: int(each.inside.sum()) for name, each in counts.items()}
    found = RegionCountFindings(fragments_in_regions=totals, regions_of_other_copy_number=varying)
    return pd.DataFrame(columns), found


def _methylation(
    regions: Path, libraries: Mapping[str, list[Row]], genome_file: Path | None, threads: int
) -> pd.DataFrame:
    if genome_file is None:
        raise UsageError("Methylation does not give chromosome lengths. Add --genome.")
    genome = read_genome(genome_file)
    places = read_enhancers(regions, genome)[PLACE]
    levels = {}
    for name, rows in libraries.items():
        if calls := [row for row in rows if kind_of(row) == "methylation"]:
            levels[name] = levels_of_calls(places, calls, genome, genome_file, threads)
        else:
            levels[name] = pd.concat(levels_of_tracks(places, rows), axis=1).mean(axis=1)
    return pd.DataFrame(dict(places) | levels)
