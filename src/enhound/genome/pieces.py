"""Cutting regions into pieces, and thinning them until none overlaps another."""

import numpy as np
import pandas as pd

from enhound.genome import intervals


def split(regions: pd.DataFrame, widest: int) -> pd.DataFrame:
    """Each region in as few equal pieces as keep within `widest`."""
    starts, widths = regions["start"].to_numpy(), (regions["end"] - regions["start"]).to_numpy()
    counts = -(-widths // widest)
    owner, piece = intervals.expand_ranges(np.zeros_like(counts), counts)

    def edge(number: np.ndarray) -> np.ndarray:
        return starts[owner] + widths[owner] * number // counts[owner]

    return regions.iloc[owner].assign(start=edge(piece), end=edge(piece + 1)).reset_index(drop=True)


def strongest(regions: pd.DataFrame, scores: "pd.Series | np.ndarray") -> np.ndarray:
    """Row positions of the regions left when each, best first, displaces those it overlaps."""
    waiting = np.lexsort((regions["end"], regions["start"], -np.asarray(scores)))
    places = regions[["chrom", "start", "end"]]
    kept = np.zeros(len(regions), dtype=bool)
    while len(waiting):
        rest = places.iloc[waiting]
        # Nothing can displace the best of a cluster, so all clusters advance at once.
        _, best = np.unique(intervals.clusters(rest, gap=-1), return_index=True)
        kept[waiting[best]] = True
        waiting = waiting[~intervals.overlaps(rest, rest.iloc[best])]
    return np.flatnonzero(kept)


def separate(regions: pd.DataFrame) -> pd.DataFrame:
    """Sorted regions, with the bases that neighbours share divided between them.

    Of regions with the same centre, the first is kept.
    """
    ordered = regions.assign(middle=intervals.centres(regions)["start"])
    ordered = ordered.sort_values(["chrom", "middle"]).drop_duplicates(["chrom", "middle"])
    start, end, middle = (ordered[name].to_numpy(copy=True) for name in ("start", "end", "middle"))
    left = np.flatnonzero(np.diff(ordered["chrom"].cat.codes) == 0)
    right = left + 1
    cuts = np.clip((end[left] + start[right]) // 2, middle[left] + 1, middle[right])
    end[left], start[right] = np.minimum(end[left], cuts), np.maximum(start[right], cuts)
    return ordered.assign(start=start, end=end).drop(columns="middle").reset_index(drop=True)
