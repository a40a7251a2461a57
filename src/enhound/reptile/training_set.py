"""Labelled regions from EP300 peaks: enhancers, promoters and random background."""

import logging

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.strength import ranking_strengths
from enhound.genome.windows import Windows
from enhound.reptile.settings import TrainingSetSettings

log = logging.getLogger(__name__)

ENHANCER, PROMOTER, BACKGROUND = "p300_", "tss_", "bg_"


def label_regions(
    peaks: pd.DataFrame,
    tss: pd.DataFrame,
    excluded: pd.DataFrame,
    genome: Genome,
    settings: TrainingSetSettings,
    seed: int,
) -> pd.DataFrame:
    """Sorted regions with an `id` and a `label`. All three inputs are placed on the genome."""
    width, rng = settings.reptile_region_width, np.random.default_rng(seed)
    promoters = intervals.resize(intervals.sort(tss[["chrom", "start", "end"]]), width, genome)
    promoters = promoters.drop_duplicates()
    sites = _strongest_first(peaks, width, genome)
    distal = sites[~intervals.overlaps(intervals.centres(sites), promoters)]
    enhancers = _outside(distal, excluded).head(settings.reptile_positives)
    if enhancers.empty:
        raise InputError(f"none of the {len(peaks):,} EP300 peaks lies away from promoters.")

    def draw(regions: pd.DataFrame, ratio: float) -> pd.DataFrame:
        # A chromosome without any peak was probably not assayed.
        seen = regions[regions["chrom"].isin(peaks["chrom"].unique())]
        free, wanted = _outside(seen, excluded), round(ratio * len(enhancers))
        if len(free) < wanted:
            log.info("%s negative regions were asked for, but only %s exist", wanted, len(free))
        return intervals.sort(free.sample(min(wanted, len(free)), random_state=rng))

    bins = Windows(genome, width, width).within(range(len(genome.names)))
    groups = {
        ENHANCER: enhancers,
        PROMOTER: draw(_outside(promoters, enhancers), settings.reptile_promoter_ratio),
        BACKGROUND: draw(
            _outside(_outside(bins, promoters), sites), settings.reptile_background_ratio
        ),
    }
    labelled = (
        regions.assign(
            id=[f"{kind}{number + 1}" for number in range(len(regions))],
            label=int(kind == ENHANCER),
        )
        for kind, regions in groups.items()
    )
    return intervals.sort(pd.concat(labelled))


def _strongest_first(peaks: pd.DataFrame, width: int, genome: Genome) -> pd.DataFrame:
    """A region about each peak's summit or middle, less those centred in a stronger one's."""
    peaks = intervals.sort(peaks)
    strength = ranking_strengths(peaks)
    if not strength.any():
        log.warning("The EP300 peaks have no strengths, so they are taken in genome order.")
    summits = peaks["summit"].fillna(intervals.centres(peaks)["start"]).astype(np.int64)
    points = pd.DataFrame({"chrom": peaks["chrom"], "start": summits, "end": summits + 1})
    points = points.iloc[np.argsort(-strength, kind="stable")]
    sites = intervals.resize(points, width, genome)
    ranks = -np.arange(len(sites))
    return sites[intervals.best_overlap(points, sites, ranks) == ranks]


def _outside(regions: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    return regions[~intervals.overlaps(regions, others)]
