"""The `simulate` command."""

import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.simulate.cohort import write_cohort
from enhound.simulate.planting import plant
from enhound.simulate.settings import Design, Files, Sequencing

log = logging.getLogger(__name__)


def simulate(
    *,
    outdir: Annotated[Path, Output("Folder for the cohort.")],
    design: Design = Design(),
    sequencing: Sequencing = Sequencing(),
    files: Files = Files(),
    threads: Threads = 1,
) -> None:
    """Simulate a cohort with planted enhancers, promoters and DMRs.

    The folder gets raw files in real formats, samplesheet.csv and evidence.csv to run on, and the
    planted truth in truth/.
    """
    truth = plant(design)
    write_cohort(truth, sequencing, files, outdir, threads)
    log.info("Simulated %d sample(s) in %s", len(truth.samples), outdir)
