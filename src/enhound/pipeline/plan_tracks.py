"""Planning the tracks."""

from enhound.base.marks import METH
from enhound.formats.sheets.samplesheet import Row
from enhound.models.model import Description
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.plan_reads import plan_reads
from enhound.pipeline.tasks import SIZES
from enhound.reptile.choice import marks_of
from enhound.reptile.units import reads_coverage
from enhound.tracks.signal_kind import SignalKind


def plan_tracks(builder: PlanBuilder, model: Description | None) -> None:
    """`model` is the user's own, which may read open chromatin, or coverage as it is."""
    store = builder.store
    for sample in builder.having("methylation"):
        calls = store.find("methylation", sample)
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
        for mark, given in store.by_mark("bigwig", sample).items():
            if store.find("signal", sample, mark):
                builder.skip(given, "its track is made from the sample's reads or calls")
                continue
            for number, row in enumerate(given, 1):
                if is_converted(builder, row, model):
                    label = str(number) if len(given) > 1 else ""
                    builder.add("convert-track", sample, mark, label=label, track=row.file)
                else:
                    store.add("signal", row)


def is_converted(builder: PlanBuilder, row: Row, model: Description | None) -> bool:
    return builder.inputs.about(row).signal == SignalKind.LINEAR and not reads_coverage(model)
