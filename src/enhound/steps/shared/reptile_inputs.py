"""What REPTILE's steps read: a samplesheet's bigWigs, DMRs, feature tables and labels."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from enhound.base.errors import InputError, UsageError, require_samples
from enhound.base.marks import canonical_mark
from enhound.formats.bed import read_regions
from enhound.formats.results.feature_tables import read_feature_tables, read_labels
from enhound.formats.sheets.samplesheet import Row, samples_of
from enhound.formats.stored.background import read_background, read_surroundings, write_references
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.windows import Windows
from enhound.quality.measure import Measure
from enhound.reptile.choice import marks_of
from enhound.reptile.settings import WindowSettings
from enhound.reptile.tables import MeasuredRegions
from enhound.reptile.target import WEAK_ENRICHMENT, Choice, Target
from enhound.reptile.training import Examples, usable_examples
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.loading import Loader
from enhound.steps.shared.reach import part_of, sample_reach, warn_if_lacking
from enhound.tracks.track import Track, Tracks, windows_over
from enhound.tracks.units import require_readable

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


def load_tracks(
    sheet: list[Row],
    genome: Genome | None,
    needed: Iterable[str] = (),
    marks: Collection[str] | None = None,
    *,
    keep_coverage: bool = False,
) -> Tracks:
    """Every sample's tracks, or those of `marks`. Each `needed` sample must have one."""
    require_samples(needed, samples_of(sheet))
    wanted = {canonical_mark(mark) for mark in marks or ()}
    loader, by_sample = Loader(genome, keep_coverage), defaultdict(list)
    for row in sheet:
        by_sample[row.sample].append(row)
    loaded = {sample: loader.tracks(sample, rows) for sample, rows in by_sample.items()}
    waiting = {
        f"{row.mark} of {row.sample} has no bigWig: run enhound {_STEP_BEFORE[kind]} on it "
        "first, or use enhound run.": row.sample
        for row, kind in loader.unread.items()
        if row.mark not in loaded[row.sample]
    }
    for sample in needed if any(loaded.values()) else loaded:
        if not loaded[sample]:
            advice = (message for message, owner in waiting.items() if owner == sample)
            raise InputError(next(advice, f"{sample} has no bigWig, and REPTILE reads signal."))
    for message in waiting:
        log.warning("%s It is left out.", message)
    tracks: Tracks = {}
    for sample, own in loaded.items():
        for mark, track in own.items():
            if mark in wanted or not wanted:
                require_readable(track.unit, mark, track.source)
                tracks.setdefault(mark_name(mark), {})[sample] = track
    return tracks


def mark_name(mark: str) -> str:
    """In a table's `Mark_Sample` and a model's `Mark_dev`, an underscore ends the mark."""
    return mark.replace("_", "-")


def samples_with(tracks: Tracks, sheet: list[Row]) -> list[str]:
    """In the sheet's order."""
    owners = {sample for group in tracks.values() for sample in group}
    return [sample for sample in samples_of(sheet) if sample in owners]


def windows_of(tracks: Tracks, genome: Genome | None, settings: WindowSettings) -> Windows:
    every = (track for group in tracks.values() for track in group.values())
    return windows_over(every, genome, settings.reptile_window, settings.reptile_step)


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
        warn_if_lacking(tracks[mark][name].given_sources, own, shared, consequence)


def warn_of_missing_signal(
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
            track.given_sources, reached[mark], part_of(genome, only_on), consequence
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
    if around := read_surroundings(background):
        inside = tables.dmrs and around.added_to(tables.dmrs)
        tables = replace(tables, regions=around.added_to(tables.regions), dmrs=inside)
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
