"""The `demo` command."""

import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.formats.bed import read_regions
from enhound.genome.intervals import overlaps
from enhound.pipeline.run import RunFindings, run
from enhound.steps.shared.command import Command
from enhound.steps.simulate import simulate

log = logging.getLogger(__name__)


@Command
def demo(
    *,
    outdir: Annotated[Path, Output("Folder for the results.")] = Path("enhound-demo"),
    threads: Threads = 1,
) -> RunFindings:
    """Simulate a small cohort, run on it, and compare with the planted truth."""
    inputs = outdir / "inputs"
    simulate(outdir=inputs, threads=threads)
    findings: RunFindings = run(
        input=inputs / "samplesheet.csv",
        genome=inputs / "genome.fa.gz",
        annotation=inputs / "genes.gtf",
        evidence=inputs / "evidence.csv",
        blacklist=inputs / "blacklist.bed",
        outdir=outdir,
        threads=threads,
    )
    for sample in findings.enhancers:
        planted = read_regions(inputs / "truth" / f"{sample}.enhancers.bed")
        calls = read_regions(outdir / sample / f"{sample}.enhancers.bed")
        found, right = overlaps(planted, calls).mean(), overlaps(calls, planted).mean()
        log.info(
            "%s: %.0f%% of %s planted enhancers found; %.0f%% of %s calls are on one",
            *(sample, 100 * found, len(planted), 100 * right, len(calls)),
        )
    print(f"Results: {outdir.absolute()}\nReport:  {outdir.absolute() / 'report.html'}")
    return findings
