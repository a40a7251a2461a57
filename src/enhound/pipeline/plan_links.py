"""Planning the links from a sample's enhancers to genes."""

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.formats.stored.catalogue import open_model
from enhound.links.model import METHOD
from enhound.pipeline.builder import PlanBuilder


def plan_links(builder: PlanBuilder, sample: str) -> None:
    request, store = builder.request, builder.store
    if not request.annotation:
        return
    # In a cohort, a table's only column may well be another sample's.
    is_cohort = len(builder.inputs.samples) > 1 and request.expression
    builder.add(
        "link-genes",
        sample,
        making=("site_links", "bedpe", "genes", "table"),
        sample=sample,
        evidence=store.find(Kind.SAMPLE_EVIDENCE, sample),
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
