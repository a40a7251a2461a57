"""The `run` command."""

import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.pipeline.execute import execute
from enhound.pipeline.planner import plan_here
from enhound.pipeline.request import Request

log = logging.getLogger(__name__)


def run(
    *,
    outdir: Annotated[Path, Output("Folder for the results.")],
    threads: Threads = 1,
    request: Request,
) -> None:
    """Find the enhancers of every sample in a samplesheet.

    REPTILE runs for samples with reads or bigWigs, and GEP for samples with peaks. A second run
    into the same folder redoes only the steps whose inputs, options or version changed.
    """
    plan = plan_here(request)
    execute(plan, outdir, threads)
    log.info("Done. The results are in %s; open %s first.", outdir, outdir / "report.html")
