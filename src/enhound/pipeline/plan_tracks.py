"""Planning the tracks and the DMRs."""

from enhound.base.marks import METH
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
                if builder.inputs.about(row).signal == SignalKind.LINEAR and not reads_coverage(
                    model
                ):
                    label = str(number) if len(given) > 1 else ""
                    builder.add("convert-track", sample, mark, label=label, track=row.file)
                else:
                    store.add("signal", row)
    _plan_dmrs(builder)


def _plan_dmrs(builder: PlanBuilder) -> None:
    if builder.request.dmrs:
        builder.plan.decisions.append(f"DMRs: from {builder.request.dmrs}")
        return
    usable = []
    for counts in builder.store.find("methylation_counts"):
        calls = builder.store.find("methylation", counts.sample)
        if all(builder.inputs.about(each).has_counts for each in calls):
            usable.append(counts)
        else:
            builder.skip(calls, "it has no read counts, so it gives a track but no DMRs")
    if len(usable) > 1:
        builder.add("call-dmrs", making=("output",), sheet=usable)
        builder.plan.decisions.append(f"DMRs: called across {len(usable)} samples")
    elif builder.having("signal"):
        builder.plan.skipped.append("DMR calling: it needs methylation calls from two samples.")
