"""Planning the tracks."""

from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.formats.sheets.samplesheet import Row
from enhound.models.model import Description
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.plan_reads import plan_reads
from enhound.pipeline.tasks import SIZES, Product
from enhound.reptile.choice import marks_of, reads_coverage
from enhound.tracks.units import Unit, usual_unit


def plan_tracks(builder: PlanBuilder, model: Description | None) -> None:
    """`model` is the user's own, which may read open chromatin, or coverage as it is."""
    store = builder.store
    for sample in builder.having(Kind.METHYLATION):
        calls = store.find(Kind.METHYLATION, sample)
        counted = builder.add(
            "wgbs-count",
            sample,
            METH,
            calls=[each.file for each in calls],
            format=[each.format or "auto" for each in calls],
            genome=builder.request.genome if builder.inputs.has_fasta else SIZES,  # for strands
        )
        builder.add("wgbs-bin", sample, METH, calls=[counted["output"]])
    plan_reads(builder, marks_of(model) if model else [])
    for sample in builder.samples:
        for mark, rows in store.by_mark(Kind.BIGWIG, sample).items():
            given = [row for row in rows if not isinstance(row.file, Product)]
            if len(given) < len(rows):
                builder.skip(given, "its track is made from the sample's reads or calls")
                store.remove(Kind.BIGWIG, given)
                continue
            for number, row in enumerate(given, 1):
                if builder.inputs.about(row).unit == Unit.COVERAGE and not reads_coverage(model):
                    label = str(number) if len(given) > 1 else ""
                    builder.add("convert-track", sample, mark, label=label, track=row.file)
                    store.remove(Kind.BIGWIG, [row])


def unit_of(builder: PlanBuilder, row: Row) -> str:
    """That of a track, as the prepared sample will have it."""
    if isinstance(row.file, Product):
        return usual_unit(row.mark)
    unit, overridden = builder.inputs.about(row).unit, builder.options["override_check"] or ()
    is_vouched_for = unit == Unit.DIFFERENCE and {"track-shape", "track-range"} & {*overridden}
    return Unit.FOLD_CHANGE if is_vouched_for else unit
