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
from enhound.annotate.score import SampleScore, bases_with
from enhound.annotate.score_features import model_marks
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked
from enhound.annotate.targets import near_promoter
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.places import PLACE, region_ids
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks
from enhound.models.model import Model

log = logging.getLogger(__name__)

# A line of evidence that finds this many times fewer sites than another is too shallow to count
# against a site.
TOO_SHALLOW = 10
PEAKS = "peaks"  # the method of a row that neither REPTILE nor GEP called
LEAST_SCORE = 100
BASES_PER_ENHANCER = 43_000  # in a usual mammalian sample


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
    settings: CombineSettings = CombineSettings(),
) -> Ranking:
    """`calls` holds those of the methods that ran, and `tss` says which are `coding`."""
    calls = {method: each for method, each in calls.items() if len(each)}
    sources = ranked_sources(peaks, calls, genome)
    placed = candidate_sites(peaks, calls, sources, dmrs, genome, settings)
    placed = placed[~placed["chrom"].isin(foreign_contigs(genome))].reset_index(drop=True)
    sites = intervals.drop_blacklisted(placed, blacklist)
    proximal = np.zeros(len(sites), bool) if tss is None else _proximal(sites, tss, settings)
    marks = {mark: sources[mark] for mark in model_marks(peaks)}
    called = {method: sources[method] for method in calls}
    method_scores = {method: call_scores(sites, each, settings) for method, each in calls.items()}
    confirmed, is_found = _support(sites, sources, method_scores)

    bases = max(bases_with(sites, genome), 1)
    room = math.ceil(settings.max_sites * bases / sum(genome.sizes.values())) or len(sites)
    # A compact genome has more enhancers to the megabase, and they are no worse for that.
    density = max(1 / BASES_PER_ENHANCER, min((confirmed & ~proximal).sum(), room) / bases)
    score = SampleScore(model, marks, called, sites[~proximal], genome, settings, density)
    scores = score(sites)

    strong_alone = is_found & (scores.round() >= settings.lone_score)
    kept = (confirmed | strong_alone) & (scores >= LEAST_SCORE)
    distal = np.flatnonzero(kept & ~proximal)
    best = np.sort(distal[np.argsort(-scores[distal], kind="stable")[:room]])
    rows = _rows(sites, scores, method_scores)
    return Ranking(
        rows.iloc[best].reset_index(drop=True),
        rows[kept & proximal].reset_index(drop=True),
        {
            "blacklisted": len(placed) - len(sites),
            "promoter_proximal": int((kept & proximal).sum()),
            "below_lone_score": int((~kept).sum()),
            "beyond_max_sites": len(distal) - len(best),
        },
        score,
    )


def _support(
    sites: pd.DataFrame,
    sources: dict[str, Ranked],
    method_scores: dict[str, np.ndarray],
) -> tuple[np.ndarray, np.ndarray]:
    """Which sites are confirmed, and which are found at all.

    The lines of evidence are open chromatin, REPTILE and GEP. Two confirm a site, and so does one
    where no other has data.
    """
    finds = {method: np.isfinite(scores) for method, scores in method_scores.items()}
    if OPEN in sources:
        finds[OPEN] = sources[OPEN].best(sites) > 0
    has_data = {name: sources[name].measured(sites) for name in finds}
    shares = {name: finds[name].sum() / max(has_data[name].sum(), 1) for name in finds}
    with_data, found = np.zeros((2, len(sites)), int)
    for name, share in shares.items():
        found += finds[name]
        if TOO_SHALLOW * share >= max(shares.values()):
            with_data += has_data[name]
        else:
            log.warning(
                "%s finds only %.0f%% of the candidate sites, too few to check the others by. "
                "Check the depth and quality of its files.",
                "Open chromatin" if name == OPEN else name.upper(),
                100 * share,
            )
    confirmed = found >= np.minimum(with_data, 2)
    if REPTILE in finds:  # without open chromatin, GEP sees nothing that REPTILE has not seen
        confirmed |= finds[REPTILE] & ~has_data.get(OPEN, np.False_)
    return confirmed, found > 0


def _proximal(sites: pd.DataFrame, tss: pd.DataFrame, settings: CombineSettings) -> np.ndarray:
    coding = near_promoter(sites, tss[tss["coding"]], settings.promoter_distance)
    return coding | near_promoter(sites, tss, settings.noncoding_distance)


def _rows(
    sites: pd.DataFrame, scores: np.ndarray, method_scores: dict[str, np.ndarray]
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
    )
