"""The `run` command."""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from enhound.base.options import Output, Threads
from enhound.formats.results.run_record import read_run
from enhound.pipeline.execute import execute
from enhound.pipeline.failed_rerun import failure_shown
from enhound.pipeline.planner import planner_here
from enhound.pipeline.request import Request
from enhound.pipeline.tasks import RECORD
from enhound.report.methods import listed
from enhound.steps.combine import EnhancerFindings
from enhound.steps.shared import Findings
from enhound.steps.shared.command import Command
from enhound.steps.shared.methods_text import recorded_findings

log = logging.getLogger(__name__)


class RunFindings(Findings):
    """By sample: the number of enhancers, and each method's model. `read_results` has the rest."""

    enhancers: dict[str, int]
    models: dict[str, dict[str, str]]
    skipped: list[str]
    warnings: list[str]
    left_out: dict[str, list[str]]

    @property
    def exit_code(self) -> int:
        return 3 if self.left_out else 0


class _Run(Command):
    def __call__(self, *arguments: Any, **flags: Any) -> Any:
        """A run can fail before its function is called, as on a bad samplesheet."""
        outdir = flags.get("outdir")
        with failure_shown(Path(str(outdir))) if outdir else nullcontext():
            return super().__call__(*arguments, **flags)


@_Run
def run(
    *,
    outdir: Annotated[Path, Output("Folder for the results.")],
    threads: Threads = 1,
    request: Request,
) -> RunFindings:
    """Find the enhancers of every sample in a samplesheet.

    Each sample gets one ranked list, from its reads, bigWigs or peaks. With --annotation, its
    enhancers are linked to the genes that they may act on. Several samples get a consensus, and
    groups with replicated reads are tested for changes.

    A second run into the same folder redoes only the steps whose inputs, options or version
    changed.
    """
    execute(planner_here(request, threads), outdir, threads)
    log.info("Done. The results are in %s; open %s first.", outdir, outdir / "report.html")
    record = read_run(outdir / RECORD.name)
    found = [(notes.sample, recorded_findings(notes)) for notes in record.steps]
    left_out = {sample.name: sample.left_out for sample in record.samples if sample.left_out}
    if left_out:
        log.warning("The run finished without %s.", listed(left_out))
    warnings = [*record.warnings, *(text for notes in record.steps for text in notes.warnings)]
    return RunFindings(
        left_out=left_out,
        enhancers={
            s: each.enhancers
            for s, each in found
            if isinstance(each, EnhancerFindings) and s not in left_out
        },
        models={sample.name: sample.models for sample in record.samples if sample.methods},
        skipped=record.skipped,
        warnings=list(dict.fromkeys(warnings)),
    )
