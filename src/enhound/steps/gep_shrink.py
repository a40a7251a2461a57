from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError
from enhound.base.options import Input, Output
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions
from enhound.gep.calling import positive_sites
from enhound.gep.choice import BOUNDARY_MARKS
from enhound.gep.settings import GepCalling
from enhound.steps.shared import Section, options, step
from enhound.steps.shared.gep_calls import GepCallFindings, write_gep_calls
from enhound.steps.shared.loading import load_sample


@step(Section.GEP)
def gep_shrink(
    *,
    sheet: options.PeakSheet,
    scores: Annotated[Path, Input("Scored windows, from gep-predict --output.")],
    genome: options.GenomeFile,
    output: Annotated[Path, Output("BED6 of enhancers, with scores from 0 to 1000.", "gep.bed")],
    sample: options.Sample = None,
    blacklist: options.Blacklist = None,
    call_settings: GepCalling = GepCalling(),
) -> GepCallFindings:
    """Cut positive windows to their DNase, H3K4me1 or H3K27ac peaks, and merge what overlaps."""
    chromosomes = read_genome(genome)
    windows = read_regions(scores, chromosomes)
    if not windows["score"].between(0, 1).all():
        raise InputError(
            "column 5 must hold a score from 0 to 1. Give the table that gep-predict writes.",
            scores,
        )
    peaks = load_sample(sheet, sample, chromosomes).peaks(BOUNDARY_MARKS)
    sites = positive_sites(windows, peaks, call_settings)
    return write_gep_calls(sites, peaks, read_blacklist(blacklist, chromosomes), output)
