"""The strength of peaks, on a scale that depends on neither the peak caller nor the depth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.genome.strength import heights

# Strength falls to a quarter at one site in this many bases: at rank 15,000 in human.
BASES_PER_STRONG_SITE = 200_000
FLOOR = 0.02  # added before logarithms and products: a site with no peak is weak, not dead
_DOMAIN_GAP = 1_000
_FLANK = 2_000
NUCLEOSOME = 250


@dataclass(frozen=True, eq=False)
class Ruler:
    """Measures peaks at elements. Only the elements that are `sites` set the ranks."""

    elements: pd.DataFrame
    sites: np.ndarray
    scale: float

    def area(self, peaks: pd.DataFrame, flank: int = 0) -> np.ndarray:
        """By the area of the peaks under each element and its flanks."""
        spans, peaks = widened(self.elements, flank), _with_heights(peaks)
        row, peak = intervals.overlap_pairs(spans, peaks)
        ends = np.minimum(spans["end"].to_numpy()[row], peaks["end"].to_numpy()[peak])
        starts = np.maximum(spans["start"].to_numpy()[row], peaks["start"].to_numpy()[peak])
        areas = np.bincount(row, (ends - starts) * peaks["height"].to_numpy()[peak], len(spans))
        return self._strength(areas, areas[self.sites], peaks)

    def area_around(self, peaks: pd.DataFrame) -> np.ndarray:
        """Histone marks lie beside an open site, not on it."""
        return self.area(peaks, _FLANK)

    def height(self, peaks: pd.DataFrame) -> np.ndarray:
        """By the tallest peak at each element."""
        peaks = _with_heights(peaks)
        return self._best(peaks, peaks["height"].to_numpy())

    def domain(self, peaks: pd.DataFrame) -> np.ndarray:
        """By the area of the run of peaks at each element, which callers cut up differently."""
        peaks = _with_heights(peaks)
        areas = peaks["height"] * (peaks["end"] - peaks["start"])
        totals = np.bincount(intervals.clusters(peaks, _DOMAIN_GAP), areas)
        return self._best(intervals.merge(peaks, _DOMAIN_GAP), totals)

    def _best(self, peaks: pd.DataFrame, values: np.ndarray) -> np.ndarray:
        best = intervals.best_overlap(widened(self.elements, NUCLEOSOME), peaks, values, 0)
        return self._strength(best, values, peaks)

    def _strength(self, values: np.ndarray, rivals: np.ndarray, peaks: pd.DataFrame) -> np.ndarray:
        """From 0 to 1 by rank, not by percentile, which a deeper library's weak peaks shift."""
        ordered = np.sort(rivals)
        weaker = (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2
        span = intervals.spanned_bases(peaks) / self.scale
        strong_sites = max(span / BASES_PER_STRONG_SITE, 1)
        return np.where(values > 0, (1 + (len(ordered) - weaker) / strong_sites) ** -2, 0)


def widened(regions: pd.DataFrame, flank: "int | pd.Series") -> pd.DataFrame:
    return regions[PLACE].assign(
        start=(regions["start"] - flank).clip(lower=0), end=regions["end"] + flank
    )


def _with_heights(peaks: pd.DataFrame) -> pd.DataFrame:
    """Each peak once, though it has a row for each summit. With no values, all are as tall."""
    tallest_first = (
        peaks[PLACE].assign(height=heights(peaks)).sort_values("height", ascending=False)
    )
    return intervals.sort(tallest_first.drop_duplicates(PLACE))
