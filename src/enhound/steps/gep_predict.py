import logging
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Threads
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions
from enhound.formats.stored.catalogue import candidates
from enhound.formats.text.output import write_text
from enhound.formats.text.tables import write_table
from enhound.genome.places import PLACE
from enhound.gep.calling import positive_sites, preselect
from enhound.gep.choice import choose_model, scoring_model
from enhound.gep.feature_names import marks_of, named_as_in
from enhound.gep.scoring import score_regions
from enhound.gep.settings import GepCalling, GepWindows
from enhound.report.methods import listed
from enhound.steps.shared import Section, options, step
from enhound.steps.shared.gep_calls import (
    GepCallFindings,
    peak_counts,
    warn_of_missing_peaks,
    write_gep_calls,
)
from enhound.steps.shared.loading import load_sample

log = logging.getLogger(__name__)
_SCORES = [*PLACE, "id", "score"]


class GepFindings(GepCallFindings):
    model: str
    windows: int
    only_on: list[str] | None = None  # the chromosomes with peaks, unless all have some
    marks: list[str] | None = None  # those that the model read


def _sentence(windows: GepWindows, calling: GepCalling, found: list[GepFindings]) -> str:
    if not (model := listed(each.model for each in found if each.model)):
        return ""
    return (
        f"GEP (Jhanwar et al. 2018) scored acetylated {windows.gep_window} bp windows "
        f"outside promoters from peak calls with the model {model}; windows above "
        f"{calling.gep_cutoff:g} were shrunk to their peaks and merged."
    )


@step(Section.GEP, sentence=_sentence)
def gep_predict(
    *,
    sheet: options.PeakSheet,
    genome: options.GenomeFile,
    annotation: options.AnnotationFile,
    sample: options.Sample = None,
    regions: Annotated[
        Path | None, Input("BED of regions to score; by default the windows of gep-preselect.")
    ] = None,
    output: Annotated[
        Path | None,
        Output(
            "Table of chrom, start, end, id and a score from 0 to 1.", "gep.tsv", Kind.GEP_REGIONS
        ),
    ] = None,
    calls: Annotated[
        Path | None, Output("BED6 of enhancers, as gep-shrink would write.", "gep.bed", Kind.GEP)
    ] = None,
    model: options.GepModel = None,
    skip_if_no_model: Annotated[
        bool, Option("If the peaks fit no model, warn and write empty results.")
    ] = False,
    blacklist: options.Blacklist = None,
    window_settings: GepWindows = GepWindows(),
    call_settings: GepCalling = GepCalling(),
    threads: Threads = 1,
) -> GepFindings:
    """Score windows or given regions from one sample's peaks; above 0.5 is an enhancer.

    With --calls and no --regions, this one command does all three steps of GEP's scan.
    """
    if output is None and calls is None:
        raise UsageError("Give --output for the scores, --calls for the enhancers, or both.")
    chromosomes = read_genome(genome)
    loaded = load_sample(sheet, sample, chromosomes)
    peaks = loaded.peaks()
    models = candidates("gep", model)
    try:
        chosen = (choose_model if skip_if_no_model else scoring_model)(peaks, models)
    except InputError as error:
        if not skip_if_no_model:
            raise
        log.warning("GEP is skipped: %s", error)
        _write_nothing(calls, output)
        return GepFindings(model="", windows=0, peaks=peak_counts(peaks))
    log.info("Scoring with the model %s", chosen.name)
    only_on = warn_of_missing_peaks(
        loaded, peaks, chromosomes, "GEP will miss or misjudge enhancers there."
    )
    genes = read_annotation(annotation, chromosomes)
    if regions:
        scored = read_regions(regions, chromosomes)
    else:
        scored = preselect(peaks, genes.promoter_tss, chromosomes, window_settings).assign(name=".")
    genes.require_genes(scored, chromosomes)
    width = window_settings.gep_window
    scored["score"] = score_regions(chosen, scored, peaks, genes.tss, width, threads)
    called = GepCallFindings(peaks=peak_counts(peaks))
    if calls:
        found = positive_sites(scored, peaks, call_settings)
        called = write_gep_calls(found, peaks, read_blacklist(blacklist, chromosomes), calls)
    if output:
        write_table(scored.rename(columns={"name": "id"})[_SCORES], output)
    marks = named_as_in(loaded.marks_with_peaks(), marks_of(chosen.feature_names))
    return GepFindings(
        model=chosen.name, marks=marks, windows=len(scored), only_on=only_on, **vars(called)
    )


def _write_nothing(calls: Path | None, scores: Path | None) -> None:
    if calls:
        write_text("", calls)
    if scores:
        write_text("\t".join(_SCORES) + "\n", scores)
