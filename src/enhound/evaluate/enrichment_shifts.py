"""How many variants would fall in regions if each locus slid along its own neighbourhood.

A locus moves as a whole, so linked variants stay together, and stays near its own genes. Every
shift is counted, so no seed is needed.
"""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

LINKED = 100_000  # variants this close may report one signal
REACH = 250_000
TSS_DISTANCES = (2_000, 10_000)


class Neighbourhoods:
    def __init__(
        self,
        regions: pd.DataFrame,
        genome: Genome,
        blacklist: pd.DataFrame | None = None,
        tss: pd.DataFrame | None = None,
        reach: int = REACH,
    ) -> None:
        self._regions, self._genome, self._reach = intervals.merge(regions), genome, reach
        self._blacklist = intervals.merge(regions[:0] if blacklist is None else blacklist)
        self._near_genes = [
            intervals.merge(intervals.resize(tss, 2 * distance + 1))
            for distance in TSS_DISTANCES
            if tss is not None
        ]

    def chances(self, variants: pd.DataFrame) -> list[np.ndarray]:
        """For each locus, the chances that 0, 1, 2... of its variants fall in the regions.

        A shift must keep the locus on its chromosome, and its strongest variant on its own side
        of the blacklist and of each distance from a TSS.
        """
        variants = variants.assign(locus=intervals.clusters(variants, LINKED)).reset_index()
        loci = variants.groupby("locus")
        leads = variants.loc[loci["strength"].idxmax()]
        room = self._genome.lengths_of(leads["chrom"]) - loci["end"].max().to_numpy()
        # Shifts are laid out on one axis, each locus's about an origin of its own.
        origins = np.arange(len(leads)) * (2 * self._reach + 2) + self._reach
        lowest = origins - np.minimum(loci["start"].min().to_numpy(), self._reach)
        beyond = origins + np.minimum(room, self._reach) + 1
        hits = self._shifts_onto(self._regions, variants, origins)
        zones = [
            self._shifts_onto(zone, leads, origins) for zone in (self._blacklist, *self._near_genes)
        ]
        edges = np.unique(np.concatenate([lowest, beyond, *hits, *map(np.concatenate, zones)]))
        shifts, lengths = edges[:-1], np.diff(edges)
        locus = shifts // (2 * self._reach + 2)
        allowed = _depth((lowest, beyond), shifts) > 0
        for zone in zones:
            allowed &= _depth(zone, shifts) == _depth(zone, origins)[locus]
        cuts = np.flatnonzero(np.diff(locus[allowed])) + 1
        counts, weights = (
            np.split(each[allowed], cuts) for each in (_depth(hits, shifts), lengths)
        )
        return [
            np.bincount(n, weight) / weight.sum() for n, weight in zip(counts, weights, strict=True)
        ]

    def _shifts_onto(
        self, targets: pd.DataFrame, variants: pd.DataFrame, origins: np.ndarray
    ) -> intervals.Span:
        """The ranges of shifts that put a variant on one of the sorted, separate targets."""
        starts, ends = variants["start"].to_numpy(), variants["end"].to_numpy()
        reached = variants.assign(start=starts - self._reach, end=ends + self._reach)
        variant, target = intervals.overlap_pairs(reached, targets)
        first = np.maximum(targets["start"].to_numpy()[target] - ends[variant] + 1, -self._reach)
        last = np.minimum(targets["end"].to_numpy()[target] - starts[variant], self._reach + 1)
        # A long variant that touches two targets at once counts once.
        again = np.flatnonzero(np.diff(variant) == 0) + 1
        first[again] = np.maximum(first[again], last[again - 1])
        origin = origins[variants["locus"].to_numpy()[variant]]
        return origin + first, origin + last


def _depth(ranges: intervals.Span, points: np.ndarray) -> np.ndarray:
    opened, closed = (np.searchsorted(np.sort(ends), points, side="right") for ends in ranges)
    return opened - closed
