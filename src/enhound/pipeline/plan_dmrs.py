"""Planning the DMRs."""

from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.pipeline.builder import PlanBuilder


def plan_dmrs(builder: PlanBuilder) -> None:
    if builder.request.dmrs:
        builder.plan.decisions.append(f"DMRs: from {builder.request.dmrs}")
        return
    usable = []
    for counts in builder.store.find(Kind.METHYLATION_COUNTS):
        calls = builder.store.find(Kind.METHYLATION, counts.sample)
        if all(builder.inputs.about(each).has_counts for each in calls):
            usable.append(counts)
        else:
            builder.skip(calls, "it has no read counts, so it gives a track but no DMRs")
    if len(usable) > 1:
        builder.add("call-dmrs", making=("output",), sheet=usable)
        builder.plan.decisions.append(f"DMRs: called across {len(usable)} samples")
    elif builder.store.find(Kind.BIGWIG, mark=METH):
        builder.plan.skipped.append("DMR calling: it needs methylation calls from two samples.")
