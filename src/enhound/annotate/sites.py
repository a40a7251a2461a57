"""Turns the methods' calls into sites that do not overlap, centred where the data allow."""

import numpy as np
import pandas as pd

from enhound.annotate.combine_settings import CombineSettings
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import separate, split, strongest

PLACE = ["chrom", "start", "end"]


def place_sites(
    reptile: pd.DataFrame,
    gep: pd.DataFrame,
    open_peaks: pd.DataFrame | None,
    dmrs: pd.DataFrame | None,
    genome: Genome,
    settings: CombineSettings,
) -> pd.DataFrame:
    """Sorted sites, each with what it is `centred_on`.

    The sharpest evidence goes first, and whatever overlaps a site already placed is covered by
    it: open chromatin, then REPTILE's own calls, then DMRs, then the rest of GEP's clusters.
    """
    width = settings.site_width
    sites = gep[PLACE].iloc[:0].assign(centred_on="")

    def uncovered(regions: pd.DataFrame) -> pd.DataFrame:
        return regions.loc[~intervals.overlaps(regions, sites), PLACE]

    def with_sites(regions: pd.DataFrame, centred_on: str) -> pd.DataFrame:
        return pd.concat([sites, regions[PLACE].assign(centred_on=centred_on)], ignore_index=True)

    if open_peaks is not None:
        summits = _summits(open_peaks, width)
        around = intervals.resize(summits, width, genome)
        called = intervals.overlaps(summits, reptile) | intervals.overlaps(around, gep)
        # Summits half a site apart are one element: replicates, or two flanks of a footprint.
        cores = intervals.resize(summits[called], width // 2)
        sites = with_sites(around[called].iloc[strongest(cores, cores["rarity"])], "open_chromatin")
    sites = with_sites(uncovered(reptile), "call")
    clusters = split(gep, settings.split_width) if open_peaks is None else gep
    if dmrs is not None:
        middles = intervals.centres(dmrs[PLACE])
        inside = middles[intervals.overlaps(middles, uncovered(clusters))]
        around = uncovered(intervals.resize(inside, width, genome))
        sites = with_sites(around.iloc[strongest(around, np.zeros(len(around)))], "dmr")
    rest = uncovered(clusters)
    if open_peaks is not None:
        rest = uncovered(intervals.resize(rest, width, genome))
    return separate(with_sites(rest, "call"))


def _summits(peaks: pd.DataFrame, width: int) -> pd.DataFrame:
    """Each peak's summit, or else its middle; a broad peak has one for every two sites' width."""
    known = peaks["summit"].notna()
    start = peaks.loc[known, "summit"].astype(np.int64)
    middles = intervals.centres(split(peaks[~known], 2 * width))
    return pd.concat([peaks[known].assign(start=start, end=start + 1), middles], ignore_index=True)
