"""Decide, once for every front end, which steps apply to which samples with which model."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import ACTIVITY_MARK, METH, OPEN_CHROMATIN, Role, fills
from enhound.base.workers import spread_map
from enhound.formats.sheets.samplesheet import ALL_MARKS
from enhound.formats.stored.catalogue import candidates
from enhound.pipeline.builder import PlanBuilder, Refusal, file_name
from enhound.pipeline.checked_inputs import CheckedInputs, listing
from enhound.pipeline.inspection import GivenFile, Inspection, inspect
from enhound.pipeline.plan_changes import check_design, plan_changes
from enhound.pipeline.plan_checks import check_files_heads, plan_checks, plan_profiles
from enhound.pipeline.plan_cohort import plan_cohort, plan_variants
from enhound.pipeline.plan_dmrs import plan_dmrs
from enhound.pipeline.plan_enhancers import plan_enhancers
from enhound.pipeline.plan_gep import plan_gep
from enhound.pipeline.plan_hub import plan_hub
from enhound.pipeline.plan_links import check_link_options
from enhound.pipeline.plan_meaning import check_meaning_options, plan_enrichment, plan_rna
from enhound.pipeline.plan_record import METHODS, plan_record
from enhound.pipeline.plan_reptile import check_units, plan_reptile
from enhound.pipeline.plan_samples import plan_genes, plan_samples
from enhound.pipeline.plan_tracks import plan_tracks
from enhound.pipeline.request import Request
from enhound.pipeline.resources import with_local_resources
from enhound.pipeline.said_once import announcement
from enhound.pipeline.tasks import OUTDATED, Failures, Plan

log = logging.getLogger(__name__)


def planner_here(request: Request, threads: int = 1) -> Callable[[Failures], Plan]:
    """Plans on the machine that has the files, and again after each failure."""
    request = with_local_resources(request)
    files = request.given_files()
    found = spread_map(_inspect, files, threads, "a first look at the files")
    return partial(make_plan, request, dict(zip(files, found, strict=True)))


def _inspect(given: GivenFile, _threads: int) -> Inspection:
    return inspect(given)


def make_plan(
    request: Request, inspections: Mapping[GivenFile, Inspection], failures: Failures
) -> Plan:
    """Opens no file but the user's models. Raises one InputError that lists every problem.

    A run goes in rounds. What a round's failures cost is left out of the later ones, while the
    tasks of the earlier ones stay as they were.
    """
    if (request.model and request.ep300_peaks) or (request.gep_model and request.known_enhancers):
        raise UsageError("For each method, give either a model or peaks to train one on.")
    inputs = CheckedInputs(request, inspections)
    builder = PlanBuilder(inputs)
    plan = builder.plan
    reptile = candidates("reptile")
    with inputs.noting_problems():
        reptile = candidates("reptile", request.model)
    with inputs.noting_problems():
        check_design(builder)
    with inputs.noting_problems():
        check_meaning_options(builder)
    check_files_heads(builder)
    check_units(builder, reptile)
    plan_genes(builder)
    plan_tracks(builder, reptile.given)
    plan_samples(builder, reptile.given)
    plan_profiles(builder)
    builder.end_round(failures)
    plan_checks(builder)
    builder.end_round(failures)
    plan_dmrs(builder)
    with inputs.noting_problems():
        plan_reptile(builder, reptile)
    with inputs.noting_problems():
        plan_gep(builder, candidates("gep", request.gep_model))
    with inputs.noting_problems():
        check_link_options(builder)
    plan_enhancers(builder)
    inputs.problems += [each.sentence for each in _blocking(builder)]
    _account_for_uncalled(builder)
    builder.end_round(failures)
    if inputs.problems or (plan.lost and not builder.having(Kind.ENHANCERS)):
        raise listing(
            [*(why for reasons in plan.lost.values() for why in reasons), *inputs.problems]
        )
    if all(task.step == "prepare-genes" for task in plan.tasks):
        raise listing(["there is nothing to run.", *plan.skipped, *plan.doubts])
    plan_cohort(builder)
    plan_changes(builder)
    plan_enrichment(builder)
    plan_rna(builder)
    plan_variants(builder)
    plan_hub(builder)
    plan_record(builder)
    _require_distinct_names(builder)
    return plan


def _blocking(builder: PlanBuilder) -> list[Refusal]:
    """A skipped method stops the run if the user chose its model and no sample can use it.

    An experiment that turns out to have failed costs only its own sample that method.
    """
    chosen = {"REPTILE": builder.request.model, "GEP": builder.request.gep_model}
    return [
        each
        for each in builder.refusals
        if chosen[each.method] and not builder.having(METHODS[each.method])
        if not builder.failed[each.sample]
    ]


def _account_for_uncalled(builder: PlanBuilder) -> None:
    """A sample without enhancers is lost, unless it is there to be compared with."""
    called, compared = builder.having(Kind.ENHANCERS), builder.options["reference"] or []
    cohort_tasks = (
        task for task in builder.plan.tasks if not task.sample and task.step != "check-samples"
    )
    read = {file for task in cohort_tasks for file in task.inputs}
    for sample in [name for name in builder.samples if name not in {*called, *compared}]:
        own = [row for _, row in builder.store.belonging_to(sample)]
        if {row.mark for row in own if row.mark not in ("", ALL_MARKS)} != {
            METH
        } or not builder.store.find(Kind.BIGWIG, sample):
            reasons = [each.sentence for each in builder.refusals if each.sample == sample]
            reasons = _lacks_activity(builder, sample) or reasons
            unusable = [line for line in builder.plan.skipped if f"({sample} " in line]
            failed = [
                f"{mark} of {sample} {why}. To use it all the same, give --keep-failed-marks."
                for mark, why in builder.failed[sample].items()
            ]
            builder.lose(
                sample, *(failed + reasons + unusable or [f"no method can use {sample}'s files."])
            )
        elif called and not any(row.file in read for row in own if row.mark):
            builder.plan.doubts.append(
                f"{sample} has only methylation, which calls no enhancers, and no other sample "
                "can be compared with it."
            )


def _lacks_activity(builder: PlanBuilder, sample: str) -> list[str]:
    """Then what each model would need is beside the point, unless the user chose a model."""
    request = builder.request
    marks = dict.fromkeys(row.mark for row in request.rows if row.sample == sample)
    has_own_model = (
        request.model or request.gep_model or request.ep300_peaks or request.known_enhancers
    )
    if has_own_model or any(fills(mark, Role.OPEN | Role.ACETYLATION) for mark in marks):
        return []
    return [
        f"{sample} has only {', '.join(marks)}, which cannot show where enhancers are active. "
        f"Add {ACTIVITY_MARK} or open chromatin ({' or '.join(OPEN_CHROMATIN)})."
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


def announce(plan: Plan) -> None:
    sizes = plan.outline["genome"]
    log.info(
        "Plan: %s steps for %s sample(s), on %s chromosome(s) of %s bp in all",
        *(len(plan.tasks), len(plan.outline["samples"]), len(sizes), f"{sum(sizes.values()):,}"),
    )
    for line in announcement(plan):
        log.info("  %s", line)
    for warning in plan.warnings:
        log.warning("%s", warning)
