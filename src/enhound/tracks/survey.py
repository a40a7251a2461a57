"""What a track's means over a sample of windows say: its distribution and likeness."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome
from enhound.tracks.units import Unit

Floats = NDArray[np.float64]

LEVELS = (0.01, 0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999)  # of its quantiles
LEAST_WINDOWS = 500
LEAST_COVERED_SHARE = 0.2
PEAK_OVER_NOISE = 4.5
LEAST_LOST_PEAKS = 0.1
MEDIAN_GAP_OF_NORMAL_PAIRS = 0.954
_LARGEST = float(np.finfo(np.float16).max)


def informative(values: NDArray[np.floating], unit: str) -> NDArray[np.bool_]:
    """Which means rest on data: only a window without any read gives a ChIP track exactly 0."""
    return ~np.isnan(values) if unit == Unit.LEVEL else np.abs(values) > 0


def known(values: NDArray[np.floating], unit: str) -> NDArray[np.floating]:
    """The means, with NaN for a fold change that rests on no read."""
    return np.where(values == 0, np.nan, values) if unit == Unit.FOLD_CHANGE else values


def quantiles(values: NDArray[np.floating]) -> Floats:
    return np.quantile(values.astype(np.float64), LEVELS)


@dataclass(frozen=True, eq=False)
class TrackSurvey:
    """One track's means over `Windows.surveyed`, and the number of each window's chromosome."""

    means: NDArray[np.floating]
    unit: str
    chromosomes: NDArray[np.integer]
    failure: str = ""  # why the track cannot mark enhancers, if it cannot

    @property
    def values(self) -> Floats:
        return self.means[informative(self.means, self.unit)].astype(np.float64)

    @property
    def known(self) -> NDArray[np.floating]:
        return known(self.means.astype(np.float32), self.unit)  # sums of halves are slow

    def reached(self, genome: Genome) -> set[str]:
        """The chromosomes that the track has data on."""
        numbers = np.unique(self.chromosomes[informative(self.means, self.unit)])
        return {genome.names[number] for number in numbers}

    @cached_property
    def quantiles(self) -> Floats:
        return quantiles(self.values)

    @cached_property
    def is_genome_wide(self) -> bool:
        """False for a targeted panel or a tiny genome, which have no background to speak of."""
        known = informative(self.means, self.unit)
        reached = np.isin(self.chromosomes, self.chromosomes[known], kind="table")
        return bool(known.sum() >= max(2 * LEAST_WINDOWS, LEAST_COVERED_SHARE * reached.sum()))

    @cached_property
    def enrichment(self) -> float:
        """How many times the median window the top 0.1% of windows reach."""
        return float(2 ** np.nanquantile(self.heights(), 0.999))

    def resembles(self, reference: "TrackSurvey") -> bool:
        """Whether nearly all of this track's clear peaks are at least half as high there."""
        order, own, noise = self._ranked
        other = reference.heights()[order]
        shared = ~np.isnan(other)
        if shared.sum() < LEAST_WINDOWS:
            return False
        own, other = own[shared], other[shared]
        clear = min(PEAK_OVER_NOISE * noise, _sorted_quantile(own, 0.999))
        peaks = own >= max(clear, _sorted_quantile(own, 0.98))
        # Antibodies differ in strength, so each track is measured against its own peaks.
        strength = np.sort(other)[-peaks.sum() :].mean() / max(own[peaks].mean(), 1e-6)
        return bool(np.mean(other[peaks] < strength * own[peaks] / 2) < LEAST_LOST_PEAKS)

    @cached_property
    def _ranked(self) -> tuple[NDArray[np.intp], Floats, float]:
        """The windows with data from low to high, their heights and the noise.

        They are kept, as a sample is set against every other of its cohort.
        """
        heights = self.heights()
        order = np.argsort(heights)[: np.count_nonzero(~np.isnan(heights))]
        return order, heights[order], noise_of(heights)

    def heights(self) -> Floats:
        """Each window's rise above the median in the direction of an enhancer, or NaN."""
        means = self.means.astype(np.float64)
        means[~informative(means, self.unit)] = np.nan
        if self.unit == Unit.COVERAGE:
            means = np.log2(np.where(means > 0, means, np.nan))
        heights = means - _median(means)
        return -heights if self.unit == Unit.LEVEL else heights


Background = dict[str, dict[str, TrackSurvey]]  # by mark, then by sample


def rounded(means: NDArray[np.float32]) -> NDArray[np.float16]:
    """Three digits describe a distribution well enough."""
    return np.clip(means, -_LARGEST, _LARGEST).astype(np.float16)


def _sorted_quantile(values: Floats, level: float) -> float:
    place, part = divmod(level * (len(values) - 1), 1)
    return float(np.interp(part, (0, 1), values[int(place) : int(place) + 2]))


def neighbours(heights: Floats) -> Floats:
    pairs = heights.reshape(-1, 2)
    return pairs[~np.isnan(pairs).any(axis=1)].T


def noise_of(heights: Floats) -> float:
    """The standard deviation that the gaps between neighbouring windows imply."""
    first, beside = neighbours(heights)
    return _median(np.abs(first - beside)) / MEDIAN_GAP_OF_NORMAL_PAIRS


def _median(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if known.size else 0.0
