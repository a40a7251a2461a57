import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.annotate.combine import score_sites, without_weak_lone_calls, without_weakest
from enhound.annotate.settings import CombineSettings
from enhound.annotate.sites import place_sites
from enhound.annotate.targets import near_promoter, with_nearest_tss
from enhound.base.errors import InputError, UsageError
from enhound.base.options import INTERNAL, Input, Output, Threads
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions, write_bed6
from enhound.formats.results.run_record import Run
from enhound.formats.stored.catalogue import candidates
from enhound.formats.text.tables import write_table
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.gep.choice import fitting_models, scoring_model
from enhound.gep.feature_names import OPEN
from enhound.gep.scoring import score_regions
from enhound.gep.settings import GEP_WINDOW, GepWindow
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.peaks import peak_counts, read_peaks

log = logging.getLogger(__name__)


class AnswerFindings(Findings):
    """The enhancers, and the sites that were left out for each reason."""

    peaks: dict[str, int]
    enhancers: int
    methods: dict[str, int]
    centred_on: dict[str, int]
    blacklisted: int = 0
    promoter_proximal: int
    below_lone_score: int
    beyond_max_sites: int


def _sentence(settings: CombineSettings, found: list[AnswerFindings], run: Run) -> str:
    sentences = {
        "Calls were resolved into non-overlapping enhancers, centred on open chromatin or a DMR "
        "where there was one.": True,
        "Where both methods ran, a call made by only one needed a score of "
        f"{settings.lone_score} out of 1,000.": any(each.below_lone_score for each in found),
        f"Beyond {settings.max_sites:,} enhancers in a sample, the weakest that only GEP called "
        "were dropped.": any(each.beyond_max_sites for each in found),
        f"Calls centred within {settings.promoter_distance:,} bp of a promoter's transcription "
        "start site were set apart.": run.options.get("annotation"),
        "Calls in blacklisted regions were removed.": run.options.get("blacklist"),
    }
    return " ".join(sentence for sentence, is_true in sentences.items() if is_true)


@step(Section.ANSWER, "kernels", sentence=_sentence)
def combine(
    *,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("BED6 of enhancers, with scores from 0 to 1000.", "enhancers.bed", "enhancers_bed"),
    ],
    reptile: Annotated[Path | None, Input("The calls of reptile-predict.", "reptile")] = None,
    gep: Annotated[Path | None, Input("The calls of gep-shrink or gep-predict.", "gep")] = None,
    table: Annotated[
        Path | None,
        Output(
            "The same rows with methods, scores and genes.", "combined.tsv", "combined", INTERNAL
        ),
    ] = None,
    promoter_proximal: Annotated[
        Path | None,
        Output("BED6 of the calls set apart.", "promoter_proximal.bed", "promoter_proximal"),
    ] = None,
    sheet: options.PeakSheet | None = None,
    sample: options.Sample = None,
    annotation: options.AnnotationFile | None = None,
    dmrs: Annotated[Path | None, Input("BED of DMRs, to centre GEP's calls on.", "dmrs")] = None,
    blacklist: options.Blacklist = None,
    gep_model: options.GepModel = None,
    gep_window: GepWindow = GEP_WINDOW,
    settings: CombineSettings = CombineSettings(),
    threads: Threads = 1,
) -> AnswerFindings:
    """Merge one sample's REPTILE and GEP calls into one list that never overlaps itself.

    Given the sample's peaks, calls are centred on open chromatin, and GEP scores each site anew.
    """
    if reptile is None and gep is None:
        raise UsageError("Give --reptile, --gep or both.")
    chromosomes = read_genome(genome)
    by_reptile, by_gep = _read_calls(reptile, chromosomes), _read_calls(gep, chromosomes)
    peaks = read_peaks(sheet or [], sample, chromosomes, None if gep else [OPEN])
    genes = read_annotation(annotation, chromosomes) if annotation else None
    regions = read_regions(dmrs, chromosomes) if dmrs else None
    placed = place_sites(by_reptile, by_gep, peaks, regions, chromosomes, settings)
    sites = intervals.drop_blacklisted(placed, read_blacklist(blacklist, chromosomes))
    models = candidates("gep", gep_model) if gep else None
    if models and genes and (models.given or fitting_models(peaks, models)):
        model = scoring_model(peaks, models)
        anew = score_regions(model, sites, peaks, genes.tss, gep_window, threads)
        sites["gep"] = sites["gep"].where(sites["gep"].isna(), 1000 * anew)
    answer = with_nearest_tss(score_sites(sites), genes.tss if genes else None)
    proximal = np.zeros(len(answer), dtype=bool)
    if genes:
        genes.require_genes(answer, chromosomes)
        proximal = near_promoter(answer, genes.promoter_tss, settings.promoter_distance)
        _warn_of_missing_genes(answer)
    else:
        log.warning("No gene annotation was given, so promoters may be among the enhancers.")
    distal = answer[~proximal]
    supported = without_weak_lone_calls(distal, settings.lone_score)
    capped = OPEN in peaks and settings.max_sites
    enhancers = without_weakest(supported, settings.max_sites) if capped else supported
    left_out = {
        "promoter_proximal": int(proximal.sum()),
        "below_lone_score": len(distal) - len(supported),
        "beyond_max_sites": len(supported) - len(enhancers),
    }
    reasons = [f"{count:,} {why.replace('_', ' ')}" for why, count in left_out.items() if count]
    log.info("%s enhancers; left out: %s", f"{len(enhancers):,}", ", ".join(reasons) or "none")
    write_bed6(enhancers, output)
    if table:
        write_table(enhancers, table)
    if promoter_proximal:
        write_bed6(answer[proximal], promoter_proximal)
    return AnswerFindings(
        peaks=peak_counts(peaks),
        enhancers=len(enhancers),
        methods=dict(Counter(enhancers["methods"].tolist())),
        centred_on=dict(Counter(enhancers["centred_on"].tolist())),
        blacklisted=len(placed) - len(sites),
        **left_out,
    )


def _read_calls(path: Path | None, genome: Genome) -> pd.DataFrame:
    if path is None:
        return genome.regions().iloc[:0].assign(score=0.0)
    calls = read_regions(path, genome)
    if not calls["score"].between(0, 1000).all():
        raise InputError("column 5 must hold a score from 0 to 1000 on every row.", path)
    if calls["score"].max() <= 1 and (calls["score"] % 1).any():
        raise InputError(
            "its scores run from 0 to 1, as in a table of scored regions. Give the BED of calls, "
            "whose scores run to 1000.",
            path,
        )
    return calls


def _warn_of_missing_genes(answer: pd.DataFrame) -> None:
    alone = answer["tss_distance"].isna()
    if alone.sum() > 0.1 * len(answer):
        log.warning(
            "%.0f%% of the calls are on chromosomes with no gene in the annotation (%s, for one), "
            "so promoters may be among them. Is the annotation complete?",
            100 * alone.mean(),
            answer.loc[alone, "chrom"].iloc[0],
        )
