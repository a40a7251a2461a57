"""Turns the methods' calls into sites that do not overlap, centred where the data allow."""

import numpy as np
import pandas as pd

from enhound.annotate.settings import CombineSettings
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import separate, split, strongest
from enhound.genome.places import PLACE
from enhound.gep.choice import ACETYLATION
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks


def place_sites(
    reptile: pd.DataFrame,
    gep: pd.DataFrame,
    peaks: Peaks,
    dmrs: pd.DataFrame | None,
    genome: Genome,
    settings: CombineSettings,
) -> pd.DataFrame:
    """Sorted sites, each with what it is `centred_on` and the best `reptile` and `gep` score.

    The sharpest evidence goes first, and a call that overlaps a site already placed adds no
    other: open chromatin, then REPTILE's own calls, then DMRs, then the rest of GEP's clusters.
    """
    width = settings.site_width
    sites = gep[PLACE].iloc[:0].assign(centred_on="")

    def beyond(regions: pd.DataFrame, distance: int = 0) -> pd.DataFrame:
        return regions[intervals.nearest(regions, sites)[1] > distance]

    def with_sites(regions: pd.DataFrame, centred_on: str, **known: pd.Series) -> pd.DataFrame:
        added = regions[PLACE].assign(centred_on=centred_on, **known)
        return pd.concat([sites, added], ignore_index=True)

    if OPEN in peaks:
        summits = _summits(peaks[OPEN], width)
        reptile = _drawn_to(summits, reptile, settings.flank_width)
        around = intervals.resize(summits, width, genome)
        called = intervals.overlaps(summits, reptile) | intervals.overlaps(around, gep)
        sites = with_sites(around[called], "open_chromatin")
        clusters = _unexplained(gep, peaks)
    else:
        clusters = split(gep, settings.split_width)
    whole = _joined(beyond(reptile), settings).sort_values(
        ["score", "start"], ascending=[False, True]
    )
    sites = with_sites(whole, "call", reptile=whole["score"])
    if dmrs is not None:
        middles = intervals.centres(dmrs[PLACE])
        inside = middles[intervals.overlaps(middles, beyond(clusters, settings.flank_width))]
        around = beyond(intervals.resize(inside, width, genome))
        sites = with_sites(around.iloc[strongest(around, np.zeros(len(around)))], "dmr")
    rest = beyond(clusters, settings.flank_width)
    sites = separate(
        with_sites(intervals.resize(rest, width, genome) if OPEN in peaks else rest, "call")
    )

    def best_of(calls: pd.DataFrame) -> pd.Series:
        return pd.Series(intervals.best_overlap(sites, calls, calls["score"].to_numpy()))

    return sites.assign(reptile=sites["reptile"].fillna(best_of(reptile)), gep=best_of(gep))


def _summits(peaks: pd.DataFrame, width: int) -> pd.DataFrame:
    """Each peak's summit, or else its middle; a broad peak has one for every two sites' width."""
    known = peaks["summit"].notna()
    start = peaks.loc[known, "summit"].astype(np.int64)
    middles = intervals.centres(split(peaks[~known], 2 * width))
    summits = pd.concat([peaks[known].assign(start=start, end=start + 1), middles])
    # Summits half a site apart are one element: replicates, or two sides of a footprint.
    kept = strongest(intervals.resize(summits, width // 2), summits["log_rank"])
    return summits.iloc[kept].reset_index(drop=True)


def _drawn_to(summits: pd.DataFrame, calls: pd.DataFrame, reach: int) -> pd.DataFrame:
    """Calls beside a summit, moved onto it: histone marks and DMRs spread to its flanks."""
    closest, distance = intervals.nearest(calls, summits)
    beside = (distance > 0) & (distance <= reach)
    moved = summits.iloc[closest[beside]].assign(score=calls["score"].to_numpy()[beside])
    return pd.concat([calls[~beside], moved[[*PLACE, "score"]]], ignore_index=True)


def _joined(calls: pd.DataFrame, settings: CombineSettings) -> pd.DataFrame:
    """Close calls as one, if that stays narrow: an enhancer's DMR often comes in fragments."""
    group = intervals.clusters(calls, settings.flank_width)
    joined = intervals.merge(calls, settings.flank_width)
    joined["score"] = calls["score"].groupby(group).max()
    narrow = (joined["end"] - joined["start"] <= settings.join_width).to_numpy()
    return pd.concat(
        [joined[narrow], calls.loc[~narrow[group], [*PLACE, "score"]]], ignore_index=True
    )


def _unexplained(clusters: pd.DataFrame, peaks: Peaks) -> pd.DataFrame:
    """The clusters whose acetylation no open site accounts for, a promoter's for instance."""
    for mark in set(ACETYLATION) & set(peaks):
        explained = peaks[mark][intervals.overlaps(peaks[mark], peaks[OPEN])]
        clusters = clusters[~intervals.overlaps(clusters, explained)]
    return clusters
