"""Decide, once for every front end, which steps apply to which samples with which model."""

import logging
from collections.abc import Mapping

from enhound.base.errors import InputError, UsageError
from enhound.formats.annotation.sizes import sizes_text
from enhound.formats.stored.catalogue import candidates
from enhound.pipeline.builder import PlanBuilder, Refusal, file_name
from enhound.pipeline.checked_inputs import CheckedInputs
from enhound.pipeline.inspection import GivenFile, Inspection, inspect
from enhound.pipeline.plan_answer import plan_answer
from enhound.pipeline.plan_gep import plan_gep
from enhound.pipeline.plan_record import METHODS, plan_record
from enhound.pipeline.plan_reptile import plan_reptile
from enhound.pipeline.plan_tracks import plan_tracks
from enhound.pipeline.request import Request
from enhound.pipeline.tasks import OUTDATED, Plan

log = logging.getLogger(__name__)


def plan_here(request: Request) -> Plan:
    """Plan on the machine that has the files."""
    return make_plan(request, {given: inspect(given) for given in request.given_files()})


def make_plan(request: Request, inspections: Mapping[GivenFile, Inspection]) -> Plan:
    """Opens no file but the user's models. Raises one InputError that lists every problem."""
    if (request.model and request.ep300_peaks) or (request.gep_model and request.known_enhancers):
        raise UsageError("For each method, give either a model or peaks to train one on.")
    inputs = CheckedInputs(request, inspections)
    is_readable = not inputs.problems
    builder = PlanBuilder(inputs)
    reptile = candidates("reptile")
    with inputs.noting_problems():
        reptile = candidates("reptile", request.model)
    plan_tracks(builder, reptile.given)
    with inputs.noting_problems():
        plan_reptile(builder, reptile)
    with inputs.noting_problems():
        plan_gep(builder, candidates("gep", request.gep_model))
    # A sample with a file that cannot be read may well have a model once that is mended.
    unread = {row.sample for row in request.sheet if inputs.about(row).problem}
    inputs.problems += [each.sentence for each in _blocking(builder) if each.sample not in unread]
    if is_readable and not inputs.problems and not builder.plan.tasks:
        inputs.problems += ["there is nothing to run.", *builder.plan.skipped]
    inputs.require_no_problems()
    plan_answer(builder)
    plan_record(builder)
    _require_distinct_names(builder)
    builder.plan.sizes = sizes_text(inputs.genome)
    _announce(builder)
    return builder.plan


def _blocking(builder: PlanBuilder) -> list[Refusal]:
    """A skipped method stops the run if the user chose its model, or if nothing else is called."""
    ran = {method for method, kind in METHODS.items() if builder.having(kind)}
    chosen = {"REPTILE": builder.request.model, "GEP": builder.request.gep_model}
    return [
        each
        for each in builder.refusals
        if not ran or (chosen[each.method] and each.method not in ran)
    ]


def _require_distinct_names(builder: PlanBuilder) -> None:
    """Also on a disk that ignores letter case, no two results may share a path."""
    products = [product.name for task in builder.plan.tasks for product in task.outputs.values()]
    taken = {name.casefold(): name for name in [OUTDATED, *products] if "/" not in name}
    for sample in builder.inputs.samples:
        folder = file_name(sample).casefold()
        if folder in taken:
            raise InputError(
                f'the results of the sample "{sample}" and "{taken[folder]}" would have the same '
                "name. Rename the sample."
            )
        taken[folder] = sample
    if len({name.casefold() for name in products}) < len(products):
        raise InputError("two marks of one sample would give tracks of the same name. Rename one.")


def _announce(builder: PlanBuilder) -> None:
    plan, genome = builder.plan, builder.inputs.genome
    log.info(
        "Plan: %s steps for %s sample(s), on %s chromosome(s) of %s bp in all",
        len(plan.tasks),
        len(builder.inputs.samples),
        len(genome.names),
        f"{sum(genome.sizes.values()):,}",
    )
    for line in plan.announcement:
        log.info("  %s", line)
    for doubt in builder.inputs.doubts:
        log.warning("%s", doubt)
