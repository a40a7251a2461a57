"""Planning what compares the samples' enhancers."""

from dataclasses import replace

from enhound.annotate.placing import GEP, REPTILE
from enhound.formats.sheets.libraries import groups_of
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES
from enhound.steps.enrich_subsets import CATEGORIES


def plan_cohort(builder: PlanBuilder) -> None:
    if len(called := builder.having("enhancers")) > 1:
        sheet, calls = _scored_from(builder, called)
        builder.add("consensus", sample=called, sheet=sheet, calls=calls)


def _scored_from(builder: PlanBuilder, samples: list[str]) -> tuple[list[Row], list[Row]]:
    """The marks and the calls that each list was made from, with the sample's condition."""
    groups = groups_of(builder.request.rows)
    sheet, calls = [], []
    for task in builder.plan.tasks:
        if task.step == "combine" and task.sample in samples:
            given = task.arguments
            sheet += given.get("sheet", [])
            calls += [row_of(given[m], task.sample, m) for m in (REPTILE, GEP) if m in given]

    def labelled(rows: list[Row]) -> list[Row]:
        return [replace(row, control=None, condition=groups[row.sample]) for row in rows]

    return labelled(sheet), labelled(calls)


def plan_enrichment(builder: PlanBuilder) -> None:
    evidence = [row for row in builder.store.find("evidence") if row.mark in CATEGORIES]
    if evidence and builder.store.find("consensus"):
        changed = {
            f"{side} in {task.mark}": task.outputs[side]
            for task in builder.plan.tasks
            for side in ("gained", "lost")
            if task.step == "compare" and side in task.outputs
        }
        builder.add(
            "enrich-subsets",
            evidence=evidence,
            genome=builder.request.genome if builder.inputs.has_fasta else SIZES,
            subset=list(changed.values()),
            subset_name=list(changed),
        )
