"""The `demo` command."""

import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.formats.bed import read_regions
from enhound.formats.sheets.samplesheet import read_sheet, samples_of
from enhound.genome.intervals import overlaps
from enhound.pipeline.request import Request
from enhound.pipeline.run import run
from enhound.steps.simulate import simulate

log = logging.getLogger(__name__)


def demo(
    *,
    outdir: Annotated[Path, Output("Folder for the results.")] = Path("enhound-demo"),
    threads: Threads = 1,
) -> None:
    """Simulate a small cohort, run on it, and compare with the planted truth."""
    inputs = outdir / "inputs"
    simulate(outdir=inputs, threads=threads)
    request = Request(
        read_sheet(inputs / "samplesheet.csv"),
        genome=inputs / "genome.fa.gz",
        annotation=inputs / "genes.gtf",
        evidence=read_sheet(inputs / "evidence.csv", "category"),
        blacklist=inputs / "blacklist.bed",
    )
    run(outdir=outdir, threads=threads, request=request)
    for sample in samples_of(request.sheet):
        planted = read_regions(inputs / "truth" / f"{sample}.enhancers.bed")
        calls = read_regions(outdir / sample / f"{sample}.enhancers.bed")
        found, right = overlaps(planted, calls).mean(), overlaps(calls, planted).mean()
        log.info(
            "%s: %.0f%% of %s planted enhancers found; %.0f%% of %s calls are on one",
            *(sample, 100 * found, len(planted), 100 * right, len(calls)),
        )
    print(f"Results: {outdir.absolute()}\nReport:  {outdir.absolute() / 'report.html'}")
