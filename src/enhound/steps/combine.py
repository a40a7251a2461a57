import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate.placing import GEP, REPTILE
from enhound.annotate.score_features import ACETYL, marks_scored, model_marks
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked, bases_with
from enhound.annotate.targets import with_nearest_tss
from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Input, Output, Rows, Threads
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions, write_bed6
from enhound.formats.results import tables
from enhound.formats.results.run_record import Run
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.catalogue import candidates
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import named
from enhound.genome.places import region_ids
from enhound.gep.choice import fitting_models, scoring_model
from enhound.gep.feature_names import named_as_in
from enhound.gep.scoring import score_regions
from enhound.gep.settings import GEP_WINDOW, GepWindow
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.gep_calls import peak_counts, warn_of_missing_peaks
from enhound.steps.shared.loading import load_sample
from enhound.steps.shared.ranking import (
    RANKED_MARKS,
    rank_sample,
    read_method_calls,
)
from enhound.steps.shared.states import STATE_MARKS, write_states

log = logging.getLogger(__name__)
USUAL_HOLES = 0.01  # of the genome: pipelines mask different parts, such as the ends of chrX
MANY_GENES = 1000  # among these, a full annotation has some with a second TSS
_LEFT_OUT = {
    "blacklisted": "in the blacklist",
    "promoter_proximal": "near promoters",
    "below_lone_score": "with too little support",
    "beyond_max_sites": "weakest beyond --max-sites",
    "diffuse_peaks": "wide, weak peaks",
}


class EnhancerFindings(Findings):
    """The enhancers, and the sites that were left out for each reason."""

    peaks: dict[str, int]
    enhancers: int
    methods: dict[str, int]
    centred_on: dict[str, int]
    blacklisted: int = 0
    promoter_proximal: int
    below_lone_score: int
    beyond_max_sites: int
    marks: list[str] | None = None  # those that the score read; 0.1.0 had another score
    candidates_only: bool = False
    diffuse_peaks: int = 0
    open_sensitivity: float | None = None  # the share of the most active places that are open


def _sentence(settings: CombineSettings, found: list[EnhancerFindings], run: Run) -> str:
    return " ".join(_sentences(settings, found, run))


def _sentences(settings: CombineSettings, found: list[EnhancerFindings], run: Run) -> Iterator[str]:
    has_score = any(each.marks is not None for each in found)  # runs of 0.1.0 have none
    nonzero_counts = {name for notes in run.steps for name, count in notes.facts.items() if count}
    yield (
        "Calls were resolved into non-overlapping enhancers, centred on open chromatin or a DMR "
        "where there was one."
    )
    if has_score:
        yield (
            f"Sites were ordered by {_ordered_by(found)}; a site's score is 1,000 / (1 + the cube "
            "root of its rank over the number of enhancers expected)."
        )
    if any(each.candidates_only for each in found):
        yield (
            "Sites from open chromatin with no acetylation data are candidates, and may be "
            "insulators."
        )
    if "diffuse_peaks" in nonzero_counts:
        yield "Wide, weak peaks of acetylation gave no site of their own."
    if "below_lone_score" in nonzero_counts:
        yield (
            "A site with only one of several possible lines of support needed a score of "
            f"{settings.lone_score} out of 1,000."
        )
    if "beyond_max_sites" in nonzero_counts:
        weakest = "the weakest" if has_score else "the weakest that only GEP called"
        yield (
            f"Beyond {settings.max_sites:,} enhancers in a whole genome, or as many in proportion "
            f"on the chromosomes with data, {weakest} were dropped."
        )
    if run.options.get("annotation"):
        others = f", or {settings.noncoding_distance:,} bp of any other," if has_score else ""
        yield (
            f"Calls centred within {settings.promoter_distance:,} bp of a promoter's "
            f"transcription start site{others} were set apart."
        )


def _ordered_by(found: list[EnhancerFindings]) -> str:
    evidence = []
    if marks := listed(mark for each in found for mark in each.marks or ()):
        evidence.append(
            f"a logistic model of the ranks and extent of {marks} peaks, trained on human CAGE "
            "and CRISPR enhancers"
        )
    if any(REPTILE in methods for each in found for methods in each.methods or ()):
        evidence.append("the rank of REPTILE's score")
    return ", and by ".join(evidence) or "their calls"


@step(Section.ENHANCERS, sentence=_sentence)
def combine(
    *,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output(
            "BED6 of enhancers, with scores from 0 to 1000.", "enhancers.bed", Kind.ENHANCERS_BED
        ),
    ],
    reptile: Annotated[Path | None, Input("The calls of reptile-predict.", Kind.REPTILE)] = None,
    gep: Annotated[Path | None, Input("The calls of gep-shrink or gep-predict.", Kind.GEP)] = None,
    table: Annotated[
        Path | None,
        Output(
            "The same rows with methods, scores and genes.", "combined.tsv", Kind.COMBINED, INTERNAL
        ),
    ] = None,
    promoter_proximal: Annotated[
        Path | None,
        Output("BED6 of the calls set apart.", "promoter_proximal.bed", Kind.PROMOTER_PROXIMAL),
    ] = None,
    states: Annotated[
        Path | None,
        Output("BED of the active, primed and poised distal sites.", "states.bed", Kind.STATES),
    ] = None,
    sheet: Annotated[
        list[Row] | None,
        Rows("Samplesheet of peaks. For a mark with none, a bigWig serves.", Kind.SAMPLE),
    ] = None,
    sample: options.Sample = None,
    annotation: options.AnnotationFile | None = None,
    dmrs: Annotated[Path | None, Input("BED of DMRs, to centre wide calls on.", Kind.DMRS)] = None,
    blacklist: options.Blacklist = None,
    gep_model: options.GepModel = None,
    gep_window: GepWindow = GEP_WINDOW,
    settings: CombineSettings = CombineSettings(),
    threads: Threads = 1,
) -> EnhancerFindings:
    """Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP.

    Peaks of H3K27ac or of open chromatin are enough. The list never overlaps itself, and its
    scores are on one scale whatever was measured.
    """
    chromosomes = read_genome(genome)
    calls = read_method_calls({REPTILE: reptile, GEP: gep}, chromosomes)
    wanted = {*RANKED_MARKS, *STATE_MARKS} if states else RANKED_MARKS
    loaded = load_sample(sheet or [], sample, chromosomes, from_tracks=wanted)
    if not (calls or marks_scored(loaded.marks)):
        raise UsageError("Give --reptile, --gep, or peaks of H3K27ac, DNase or ATAC.")
    given, peaks = loaded.peaks(), loaded.peaks(from_tracks=True)
    marks = marks_scored(loaded.marks_with_peaks(from_tracks=True))
    genes = read_annotation(annotation, chromosomes) if annotation else None
    tss = genes.tss if genes else None
    found = rank_sample(
        loaded,
        calls,
        chromosomes,
        tss=tss,
        dmrs=read_regions(dmrs, chromosomes) if dmrs else None,
        blacklist=read_blacklist(blacklist, chromosomes),
        settings=settings,
    )
    if peaks and not gep:  # GEP's own step has said it
        consequence = "Enhancers there are missed or less sure."
        warn_of_missing_peaks(loaded, peaks, chromosomes, consequence)
    _tell_of_holes(found.score.marks | found.score.calls, marks, chromosomes)
    enhancers = with_nearest_tss(found.enhancers, tss)
    if genes:
        genes.require_genes(enhancers, chromosomes)
        _warn_of_missing_genes(enhancers)
        _warn_of_thin_annotation(genes.promoter_tss)
        models = candidates("gep", gep_model) if len(calls.get(GEP, ())) else None
        if models and (models.given or fitting_models(given, models)):
            model = scoring_model(given, models)
            anew = score_regions(model, enhancers, given, genes.tss, gep_window, threads)
            uncalled = enhancers["gep_score"].isna()
            enhancers["gep_score"] = enhancers["gep_score"].where(uncalled, (1000 * anew).round())
    else:
        log.warning("No gene annotation was given, so promoters may be among the enhancers.")
    is_active = ACETYL in model_marks(peaks) or any(map(len, calls.values()))
    if candidates_only := bool(len(enhancers)) and not is_active:
        log.warning(
            "These are candidates: open chromatin alone cannot tell an enhancer from an "
            "insulator. Add H3K27ac to find the active ones."
        )
    if beyond := found.left_out["beyond_max_sites"]:
        log.warning(
            "The list is cut at --max-sites: it holds the strongest %s of %s sites, so its length "
            "is a limit and no finding. Use the tiers, or --max-sites 0 for all.",
            *(f"{len(enhancers):,}", f"{len(enhancers) + beyond:,}"),
        )
    reasons = [f"{n:,} {_LEFT_OUT[why]}" for why, n in found.left_out.items() if n]
    log.info(
        "%s %s; left out: %s",
        f"The strongest {len(enhancers):,}" if beyond else f"{len(enhancers):,}",
        "candidates" if candidates_only else "enhancers",
        ", ".join(reasons) or "none",
    )
    if states:
        excluded = read_blacklist(blacklist, chromosomes)
        write_states(loaded, enhancers, chromosomes, tss, excluded, settings, states)
    write_bed6(enhancers, output)
    if table:
        tables.ENHANCERS.write(enhancers, table)
    if promoter_proximal:
        write_bed6(found.promoter_proximal, promoter_proximal)
    return EnhancerFindings(
        peaks=peak_counts(given),
        marks=marks,
        candidates_only=candidates_only,
        open_sensitivity=found.score.open_sensitivity,
        enhancers=len(enhancers),
        methods=dict(Counter(enhancers["methods"].tolist())),
        centred_on=dict(Counter(enhancers["centred_on"].tolist())),
        **found.left_out,
    )


def _tell_of_holes(sources: dict[str, Ranked], marks: list[str], genome: Genome) -> None:
    for name, ranked in sources.items():
        # GEP's holes are those of its peaks, and an unread mark's cost nothing.
        read = ["REPTILE"] if name == REPTILE else named_as_in(marks, [name])
        if len(ranked.holes) and read:
            share = (ranked.holes["end"] - ranked.holes["start"]).sum() / bases_with(
                ranked.peaks, genome
            )
            log.log(
                logging.WARNING if share > USUAL_HOLES else logging.INFO,
                "%s has nothing in %s, where the sample's other data have much. Sites there are "
                "judged without it.",
                listed(read),
                named(region_ids(ranked.holes), 3),
            )


def _warn_of_thin_annotation(promoters: pd.DataFrame) -> None:
    with_names = promoters[promoters["gene"] != ""]
    starts = with_names.groupby(["chrom", "gene"], observed=True)["start"].nunique()
    if with_names.empty:
        log.warning("The annotation has no gene names, so no nearest gene is named.")
    elif len(starts) >= MANY_GENES and (starts > 1).mean() < 0.01:
        log.warning(
            "The annotation has one TSS a gene, so a gene's other promoters may be among the "
            "enhancers. Give one with every transcript, such as a full GTF."
        )


def _warn_of_missing_genes(sites: pd.DataFrame) -> None:
    alone = sites["tss_distance"].isna()
    if alone.sum() > 0.1 * len(sites):
        log.warning(
            "%.0f%% of the calls are on chromosomes with no gene in the annotation (%s, for one), "
            "so promoters may be among them. Is the annotation complete?",
            100 * alone.mean(),
            sites.loc[alone, "chrom"].iloc[0],
        )
