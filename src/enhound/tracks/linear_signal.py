"""Coverage, linear fold change and -log10 p as the log2 enrichment that models read."""

from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from enhound.genome.bins import BIN_SIZE, Bins
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Near, Steps
from enhound.tracks.model_track import enrichment

Values = NDArray[np.float32]

_STRETCH_BINS = 1_000
_REGION_STRETCHES = 11


def bin_signal(steps: Steps, length: int, start: int = 0) -> Values:
    """A chromosome's mean in each bin. What a track leaves out is 0, as coverage tools mean it."""
    edges = np.append(np.arange(start, length, BIN_SIZE), length)
    if not len(steps):
        return np.zeros(len(edges) - 1, np.float32)
    widths = steps.ends - steps.starts
    bases = np.append(0, np.cumsum(widths))
    step = steps.ends.searchsorted(edges)
    covered = bases[step] + (edges - np.append(steps.starts, length)[step]).clip(min=0)
    means = np.nan_to_num(steps.means(edges[:-1], edges[1:]))
    return (means * np.diff(covered) / np.diff(edges)).astype(np.float32)


class StepSignal(Protocol):
    """A track as its file holds it."""

    genome: Genome

    @property
    def chromosomes_with_data(self) -> list[str]: ...

    @property
    def value_range(self) -> tuple[float, float]: ...

    def steps(self, chrom: str, near: Near = None) -> Steps: ...


class Converted:
    """A linear track over its own background. It is a `Signal`, and holds no bins itself.

    The background is the median stretch, or that of the stretches around where they are higher,
    as in an amplification.
    """

    def __init__(self, linear: StepSignal):
        self._linear, self.genome = linear, linear.genome

    @property
    def chromosomes_with_data(self) -> list[str]:
        return self._linear.chromosomes_with_data

    @cached_property
    def background(self) -> float:
        """In the linear track's units; NaN if it has no signal."""
        means = np.concatenate([_stretch_means(self._given(name)) for name in self.genome.names])
        return float(np.median(means[means > 0])) if means.any() else np.nan

    def bins(self, chrom: str) -> Values:
        """NaN on a chromosome with no signal."""
        given = self._given(chrom)
        if not given.any():
            return np.full(len(given), np.nan, np.float32)
        stretches = _stretch_means(given)
        around = np.pad(stretches, _REGION_STRETCHES // 2, "symmetric")
        regional = np.median(sliding_window_view(around, _REGION_STRETCHES), axis=1)
        stretch = np.arange(len(given)) // _STRETCH_BINS
        bins = enrichment(given / np.maximum(regional, self.background)[stretch], 1.0)
        # A whole stretch with no signal cannot be mapped, which is not depletion.
        bins[(stretches == 0)[stretch]] = 0
        return bins

    def steps(self, chrom: str, near: Near = None) -> Bins | Steps:
        name = self.genome.find(chrom)
        if name is None or np.isnan((bins := self.bins(name))[0]):
            return Steps.empty()
        return Bins(bins, BIN_SIZE, self.genome.sizes[name])

    def _given(self, chrom: str) -> Values:
        return bin_signal(self._linear.steps(chrom), self.genome.sizes[chrom]).clip(min=0)


def _stretch_means(bins: Values) -> NDArray[np.float64]:
    firsts = np.arange(0, len(bins), _STRETCH_BINS)
    return np.add.reduceat(bins, firsts, dtype=float) / np.diff(firsts, append=len(bins))
