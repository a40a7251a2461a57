"""The `check` command."""

import logging
from typing import Annotated, Any

from enhound.base.options import Option
from enhound.formats.text.output import json_text
from enhound.pipeline.checked_inputs import listing
from enhound.pipeline.planner import announce, planner_here
from enhound.pipeline.request import Request
from enhound.steps.shared import Findings
from enhound.steps.shared.command import Command

log = logging.getLogger(__name__)


class PlanFindings(Findings):
    files: list[dict[str, Any]]
    decisions: list[str]
    skipped: list[str]
    warnings: list[str]
    checks: list[dict[str, Any]]
    tasks: list[dict[str, Any]]


@Command
def check(
    *, json: Annotated[bool, Option("Print the plan as JSON.")] = False, request: Request
) -> PlanFindings:
    """Check a samplesheet and print what a run with the same options would do.

    Only the head of each file is read, and all the problems are listed at once.
    """
    plan = planner_here(request)({})
    if plan.lost:
        raise listing(why for reasons in plan.lost.values() for why in reasons)
    announce(plan)
    summary = plan.summary()
    log.info("No problem was found.")
    if json:
        print(json_text(summary), end="")
    return PlanFindings(**summary)
