"""Planning what compares the samples' answers."""

from enhound.pipeline.builder import PlanBuilder


def plan_cohort(builder: PlanBuilder) -> None:
    if len(called := builder.having("enhancers")) > 1:
        builder.add("consensus", sample=called)
