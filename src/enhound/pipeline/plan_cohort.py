"""Planning what compares the samples' enhancers."""

from dataclasses import replace

from enhound.annotate.placing import GEP, REPTILE
from enhound.base.kinds import Kind
from enhound.formats.sheets.libraries import groups_of
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder


def plan_cohort(builder: PlanBuilder) -> None:
    if len(called := builder.having(Kind.ENHANCERS)) < 2:
        return
    groups = groups_of(builder.request.rows)

    def rows(kind: Kind) -> list[Row]:
        found = (row for sample in called for row in builder.store.find(kind, sample))
        return [replace(row, condition=groups[row.sample]) for row in found]

    methods = {REPTILE: Kind.REPTILE, GEP: Kind.GEP}
    calls = [replace(row, mark=method) for method, kind in methods.items() for row in rows(kind)]
    builder.add(
        "consensus",
        sample=called,
        sheet=rows(Kind.SAMPLE),
        calls=calls,
        states=[row.file for row in rows(Kind.STATES)],
        states_name=[row.sample for row in rows(Kind.STATES)],
    )


def plan_variants(builder: PlanBuilder) -> None:
    if builder.request.variants and (called := builder.having(Kind.ENHANCERS)):
        builder.add("link-variants", sample=called)
