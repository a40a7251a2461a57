import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.simulate.cohort import write_cohort
from enhound.simulate.planting import plant
from enhound.simulate.settings import Design, Files, Sequencing
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)


class SimulationFindings(Findings):
    samples: list[str]


@step(Section.ANALYSIS, image=None)
def simulate(
    *,
    outdir: Annotated[Path, Output("Folder for the cohort.")],
    design: Design = Design(),
    sequencing: Sequencing = Sequencing(),
    files: Files = Files(),
    threads: Threads = 1,
) -> SimulationFindings:
    """Simulate a cohort with planted enhancers, promoters and DMRs.

    The folder gets raw files in real formats, samplesheet.csv and evidence.csv to run on, and the
    planted truth in truth/.
    """
    truth = plant(design)
    write_cohort(truth, sequencing, files, outdir, threads)
    log.info("Simulated %d sample(s) in %s", len(truth.samples), outdir)
    return SimulationFindings(samples=list(truth.samples))
