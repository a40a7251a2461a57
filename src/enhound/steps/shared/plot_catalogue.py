"""The figures of a run by their names."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from enhound.base.aliases import renamed
from enhound.base.errors import InputError, UsageError, suggestion
from enhound.base.kinds import Kind
from enhound.base.marks import ACTIVITY_MARK
from enhound.base.options import Texts
from enhound.figures.picture import Picture
from enhound.formats.bed import read_regions
from enhound.formats.results.figures import safe_name
from enhound.formats.results.run_record import CHANGES, RNA
from enhound.report import heat_pictures, meaning_pictures
from enhound.report.cohort_pictures import cohort_pictures
from enhound.report.signal import FEW_SAMPLES, usual_lanes
from enhound.steps.report_sample import read_scored_enhancers, sample_part
from enhound.steps.shared import options, report_inputs
from enhound.steps.shared.comparison_pictures import comparison_pictures
from enhound.steps.shared.plot_results import RunResults
from enhound.steps.shared.report_meaning import read_meaning, tests_of_sites

log = logging.getLogger(__name__)

_COUNTS = "a test between groups, from reads"
_OF_RUN = {  # with what each needs
    "volcano": f"{_COUNTS} with replicates, that has one direction",
    "ma": f"{_COUNTS}, that has one direction",
    "libraries": _COUNTS,
    "patterns": "a test of three or more groups in which sites change",
    "components": "three samples",
    "similarity": "two samples",
    "specific": "two samples or groups",
    "states": "two samples with H3K4me1",
    "pathways": "--gene-sets, and a set that is enriched",
    "logos": "--motifs, and a motif that is enriched",
    "factors": "a motif or bound factor that is enriched",
    "rna": "--rna-changes",
}
_OF_SAMPLE = {
    "super_enhancers": ACTIVITY_MARK,
    "scores": "enhancers",
    "widths": "enhancers",
    "tss_distance": "--annotation",
    "agreement": "both REPTILE and GEP",
    "activity": "--evidence",
    "evidence": "--evidence",
    "signal_profile": "a track of fold change",
    "coverage_profile": "a track of coverage",
    "methylation_profile": "methylation",
    "peaks_profile": "a mark with peaks and no track",
}
_NEEDS = _OF_RUN | _OF_SAMPLE
NAMES = ("locus", "heatmap", *_NEEDS)


def parsed(figure: str) -> tuple[str, str]:
    """Its kind, and any sample or comparison after that."""
    kind, _, subject = figure.strip().partition(".")
    if (kind := kind.lower().replace("-", "_")) not in NAMES:
        hint = suggestion(kind, NAMES)
        raise UsageError(f'There is no figure "{figure}".{hint} Choose from: {", ".join(NAMES)}.')
    return kind, subject


def heatmap(run: RunResults, beds: Sequence[Path], names: Texts, reach: int | None) -> Picture:
    sites = _given_sites(run, beds, names) if beds else heat_pictures.usual_sites(run.sites)
    if sites.empty:
        raise InputError("the run has no enhancers. Give other --sites.", run.folder)
    lanes = run.lanes(partial(usual_lanes, only_main=len(run.samples) > FEW_SAMPLES))
    if not any(lanes.values()):
        raise InputError("no track or peak file of the run is at hand.", run.folder)
    reach = reach or heat_pictures.REACH
    around = [heat_pictures.signal_around(n, own, sites, reach) for n, own in lanes.items() if own]
    return heat_pictures.heat_picture(around, run.conditions, reach, are_usual=not beds)


def _given_sites(run: RunResults, beds: Sequence[Path], names: Texts) -> pd.DataFrame:
    if not names:
        names = [
            Path(renamed(str(bed))).name.removesuffix(".gz").removesuffix(".bed") for bed in beds
        ]
    if len(set(names)) < len(names):
        raise UsageError("Two --sites have the same name. Give each a --sites-name of its own.")
    groups = []
    for name, bed in options.by_name(beds, names, "--sites").items():
        if (regions := read_regions(bed, run.run.genome)).empty:
            raise InputError("it has no sites.", bed)
        groups.append(regions.assign(group=name))
    return pd.concat(groups, ignore_index=True)


def of_report(run: RunResults, kind: str, subject: str) -> Picture:
    """Of several, the first."""
    if kind in _OF_SAMPLE:
        fitting = [name for name in run.samples if name in run.searched and _fits(name, subject)]
        pictures = (picture for name in fitting for picture in _of_sample(run, name))
        first, subjects = next((p for p in pictures if p.name == kind), None), fitting
    else:
        if run.is_chosen:
            raise UsageError(f"The figure {kind} is of the whole run, so it takes no --sample.")
        found = [p for p in _of_run(run) if p.name == kind]
        if found and not (fit := [p for p in found if _is_meant(p, subject, run.marks)]):
            raise UsageError(f"There is no such figure. Choose from: {_listed(found)}.")
        first, subjects = (fit[0], [p.subject for p in fit]) if found else (None, [])
    if kind in _OF_SAMPLE and subject and not subjects:
        if any(_fits(name, subject) for name in run.searched):
            raise UsageError(f"--figure {kind}.{subject} names its sample. Leave out --sample.")
        raise UsageError(
            f'No sample "{subject}" has enhancers. Choose from: {", ".join(run.searched)}.'
        )
    if first is None:
        raise InputError(f"this run has no figure {kind}, which needs {_NEEDS[kind]}.", run.folder)
    if len(subjects) > 1:
        other = next(name for name in subjects if name != first.subject)
        log.warning(
            'This is %s, one of %d. For another, give a whole name, such as --figure "%s.%s".',
            *(first.full_name, len(subjects), kind, other),
        )
    return first


def _listed(pictures: list[Picture]) -> str:
    return ", ".join(picture.full_name for picture in pictures)


def _fits(name: str, typed: str) -> bool:
    return typed in ("", name, safe_name(name))


def _is_meant(picture: Picture, typed: str, marks: list[str]) -> bool:
    groups, _, mark = picture.subject.rpartition(".")
    return (_fits(picture.subject, typed) or _fits(groups, typed)) and (not marks or mark in marks)


def _of_sample(run: RunResults, name: str) -> list[Picture]:
    genome = run.run.genome
    calls = read_scored_enhancers(run.enhancers(name), genome)
    return sample_part(name, calls, calls, run.mark_rows(name), genome, run.files[name]).pictures


def _of_run(results: RunResults) -> Iterator[Picture]:
    run, shared, sites = results.run, results.shared, results.sites
    changes = {n: shared[n + CHANGES] for n in run.comparisons if n + CHANGES in shared}
    cohort = report_inputs.read_cohort(
        run, sites, results.calls, changes, shared.get(Kind.ENRICHMENT)
    )
    yield from cohort_pictures(cohort)
    yield from comparison_pictures(run, cohort, report_inputs.count_files(run, results.folder))
    rna = {n: shared[n + RNA] for n in run.rna_comparisons if n + RNA in shared}
    meaning = read_meaning(run, sites, cohort.enrichment, shared.get(Kind.FACTORS), rna)
    yield from meaning.pictures
    if (tested := tests_of_sites(cohort.enrichment, meaning.leading_motifs)) is not None:
        yield from meaning_pictures.factor_pictures(tested)
