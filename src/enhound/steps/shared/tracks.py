"""What REPTILE's steps read: a samplesheet's bigWigs, DMRs, feature tables and labels."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd

from enhound.base.errors import InputError, UsageError, require_samples
from enhound.base.marks import METH, canonical_mark
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.content import usable_content
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.results.feature_tables import read_feature_tables, read_labels
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, samples_of
from enhound.formats.stored.background import read_background, write_references
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Signal
from enhound.quality.measure import Measure
from enhound.reptile.choice import marks_of
from enhound.reptile.tables import MeasuredRegions
from enhound.reptile.target import WEAK_ENRICHMENT, Choice, Target
from enhound.reptile.tracks import Track, Tracks, mark_name
from enhound.reptile.training import Examples, usable_examples
from enhound.reptile.units import COVERAGE, FOLD_CHANGE, track_unit
from enhound.reptile.windows import Windows
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.reach import part_of, sample_reach, warn_if_lacking
from enhound.tracks.linear_signal import Converted

log = logging.getLogger(__name__)

_STEP_BEFORE = {"reads": "chip-fold-change", "methylation": "wgbs-bin"}


class ChoiceFindings(Findings):
    """Which model a sample got, and why."""

    enrichment: dict[str, float]
    marks_left_out: list[str]
    model: str
    marks: list[str]
    references: list[str]
    replicate_like_references: list[str]
    share_without_data: dict[str, float] | None = None  # by mark

    @classmethod
    def of(cls, choice: Choice, **others: Any) -> Self:
        return cls(
            enrichment=choice.checks.enrichment,
            marks_left_out=list(choice.checks.failures),
            model=choice.model.name,
            marks=marks_of(choice.model),
            references=choice.references,
            replicate_like_references=choice.alike,
            **others,
        )

    def measures(self, mark: str) -> list[Measure]:
        folds = self.enrichment.items()
        return [Measure(f"{name} enrichment", fold, WEAK_ENRICHMENT) for name, fold in folds]


def bigwig_rows(sheet: list[Row], needed: Iterable[str] = ()) -> list[Row]:
    """The rows that are bigWigs. Each `needed` sample must have one."""
    kinds = {row: kind_of(row) for row in sheet}
    rows = [row for row, kind in kinds.items() if kind == "bigwig"]
    ready = {(row.sample, row.mark) for row in rows}
    waiting = {
        f"{row.mark} of {row.sample} has no bigWig: run enhound {_STEP_BEFORE[kind]} on it "
        "first, or use enhound run.": row.sample
        for row, kind in kinds.items()
        if kind in _STEP_BEFORE and (row.sample, row.mark) not in ready
    }
    require_samples(needed, samples_of(sheet))
    for sample in needed if rows else samples_of(sheet):
        if sample not in samples_of(rows):
            advice = (message for message, owner in waiting.items() if owner == sample)
            raise InputError(next(advice, f"{sample} has no bigWig, and REPTILE reads signal."))
    for message in waiting:
        log.warning("%s It is left out.", message)
    return rows


def open_tracks(rows: Iterable[Row], *, keep_coverage: bool = False) -> Tracks:
    """Linear signal is converted to log2 enrichment, unless it is kept."""
    tracks: Tracks = {}
    for row in rows:
        given = BigWig(row.file)
        unit, divisor = track_unit(row.mark, *given.value_range, row.file)
        if row.mark != METH and (unit == COVERAGE or not row.format):  # a run has checked its own
            usable_content(given, row.mark)
        file: Signal = given
        if unit == COVERAGE and not keep_coverage:
            log.info("%s holds linear signal, and is read against its own background", row.file)
            file, unit = Converted(given), FOLD_CHANGE
        track = tracks.setdefault(mark_name(row.mark), {}).setdefault(row.sample, Track({}, unit))
        if unit != track.unit:
            message = f"it holds {unit}, but its replicate {track.path} holds {track.unit}."
            raise InputError(message, row.file)
        track.files[file] = divisor
    return tracks


def sum_and_write_references(
    tracks: Tracks, windows: Windows, dmrs: Path | None, path: Path, threads: int
) -> None:
    """Warns of each reference that lacks a chromosome which another has."""
    genome = windows.genome
    sums = write_references(tracks, windows, read_dmrs(dmrs, genome), path, threads)
    reached = {
        (mark, name): sums.background[mark][name].reached(genome)
        for mark, members in sums.members.items()
        for name in members
    }
    anywhere = set().union(*reached.values())
    shared = part_of(genome, [name for name in genome.names if name in anywhere])
    for (mark, name), own in reached.items():
        consequence = f"There, {name} is left out of the references for {mark}."
        warn_if_lacking(tracks[mark][name].paths, own, shared, consequence)


def warn_of_reach(
    target: Target, tracks: Mapping[str, Track], genome: Genome
) -> tuple[list[str] | None, dict[str, list[str]]]:
    """The sample's chromosomes unless it has all, and those of them that each mark lacks."""
    reached = {mark: target.background[mark][target.sample].reached(genome) for mark in tracks}
    only_on = sample_reach(target.sample, set().union(*reached.values()), genome)
    lacked = {}
    for mark, track in tracks.items():
        consequence = (
            f"There, {target.sample} is scored without {mark}, "
            "or gets no calls if no model can do without it."
        )
        lacked[mark] = warn_if_lacking(
            track.paths, reached[mark], part_of(genome, only_on), consequence
        )
    return only_on, {mark: names for mark, names in lacked.items() if names}


def read_dmrs(path: Path | None, genome: Genome) -> pd.DataFrame:
    """Sorted DMRs with their names; none without a file."""
    return (
        intervals.sort(read_regions(path, genome)) if path else genome.regions()[:0].assign(name="")
    )


def open_measured(regions: Path, dmrs: Path | None, background: Path | None) -> MeasuredRegions:
    """Without `background`, the one that reptile-features left beside the regions is used."""
    beside = regions.with_name(regions.name.removesuffix(".regions.tsv") + ".background")
    if background is None and beside.is_file():
        background = beside
    tables = read_feature_tables(regions, dmrs, zero_is_missing=background is None)
    if background is None:
        log.info("%s has no background file: its values are used as given", regions)
        return MeasuredRegions(tables, {}, regions)
    log.info("Normalising by the genome-wide background in %s", background)
    surveys = read_background(background)
    for mark, samples in tables.regions.columns.items():
        if absent := samples.keys() - surveys.get(mark, {}):
            message = f"it lacks {mark} of {min(absent)}, so it was not made with {regions}."
            raise InputError(message, background)
    return MeasuredRegions(tables, surveys, regions)


def labelled_examples(
    measured: MeasuredRegions,
    labels_path: Path | None,
    samples: list[str] | None = None,
    references: list[str] | None = None,
    marks: Sequence[str] = (),
    keep_failed: bool = False,
) -> Examples:
    """The samples with their labels, from a table of labels or from the regions' own."""
    regions = measured.tables.regions
    targets = [measured.target(sample, references) for sample in dict.fromkeys(samples or [])]
    targets = targets or [measured.target(None)]
    if labels_path:
        labels = read_labels(labels_path, regions.ids, [target.sample for target in targets])
    elif regions.labels is not None and len(targets) == 1:
        labels = {targets[0].sample: regions.labels.to_numpy()}
    else:
        raise UsageError("Give --labels, unless the table has a label column for the one sample.")
    labelled = [(target, labels[target.sample]) for target in targets]
    names = [mark_name(canonical_mark(mark)) for mark in marks]
    return usable_examples(measured, labelled, names, keep_failed)
