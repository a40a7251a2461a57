"""Planning each sample's answer."""

from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile


def plan_answer(builder: PlanBuilder) -> None:
    called = builder.having("reptile", "gep")
    for sample in called:
        builder.add("combine", sample, sample=sample)
        evidence = builder.store.find("evidence", sample)
        genome = builder.genome_for(*(GivenFile("evidence", e.file, e.mark) for e in evidence))
        builder.add("activity-score", sample, sample=sample, genome=genome)
