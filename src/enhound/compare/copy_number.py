"""Stretches of which some samples have more copies than others, from reads outside the peaks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.genome.chromosomes import Genome
from enhound.genome.library import Fragments, Integers

Floats = NDArray[np.float64]

_BIN, _BINS_IN_WINDOW = 2000, 25
_LOG2_RATIOS = np.arange(-30, 61) / 10
_FEWEST_FRAGMENTS = 5  # in a window of the typical sample
_BREAK_COST, _UNUSUAL_COST = 14.0, 0.1  # log likelihoods
# The most that one window can count for. A control has no broad peak that could pass for a gain.
_OUTLIER_COST, _OUTLIER_COST_IN_CONTROLS = 6.0, 16.0
_LEAST_NOISE = 0.1  # log2; deep libraries still differ by GC content and the like
_LEAST_DIFFERENCE = 0.4  # log2; three copies against two are 0.58


class Windows(NamedTuple):
    fragments: Floats
    bins: Floats  # that they were counted in


class BackgroundBins:
    """A library's fragments in bins, which fill whole windows on each chromosome."""

    def __init__(self, genome: Genome):
        self.genome = genome
        self.firsts = _first_windows(genome) * _BINS_IN_WINDOW
        self.counts = np.zeros(self.firsts[-1], np.int64)

    def counting(self, batches: Iterable[Fragments]) -> Iterator[Fragments]:
        """Passes the batches on, so that a library is read once."""
        for batch in batches:
            _add(self.counts, self.firsts, batch.numbers, batch.starts)
            yield batch

    def windows(self, regions: pd.DataFrame) -> Windows:
        """Without the bins that touch a region, or stand out as a peak does."""
        edges = np.zeros(len(self.counts) + 1, np.int64)
        first, last = (_bins(self.genome, regions, regions[edge]) for edge in ("start", "end"))
        ends = self.firsts[:-1] + self.genome.lengths // _BIN
        np.add.at(edges, np.concatenate([first, ends]), 1)
        np.add.at(edges, np.concatenate([last + 1, self.firsts[1:]]), -1)
        counts = self.counts.reshape(-1, _BINS_IN_WINDOW)
        usual = np.median(counts, axis=1, keepdims=True)
        kept = np.cumsum(edges[:-1]).reshape(counts.shape) == 0
        kept &= counts <= 1.25 * usual + 3 * np.sqrt(usual + 1)
        return Windows((counts * kept).sum(axis=1, dtype=float), kept.sum(axis=1, dtype=float))


@kernel
def _add(counts: Integers, firsts: Integers, numbers: Integers, starts: Integers) -> None:
    for fragment, number in enumerate(numbers):
        if number >= 0:
            place = firsts[number] + max(starts[fragment], 0) // _BIN
            counts[min(place, firsts[number + 1] - 1)] += 1


def _first_windows(genome: Genome) -> Integers:
    return np.cumsum([0, *(genome.lengths // (_BIN * _BINS_IN_WINDOW) + 1)])


def _bins(genome: Genome, regions: pd.DataFrame, positions: pd.Series) -> Integers:
    chrom = pd.Categorical(regions["chrom"])
    numbers = genome.numbers(chrom.categories)[chrom.codes]
    within = np.minimum(positions.to_numpy(np.int64), genome.lengths[numbers]) // _BIN
    return _first_windows(genome)[numbers] * _BINS_IN_WINDOW + within


def copy_ratios(
    samples: Mapping[str, Sequence[Windows]],
    regions: pd.DataFrame,
    genome: Genome,
    are_controls: bool = False,
) -> pd.DataFrame:
    """Each region's copies in each sample, over those in the typical sample.

    Comparing the samples with each other cancels what they share, such as mappability.
    """
    densities = np.array([_density(libraries) for libraries in samples.values()])
    fragments = np.median([sum(w.fragments for w in each) for each in samples.values()], axis=0)
    usable = (fragments >= _FEWEST_FRAGMENTS) & np.isfinite(densities).all(axis=0)
    levels = np.zeros(densities.shape)
    if usable.sum() > 10:
        known = densities[:, usable] - np.median(densities[:, usable], axis=1, keepdims=True)
        densities[:, usable], densities[:, ~usable] = known - np.median(known, axis=0), np.nan
        cap = _OUTLIER_COST_IN_CONTROLS if are_controls else _OUTLIER_COST
        levels = np.array([_segmented(each, _first_windows(genome), cap) for each in densities])
        levels[:, np.ptp(levels, axis=0) < _LEAST_DIFFERENCE] = 0
    windows = _bins(genome, regions, (regions["start"] + regions["end"]) // 2) // _BINS_IN_WINDOW
    return pd.DataFrame(2 ** levels[:, windows].T, regions.index, list(samples)).round(2)


def _density(libraries: Sequence[Windows]) -> Floats:
    """In log2, and NaN where a window has no bin to count in."""
    with np.errstate(divide="ignore", invalid="ignore"):
        bins = np.mean([each.bins for each in libraries], axis=0)
        return np.log2(sum(each.fragments / each.bins for each in libraries) + 0.5 / bins)


def _segmented(ratios: Floats, firsts: Integers, cap: float) -> Floats:
    known = ratios[np.isfinite(ratios)]
    noise = max(1.05 * np.median(np.abs(np.diff(known))), _LEAST_NOISE)
    # The commonest ratio is the normal one, which a median misses if much of a genome is gained.
    smooth = np.convolve(known, np.full(10, 0.1), "valid")
    nearness = np.exp(-0.5 * ((smooth[:, None] - _LOG2_RATIOS[20:41]) / 0.1) ** 2)
    normal = np.average(smooth, weights=nearness[:, nearness.sum(axis=0).argmax()] + 1e-300)
    chromosomes = np.split(ratios - normal, firsts[1:-1])
    return np.concatenate([likeliest_steps(each, _LOG2_RATIOS, noise, cap) for each in chromosomes])


@kernel
def likeliest_steps(values: Floats, levels: Floats, noise: float, cap: float) -> Floats:
    """The path through the levels that best follows the values, by Viterbi's algorithm.

    It starts and ends at 0, and pays for each step. Missing values fit any level.
    """
    zero = np.argmin(np.abs(levels))
    costs = np.full(len(levels), _BREAK_COST / 2)
    costs[zero] = 0
    before = np.empty((len(values), len(levels)), np.int16)
    for at in range(len(values)):
        best = np.argmin(costs)
        after_break = costs[best] + _BREAK_COST
        for level in range(len(levels)):
            before[at, level] = level if costs[level] <= after_break else best
            costs[level] = min(costs[level], after_break)
            if not np.isnan(values[at]):
                misfit = min(0.5 * ((values[at] - levels[level]) / noise) ** 2, cap)
                costs[level] += misfit + (0 if level == zero else _UNUSUAL_COST)
    costs[zero] -= _BREAK_COST / 2
    path, state = np.empty(len(values)), np.argmin(costs)
    for at in range(len(values) - 1, -1, -1):
        path[at], state = levels[state], before[at, state]
    return path
