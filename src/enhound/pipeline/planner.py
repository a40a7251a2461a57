"""Decide, once for every front end, which steps apply to which samples with which model."""

import logging
from collections.abc import Mapping

from enhound.base.errors import InputError, UsageError
from enhound.formats.annotation.sizes import sizes_text
from enhound.formats.stored.catalogue import open_model
from enhound.pipeline.cohort import Cohort
from enhound.pipeline.draft import Draft, Refusal, file_name
from enhound.pipeline.inspection import Facts, Subject, inspect
from enhound.pipeline.plan_answer import plan_answer
from enhound.pipeline.plan_gep import plan_gep
from enhound.pipeline.plan_reptile import plan_reptile
from enhound.pipeline.plan_tracks import plan_tracks
from enhound.pipeline.request import Request
from enhound.pipeline.tasks import OUTDATED, Plan
from enhound.reptile.choice import marks_of

log = logging.getLogger(__name__)


def plan_here(request: Request) -> Plan:
    """Plan on the machine that has the files."""
    return make_plan(request, {subject: inspect(subject) for subject in request.subjects()})


def make_plan(request: Request, facts: Mapping[Subject, Facts]) -> Plan:
    """Opens no file but the user's models. Raises one InputError that lists every problem."""
    if (request.model and request.ep300_peaks) or (request.gep_model and request.known_enhancers):
        raise UsageError("For each method, give either a model or peaks to train one on.")
    cohort = Cohort(request, facts)
    is_readable = not cohort.problems
    draft = Draft(cohort)
    reptile_model = None
    with cohort.noting_problems():
        reptile_model = open_model(request.model, "reptile") if request.model else None
    plan_tracks(draft, marks_of(reptile_model) if reptile_model else [])
    with cohort.noting_problems():
        plan_reptile(draft, reptile_model)
    with cohort.noting_problems():
        plan_gep(draft)
    # A sample with a file that cannot be read may well have a model once that is mended.
    unread = {row.sample for row in request.sheet if cohort.about(row).problem}
    cohort.problems += [each.sentence for each in _blocking(draft) if each.sample not in unread]
    if is_readable and not cohort.problems and not draft.plan.tasks:
        cohort.problems += ["there is nothing to run.", *draft.plan.skipped]
    cohort.require_no_problems()
    plan_answer(draft)
    _require_distinct_names(draft)
    draft.plan.sizes = sizes_text(cohort.genome)
    _announce(draft)
    return draft.plan


def _blocking(draft: Draft) -> list[Refusal]:
    """A skipped method stops the run if the user chose its model, or if nothing else is called."""
    ran = {method for methods in draft.methods.values() for method in methods}
    chosen = {"REPTILE": draft.request.model, "GEP": draft.request.gep_model}
    return [
        each
        for each in draft.refusals
        if not ran or (chosen[each.method] and each.method not in ran)
    ]


def _require_distinct_names(draft: Draft) -> None:
    """Also on a disk that ignores letter case, no two results may share a path."""
    products = [product.name for task in draft.plan.tasks for product in task.outputs.values()]
    taken = {name.casefold(): name for name in [OUTDATED, *products] if "/" not in name}
    for sample in draft.cohort.samples:
        folder = file_name(sample).casefold()
        if folder in taken:
            raise InputError(
                f'the results of the sample "{sample}" and "{taken[folder]}" would have the same '
                "name. Rename the sample."
            )
        taken[folder] = sample
    if len({name.casefold() for name in products}) < len(products):
        raise InputError("two marks of one sample would give tracks of the same name. Rename one.")


def _announce(draft: Draft) -> None:
    plan, genome = draft.plan, draft.cohort.genome
    log.info(
        "Plan: %s steps for %s sample(s), on %s chromosome(s) of %s bp in all",
        len(plan.tasks),
        len(draft.cohort.samples),
        len(genome.names),
        f"{sum(genome.sizes.values()):,}",
    )
    for line in plan.announcement:
        log.info("  %s", line)
    for doubt in draft.cohort.doubts:
        log.warning("%s", doubt)
