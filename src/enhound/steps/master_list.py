import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Output
from enhound.evaluate import call_sets
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import write_bed
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.evaluation import read_replicates

log = logging.getLogger(__name__)


class MasterListFindings(Findings):
    peaks: int


@step(Section.ANALYSIS)
def master_list(
    peaks: Annotated[list[Path], Input("Each replicate's peaks: narrowPeak, broadPeak or BED.")],
    *,
    output: Annotated[
        Path, Output("BED6 of the kept peaks, scored by their signal.", "master_list.bed")
    ],
    genome: options.GenomeFile | None = None,
) -> MasterListFindings:
    """Join replicates' open-chromatin peaks into one list that does not overlap itself.

    Of peaks that overlap, the one with the highest signal (or score) is kept as it is.
    """
    chromosomes = read_genome(genome) if genome else None
    replicates = read_replicates(peaks, chromosomes)
    kept = call_sets.master_list(replicates)
    write_bed(kept[[*PLACE, "name", "strength", "strand"]], output)
    log.info("Kept %s of %s peaks", f"{len(kept):,}", f"{sum(map(len, replicates)):,}")
    return MasterListFindings(peaks=len(kept))
