"""Planning each sample's answer, and the cohort's consensus."""

from enhound.annotate.score_features import marks_scored
from enhound.base.marks import METH
from enhound.formats.sheets.samplesheet import Row
from enhound.gep.feature_names import gep_mark
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.plan_gep import marks_with_peaks
from enhound.reptile.units import FOLD_CHANGE, track_unit


def answered_samples(builder: PlanBuilder) -> list[str]:
    """Those with a method's calls, or with marks that the score can read by itself."""
    called = builder.having("reptile", "gep")
    return [s for s in builder.samples if s in called or _scored(builder, s)[0]]


def plan_answer(builder: PlanBuilder) -> None:
    called = answered_samples(builder)
    for sample in called:
        marks, tracks = _scored(builder, sample)
        if marks:
            builder.plan.decisions.append(f"{sample}: the score on {', '.join(marks)}")
        sheet = [*builder.store.find("peaks", sample), *tracks]
        builder.add("combine", sample, sample=sample, sheet=sheet)
        evidence = builder.store.find("evidence", sample)
        genome = builder.genome_for(*(GivenFile("evidence", e.file, e.mark) for e in evidence))
        builder.add("activity-score", sample, sample=sample, genome=genome)
    if len(called) > 1:
        builder.add("consensus", sample=called)


def _scored(builder: PlanBuilder, sample: str) -> tuple[list[str], list[Row]]:
    """The marks that the score will read, and the tracks of those that have no peaks."""
    with_peaks = marks_with_peaks(builder, sample)
    taken = {METH, *map(gep_mark, with_peaks)}
    given = {row.file: row for row in builder.store.find("bigwig", sample)}

    def is_fold_change(row: Row) -> bool:
        if row.file not in given:
            return True
        value_range = builder.inputs.about(given[row.file]).value_range
        return track_unit(row.mark, *value_range, row.file)[0] == FOLD_CHANGE

    signal = builder.store.find("signal", sample)
    tracks = [row for row in signal if gep_mark(row.mark) not in taken and is_fold_change(row)]
    marks = marks_scored([*with_peaks, *(row.mark for row in tracks)])
    return marks, [row for row in tracks if row.mark in marks]
