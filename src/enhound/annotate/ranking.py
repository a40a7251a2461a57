"""Which of a sample's candidate sites are enhancers, and their scores."""

import logging
import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.annotate.placing import (
    GEP,
    REPTILE,
    Calls,
    call_scores,
    candidate_sites,
    ranked_sources,
)
from enhound.annotate.score import SampleScore
from enhound.annotate.score_features import model_marks
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import bases_with
from enhound.annotate.support import Support
from enhound.annotate.targets import near_promoter, starts_in_use
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.places import PLACE, region_ids
from enhound.gep.peaks import Peaks
from enhound.models.model import Model

log = logging.getLogger(__name__)

TOO_FEW = 0.1  # of the sites, for a sound experiment to find
PEAKS = "peaks"  # the method of a row that neither REPTILE nor GEP called
LEAST_SCORE = 100
BASES_PER_ENHANCER = 43_000  # in a usual mammalian sample
MOST_EXPECTED = 72_000  # in any genome, so that a lenient caller does not raise the scores


@dataclass(frozen=True, eq=False)
class Ranking:
    enhancers: pd.DataFrame
    promoter_proximal: pd.DataFrame
    left_out: dict[str, int]  # candidates, by the reason
    score: SampleScore


def rank_sites(
    model: Model,
    peaks: Peaks,
    calls: Calls,
    genome: Genome,
    *,
    tss: pd.DataFrame | None = None,
    dmrs: pd.DataFrame | None = None,
    blacklist: pd.DataFrame | None = None,
    is_acetylation_tested: bool = True,
    settings: CombineSettings = CombineSettings(),
) -> Ranking:
    """`calls` holds those of the methods that ran, and `tss` says which are `coding`.

    Peaks of acetylation that were read off a track are lenient, and count as not tested.
    """
    calls = {method: each for method, each in calls.items() if len(each)}
    sources = ranked_sources(peaks, calls, genome)
    promoters = None if tss is None else tss[tss["coding"]]
    candidates = candidate_sites(
        peaks, calls, sources, genome, promoters=promoters, dmrs=dmrs, settings=settings
    )
    placed = candidates.sites[~candidates.sites["chrom"].isin(foreign_contigs(genome))]
    sites = intervals.drop_blacklisted(placed, blacklist).reset_index(drop=True)
    used = None if tss is None else starts_in_use(tss, peaks)
    proximal = np.zeros(len(sites), bool) if used is None else _proximal(sites, used, settings)
    method_scores = {method: call_scores(sites, each, settings) for method, each in calls.items()}
    support = Support.of(
        *(sites, sources, method_scores, settings),
        is_open_deep=candidates.is_open_deep,
        is_acetylation_tested=is_acetylation_tested,
    )
    _warn_of_weak_evidence(support, candidates.open_sensitivity)

    bases = max(bases_with(sites, genome), 1)
    share_studied = bases / sum(genome.sizes.values())
    # A compact genome has more enhancers to the megabase, and they are no worse for that.
    expected = min((support.is_enough & ~proximal).sum(), MOST_EXPECTED * share_studied)
    score = SampleScore(
        model,
        {mark: sources[mark] for mark in model_marks(peaks)},
        {method: sources[method] for method in calls},
        sites[~proximal],
        genome,
        settings,
        max(1 / BASES_PER_ENHANCER, expected / bases),
        promoters,
        candidates.open_sensitivity,
    )
    scores = score(sites)

    is_found = support.is_called_by_reptile | support.has_tested_peak
    is_strong_alone = is_found & (scores.round() >= settings.lone_score)
    kept = (support.is_enough | is_strong_alone) & (scores >= LEAST_SCORE)
    distal = np.flatnonzero(kept & ~proximal)
    room = math.ceil(settings.max_sites * share_studied) or len(sites)
    best = np.sort(distal[np.argsort(-scores[distal], kind="stable")[:room]])
    rows = _rows(sites, scores, support, method_scores)
    return Ranking(
        rows.iloc[best].reset_index(drop=True),
        rows[kept & proximal].reset_index(drop=True),
        {
            "blacklisted": len(placed) - len(sites),
            "promoter_proximal": int((kept & proximal).sum()),
            "below_lone_score": int((~kept).sum()),
            "beyond_max_sites": len(distal) - len(best),
            "diffuse_peaks": candidates.diffuse_peaks,
        },
        score,
    )


def _warn_of_weak_evidence(support: Support, open_sensitivity: float | None) -> None:
    shares = {"Open chromatin": open_sensitivity, "REPTILE": support.reptile_sensitivity}
    for name, share in shares.items():
        if share is not None and share < TOO_FEW:
            log.warning(
                "%s finds only %.0f%% of the active sites. Check the depth and quality of its "
                "files.",
                *(name, 100 * share),
            )


def _proximal(sites: pd.DataFrame, tss: pd.DataFrame, settings: CombineSettings) -> np.ndarray:
    coding = near_promoter(sites, tss[tss["coding"]], settings.promoter_distance)
    return coding | near_promoter(sites, tss, settings.noncoding_distance)


def _rows(
    sites: pd.DataFrame, scores: np.ndarray, support: Support, method_scores: dict[str, np.ndarray]
) -> pd.DataFrame:
    no_call = np.full(len(sites), np.nan)
    reptile, gep = (method_scores.get(method, no_call).round() for method in (REPTILE, GEP))
    names = np.array([PEAKS, REPTILE, GEP, f"{REPTILE},{GEP}"])
    return sites[PLACE].assign(
        id=region_ids(sites),
        score=np.rint(scores).astype(np.int64),
        methods=names[np.isfinite(reptile) + 2 * np.isfinite(gep)],
        reptile_score=reptile,
        gep_score=gep,
        centred_on=sites["centred_on"],
        tier=support.tiers(scores.round()),
    )
