"""Peaks and calls on one scale, whichever program made them.

Only their order is trusted. A rank is counted per megabase and not as a share of the file, so a
lenient caller's extra peaks leave the strong ones where they were.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

BASES_PER_PEAK = 30_000  # a peak ranked at this density has a strength of log 2
SATURATION = 0.002  # among the very strongest, order is mostly noise
# A chromosome that should hold this many peaks and has none was not measured.
CLEARLY_MISSING = 10


def ranks_among(values: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """How many of `reference` are higher than each value, with equal ones counted as half."""
    ordered = np.sort(reference)
    lower, upper = (np.searchsorted(ordered, values, side) for side in ("left", "right"))
    return len(ordered) - (lower + upper) / 2


def strength_of(ranks: np.ndarray, bases: int) -> np.ndarray:
    """About 6 for the best, 2.4 for the 10,000th in a human genome, and falling towards 0."""
    return np.log1p(1 / (ranks * BASES_PER_PEAK / bases + SATURATION))


@dataclass(frozen=True, eq=False)
class Ranked:
    """Disjoint regions with a `strength`, and the chromosomes where their absence is evidence."""

    regions: pd.DataFrame
    chromosomes: frozenset[str]

    @classmethod
    def of(cls, regions: pd.DataFrame, by: str, genome: Genome) -> Self:
        """Ranked by a column. Regions that overlap, as replicates' do, count once."""
        merged = intervals.merge(regions, gap=-1)
        best = regions[by].groupby(intervals.clusters(regions, gap=-1)).max().to_numpy()
        seen = set(merged["chrom"].unique())
        bases = sum(genome.sizes[name] for name in seen)
        too_short_to_tell = {
            name
            for name, size in genome.sizes.items()
            if size * len(merged) < CLEARLY_MISSING * bases
        }
        strength = strength_of(ranks_among(regions[by].to_numpy(), best), bases)
        return cls(_highest(regions, strength), frozenset(seen | too_short_to_tell))

    def best(self, sites: pd.DataFrame) -> np.ndarray:
        """The strength of the strongest region that each site overlaps, or 0."""
        return intervals.best_overlap(sites, self.regions, self.regions["strength"].to_numpy(), 0)

    def flanks(self, sites: pd.DataFrame, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """The mean strength of the `reach` bases to the left of each centre, and to its right."""
        centres = intervals.centres(sites[["chrom", "start", "end"]])
        site, region = intervals.overlap_pairs(intervals.resize(centres, 2 * reach), self.regions)
        centre = centres["start"].to_numpy()[site]
        starts, ends, strength = (
            self.regions[column].to_numpy()[region] for column in ("start", "end", "strength")
        )

        def mean(low: int, high: int) -> np.ndarray:
            shared = np.clip(ends - centre, low, high) - np.clip(starts - centre, low, high)
            return np.bincount(site, strength * shared, len(sites)) / reach

        return mean(-reach, 0), mean(0, reach)


def _highest(regions: pd.DataFrame, strength: np.ndarray) -> pd.DataFrame:
    """The regions cut at each other's ends, each piece with the highest strength over it."""
    ends = pd.concat([regions, regions.assign(start=regions["end"])])[["chrom", "start"]]
    ends = ends.drop_duplicates().sort_values(["chrom", "start"], ignore_index=True)
    following = ends.groupby("chrom", observed=True)["start"].shift(-1, fill_value=0)
    pieces = ends.assign(end=following)[following > 0]
    pieces = pieces.assign(strength=intervals.best_overlap(pieces, regions, strength))
    return pieces.dropna(ignore_index=True)
