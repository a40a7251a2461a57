"""Peaks and calls on one scale, whichever program made them.

Only their order is trusted. A rank is counted per megabase and not as a share of the file, so a
lenient caller's extra peaks leave the strong ones where they were.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

BASES_PER_PEAK = 30_000  # a peak ranked at this density has a strength of log 2
SATURATION = 0.002  # among the very strongest, order is mostly noise
# A chromosome that should hold this many peaks and has none was not measured.
CLEARLY_MISSING = 10
# The same for a stretch, by the sample's other peaks. It is higher, as silent domains are real.
CLEARLY_A_HOLE = 100


def bases_with(regions: pd.DataFrame, genome: Genome) -> int:
    """The length of the chromosomes that hold any of the regions."""
    return sum(genome.sizes[name] for name in regions["chrom"].unique())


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
    """Disjoint regions with a `strength`, whose absence is evidence where they were measured."""

    regions: pd.DataFrame
    chromosomes: frozenset[str]
    peaks: pd.DataFrame  # the regions, merged
    holes: pd.DataFrame  # stretches of those chromosomes that have no data
    summits: pd.DataFrame  # of the regions that have one

    @classmethod
    def of(cls, regions: pd.DataFrame, by: str, genome: Genome) -> Self:
        """Ranked by a column. Regions that overlap, as replicates' do, count once."""
        merged = intervals.merge(regions, gap=-1)
        best = regions[by].groupby(intervals.clusters(regions, gap=-1)).max().to_numpy()
        seen = set(merged["chrom"].unique())
        bases = bases_with(merged, genome)
        too_short_to_tell = {
            name
            for name, size in genome.sizes.items()
            if size * len(merged) < CLEARLY_MISSING * bases
        }
        strength = strength_of(ranks_among(regions[by].to_numpy(), best), bases)
        chromosomes = frozenset(seen | too_short_to_tell)
        peaks, summits = merged[PLACE], known_summits(regions)[PLACE]
        return cls(_highest(regions, strength), chromosomes, peaks, peaks.iloc[:0], summits)

    def measured(self, sites: pd.DataFrame) -> np.ndarray:
        in_hole = intervals.overlaps(intervals.centres(sites[PLACE]), self.holes)
        return sites["chrom"].isin(self.chromosomes).to_numpy() & ~in_hole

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


def known_summits(regions: pd.DataFrame) -> pd.DataFrame:
    """The regions that have a summit, each cut down to it."""
    summit = regions.get("summit", pd.Series(np.nan, regions.index))
    start = summit.dropna().astype(np.int64)
    return regions[summit.notna()].assign(start=start.to_numpy(), end=start.to_numpy() + 1)


def with_holes(sources: Mapping[str, Ranked], genome: Genome) -> dict[str, Ranked]:
    """Each with the stretches where it has nothing, though another has a great deal."""
    middles = {name: intervals.centres(each.peaks) for name, each in sources.items()}
    found = {}
    for name, own in sources.items():
        gaps = _gaps(own.peaks, genome)
        expected = np.zeros(len(gaps))
        for other in sources.keys() - {name}:
            beside = middles[other][middles[other]["chrom"].isin(own.chromosomes)]
            rate = min(len(own.peaks) / max(len(beside), 1), 1)
            expected = np.maximum(expected, rate * intervals.covered_bases(gaps, beside))
        found[name] = replace(own, holes=gaps[expected >= CLEARLY_A_HOLE])
    return found


def _gaps(peaks: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """What lies before, between and after sorted, disjoint peaks, on their chromosomes."""
    by_chrom = peaks.groupby("chrom", observed=True)
    before = peaks.assign(start=by_chrom["end"].shift(fill_value=0), end=peaks["start"])
    last = by_chrom.tail(1)
    after = last.assign(start=last["end"], end=genome.lengths_of(last["chrom"]))
    return pd.concat([before, after], ignore_index=True)


def _highest(regions: pd.DataFrame, strength: np.ndarray) -> pd.DataFrame:
    """The regions cut at each other's ends, each piece with the highest strength over it."""
    ends = pd.concat([regions, regions.assign(start=regions["end"])])[["chrom", "start"]]
    ends = ends.drop_duplicates().sort_values(["chrom", "start"], ignore_index=True)
    following = ends.groupby("chrom", observed=True)["start"].shift(-1, fill_value=0)
    pieces = ends.assign(end=following)[following > 0]
    pieces = pieces.assign(strength=intervals.best_overlap(pieces, regions, strength))
    return pieces.dropna(ignore_index=True)
