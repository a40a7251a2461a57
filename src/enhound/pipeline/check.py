"""The `check` command."""

import logging
from typing import Annotated

from enhound.base.options import Option
from enhound.formats.text.output import json_text
from enhound.pipeline.planner import plan_here
from enhound.pipeline.request import Request

log = logging.getLogger(__name__)


def check(
    *, json: Annotated[bool, Option("Print the plan as JSON.")] = False, request: Request
) -> None:
    """Check a samplesheet and print what a run with the same options would do.

    Only the head of each file is read, and all the problems are listed at once.
    """
    plan = plan_here(request)
    log.info("No problem was found.")
    if json:
        print(json_text(plan.summary()), end="")
