"""The gep-predict step."""

import logging
from pathlib import Path
from typing import Annotated

from enhound import notes
from enhound.base.errors import UsageError
from enhound.base.options import Input, Output, Threads
from enhound.formats.annotation.blacklist import read_blacklist
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.sheets.samplesheet import Sheet
from enhound.formats.text.tables import write_table
from enhound.genome.places import PLACE
from enhound.gep.calling import call_enhancers, preselect
from enhound.gep.choice import scoring_model
from enhound.gep.scoring import score_regions
from enhound.gep.settings import GepCalling, GepModel, GepWindows
from enhound.steps.shared.options import (
    AnnotationFile,
    Blacklist,
    GenomeFile,
    Sample,
)
from enhound.steps.shared.peaks import read_peaks, require_genes, write_gep_calls

log = logging.getLogger(__name__)


def gep_predict(
    *,
    sheet: Sheet,
    genome: GenomeFile,
    annotation: AnnotationFile,
    sample: Sample = None,
    regions: Annotated[
        Path | None, Input("BED of regions to score; by default the windows of gep-preselect.")
    ] = None,
    output: Annotated[
        Path | None, Output("Table of chrom, start, end, id and a score from 0 to 1.")
    ] = None,
    calls: Annotated[Path | None, Output("BED6 of enhancers, as gep-shrink would write.")] = None,
    model: GepModel = None,
    blacklist: Blacklist = None,
    window_settings: GepWindows = GepWindows(),
    call_settings: GepCalling = GepCalling(),
    threads: Threads = 1,
) -> None:
    """Score windows or given regions from one sample's peaks; above 0.5 is an enhancer.

    With --calls and no --regions, this one command does all three steps of GEP's scan.
    """
    if output is None and calls is None:
        raise UsageError("Give --output for the scores, --calls for the enhancers, or both.")
    chromosomes = read_genome(genome)
    peaks = read_peaks(sheet, sample, chromosomes)
    chosen = scoring_model(peaks, model)
    log.info("Scoring with the model %s", chosen.name)
    genes = read_annotation(annotation, chromosomes)
    if regions:
        scored = read_regions(regions, chromosomes)
    else:
        scored = preselect(peaks, genes.promoter_tss, chromosomes, window_settings).assign(name=".")
    require_genes(scored, genes, chromosomes, annotation)
    width = window_settings.gep_window
    scored["score"] = score_regions(chosen, scored, peaks, genes.tss, width, threads)
    notes.record(model=chosen.name, windows=len(scored))
    if calls:
        found = call_enhancers(scored, peaks, call_settings)
        write_gep_calls(found, read_blacklist(blacklist, chromosomes), calls)
    if output:
        write_table(scored.rename(columns={"name": "id"})[[*PLACE, "id", "score"]], output)
