"""Planning each sample's enhancers, with their genes and evidence."""

from typing import Any

from enhound.annotate.score_features import marks_scored, tracks_scored
from enhound.base.kinds import Kind
from enhound.base.marks import ACTIVITY_MARK, Role, fills
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import ALL_MARKS
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.plan_gep import marks_with_peaks
from enhound.pipeline.plan_links import plan_links
from enhound.pipeline.plan_samples import evidence_for
from enhound.pipeline.plan_tracks import unit_of
from enhound.tracks.units import LOG_RATIOS


def plan_enhancers(builder: PlanBuilder) -> None:
    """For each sample with a method's calls, or with marks that the score can read by itself."""
    store, called = builder.store, builder.having(Kind.REPTILE, Kind.GEP)
    for sample in builder.samples:
        with_peaks = marks_with_peaks(builder, sample)
        from_tracks = tracks_scored(with_peaks, _marks_with_fold_changes(builder, sample))
        if marks := marks_scored([*with_peaks, *from_tracks]):
            builder.plan.decisions.append(f"{sample}: enhancers ranked by {', '.join(marks)}")
        elif sample not in called:
            continue
        measured = [*with_peaks, *_marks_with_fold_changes(builder, sample)]
        has_states = any(fills(mark, Role.PRIMING) for mark in measured)
        unmade: dict[str, Any] = {} if has_states else {"states": None}
        builder.add("combine", sample, sample=sample, **unmade)
        plan_links(builder, sample)
        evidence = evidence_for(builder, sample)
        matrices = (GivenFile("evidence", e.file, e.mark) for e in evidence if e.mark != ALL_MARKS)
        builder.add(
            "activity-score",
            sample,
            sample=sample,
            regions=store.one(Kind.LINKED, sample) or store.one(Kind.COMBINED, sample),
            evidence=evidence,
            genome=builder.genome_for(*matrices),
        )
        _plan_super_enhancers(builder, sample, [*with_peaks, *from_tracks])


def _plan_super_enhancers(builder: PlanBuilder, sample: str, with_peaks: list[str]) -> None:
    store = builder.store
    if reads := store.find(Kind.FRAGMENTS, sample, ACTIVITY_MARK):
        controls = files_of(store.find(Kind.CONTROL, sample, ACTIVITY_MARK))
        control = [file for file in controls if file not in builder.inputs.binned]
        builder.add("super-enhancers", sample, sample=sample, sheet=reads, control=control)
    elif ACTIVITY_MARK in with_peaks:
        builder.add("super-enhancers", sample, sample=sample, sheet=store.find(Kind.SAMPLE, sample))


def _marks_with_fold_changes(builder: PlanBuilder, sample: str) -> list[str]:
    tracks = builder.sound(Kind.BIGWIG, sample)
    return list(dict.fromkeys(row.mark for row in tracks if unit_of(builder, row) in LOG_RATIOS))
