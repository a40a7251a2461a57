"""Planning each sample's enhancers, with their genes and evidence."""

from enhound.annotate.score_features import marks_scored, tracks_scored
from enhound.base.marks import METH
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.plan_gep import marks_with_peaks
from enhound.pipeline.plan_links import plan_links
from enhound.pipeline.tasks import Product
from enhound.reptile.units import FOLD_CHANGE, track_unit
from enhound.steps import super_enhancers


def plan_enhancers(builder: PlanBuilder) -> None:
    """For each sample with a method's calls, or with marks that the score can read by itself."""
    called = builder.having("reptile", "gep")
    for sample in builder.samples:
        with_peaks, tracks = marks_with_peaks(builder, sample), _fold_changes(builder, sample)
        from_tracks = tracks_scored(with_peaks, [row.mark for row in tracks])
        if marks := marks_scored([*with_peaks, *from_tracks]):
            builder.plan.decisions.append(f"{sample}: enhancers ranked by {', '.join(marks)}")
        elif sample not in called:
            continue
        peaks = builder.store.find("peaks", sample)
        # A track also stands by for peaks that are still to be called, in case there are none.
        called_here = {row.mark for row in peaks if isinstance(row.file, Product)}
        spare = tracks_scored(
            [m for m in with_peaks if m not in called_here], [t.mark for t in tracks]
        )
        sheet = peaks + [track for track in tracks if track.mark in {*from_tracks, *spare}]
        builder.add("combine", sample, sample=sample, sheet=sheet)
        plan_links(builder, sample, tracks)
        evidence = builder.store.find("evidence", sample)
        genome = builder.genome_for(*(GivenFile("evidence", e.file, e.mark) for e in evidence))
        builder.add("activity-score", sample, sample=sample, genome=genome)
        _plan_super_enhancers(builder, sample, tracks)


def _plan_super_enhancers(builder: PlanBuilder, sample: str, fold_changes: list[Row]) -> None:
    store, mark = builder.store, super_enhancers.MARK
    peaks = [e for e in store.find("peaks", sample, mark) if e.file not in builder.inputs.empty]
    tracks = [row for row in fold_changes if row.mark == mark]
    reads = store.find("fragments", sample, mark)
    if sheet := reads or peaks or tracks:
        control = files_of(store.find("control_fragments", sample, mark)) if reads else []
        builder.add("super-enhancers", sample, sample=sample, sheet=sheet, control=control)


def _fold_changes(builder: PlanBuilder, sample: str) -> list[Row]:
    linear = {
        row.file
        for row in builder.store.find("bigwig", sample)
        if row.mark != METH
        and track_unit(row.mark, *builder.inputs.about(row).value_range, row.file)[0] != FOLD_CHANGE
    }
    return [row for row in builder.store.find("signal", sample) if row.file not in linear]
