import logging
from pathlib import Path
from typing import Annotated

from enhound.base.marks import ACETYLATION
from enhound.base.options import Output
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import write_bed
from enhound.gep.calling import preselect
from enhound.gep.settings import GepWindows
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.gep_calls import peak_counts
from enhound.steps.shared.loading import load_sample

log = logging.getLogger(__name__)


class PreselectionFindings(Findings):
    peaks: dict[str, int]
    windows: int


@step(Section.GEP)
def gep_preselect(
    *,
    sheet: options.PeakSheet,
    genome: options.GenomeFile,
    annotation: options.AnnotationFile,
    output: Annotated[Path, Output("BED of windows, for gep-predict --regions.", "windows.bed")],
    sample: options.Sample = None,
    window_settings: GepWindows = GepWindows(),
) -> PreselectionFindings:
    """Choose the windows that overlap an H3K27ac or H3K9ac peak and no promoter."""
    chromosomes = read_genome(genome)
    peaks = load_sample(sheet, sample, chromosomes).peaks(ACETYLATION)
    genes = read_annotation(annotation, chromosomes)
    windows = preselect(peaks, genes.promoter_tss, chromosomes, window_settings)
    genes.require_genes(windows, chromosomes)
    log.info("%s windows are preselected", f"{len(windows):,}")
    write_bed(windows, output)
    return PreselectionFindings(peaks=peak_counts(peaks), windows=len(windows))
