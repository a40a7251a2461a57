"""Planning the links from a sample's enhancers to genes."""

from enhound.base.errors import InputError
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.catalogue import open_model
from enhound.links.model import METHOD
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.tasks import Product
from enhound.steps.shared.link_inputs import CHROMATIN_KINDS, EVIDENCE_KINDS, MARK_KINDS


def plan_links(builder: PlanBuilder, sample: str, fold_changes: list[Row]) -> None:
    request, store = builder.request, builder.store
    if not request.annotation:
        return
    peaks = [row for row in store.find("peaks", sample) if row.mark in MARK_KINDS]
    # Peaks that are still to be called may turn out to be none.
    given = (row for row in peaks if not isinstance(row.file, Product))
    with_peaks = {MARK_KINDS[row.mark] for row in given if row.file not in builder.inputs.empty}
    lacking = [mark for mark, kind in CHROMATIN_KINDS.items() if kind not in with_peaks]
    # In a cohort, a table's only column may well be another sample's.
    is_cohort = len(builder.inputs.samples) > 1 and request.expression
    builder.add(
        "link-genes",
        sample,
        making=("site_links", "bedpe", "genes", "table"),
        sample=sample,
        sheet=peaks + [row for row in fold_changes if row.mark in lacking],
        evidence=[row for row in store.find("evidence", sample) if row.mark in EVIDENCE_KINDS],
        expression_column=request.expression_column or (sample if is_cohort else None),
    )


def check_link_options(builder: PlanBuilder) -> None:
    request = builder.request
    if request.link_model:
        open_model(request.link_model, METHOD)
    given = (
        request.link_model,
        request.link_min_score,
        request.expression,
        request.ubiquitous_genes,
    )
    if not request.annotation and any(option is not None for option in given):
        raise InputError("linking enhancers to genes needs --annotation.")
