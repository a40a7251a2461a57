"""The `check` command."""

import logging
from typing import Annotated, Any

from enhound.base.options import Option
from enhound.formats.text.output import json_text
from enhound.pipeline.planner import plan_here
from enhound.pipeline.request import Request
from enhound.steps.shared.command import Command
from enhound.steps.shared.findings import Findings

log = logging.getLogger(__name__)


class PlanFindings(Findings):
    decisions: list[str]
    skipped: list[str]
    tasks: list[dict[str, Any]]


@Command
def check(
    *, json: Annotated[bool, Option("Print the plan as JSON.")] = False, request: Request
) -> PlanFindings:
    """Check a samplesheet and print what a run with the same options would do.

    Only the head of each file is read, and all the problems are listed at once.
    """
    summary = plan_here(request).summary()
    log.info("No problem was found.")
    if json:
        print(json_text(summary), end="")
    return PlanFindings(**summary)
