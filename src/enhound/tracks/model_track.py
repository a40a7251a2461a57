"""The enrichment that models read: a fold change that does not move with sequencing depth.

The paper's formula takes the logarithm of bins that are often empty, over a control of a few
reads, so its level and its ranks both follow depth. Here each library is scaled to its own
background, the pseudocount follows that, and the control is averaged until it is steady.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from enhound.genome.read_counts import ReadCounts
from enhound.tracks.fold_change import Counts, Track, Values, by_chromosome, moving_mean
from enhound.tracks.local_background import holes, local_level

Floats = NDArray[np.float64]

_PSEUDOCOUNT = 0.5  # of the background
_BACKGROUND_BP = 100_000
_NARROWEST_BP = 10_000
_STEADY_FRAGMENTS = 400  # a Poisson error of 5%
_GAP_FRAGMENTS = 12  # a stretch that lacks this many expected fragments cannot be mapped
_HOLE_FRAGMENTS = 100  # one library that lacks this many has no data there
_BLOCK_BP, _BLOCK_FRAGMENTS = 5_000, 30  # the least that a block of the local background holds
_PILE_BP = (500, 2_000)
_PILE_FOLD = 1.5
_PILE_DEVIATIONS = 4


@dataclass(frozen=True)
class _Depth:
    """A library's coverage in a typical stretch of the genome."""

    level: float  # count in a bin
    touches: float  # bins that a fragment is counted in
    bin_size: int

    @classmethod
    def of(cls, counts: ReadCounts, contigs: NDArray[np.bool_]) -> Self:
        sums = counts.window_sums(_BACKGROUND_BP, contigs)
        level = _median_sum(sums) * len(sums) / counts.bins_on(contigs)
        return cls(level, sums.sum() / counts.size_on(contigs), counts.bin_size)

    def holes(self, counts: Counts) -> NDArray[np.bool_]:
        flank = max(self.flank_holding(_HOLE_FRAGMENTS), self.flank_spanning(_NARROWEST_BP))
        return holes(counts, 2 * flank + 1)

    def flank_holding(self, fragments: int) -> int:
        return int(fragments * self.touches / self.level / 2)

    def flank_spanning(self, width: int) -> int:
        return width // self.bin_size // 2


def model_track(
    chip: ReadCounts, control: ReadCounts | None, threads: int = 1, *, is_flat: bool = False
) -> Track:
    """Each chromosome's bins; NaN on a chromosome with no ChIP reads, and 0 in a hole in them.

    Wherever there is no control, the ChIP's local background stands in for it.
    A ChIP that `is_flat` against its control is all bias, which a wide mean of the control would
    leave to pass for peaks.
    """
    shared = chip.telling & (control or chip).telling
    own = _Depth.of(chip, shared)
    depth = _Depth.of(control, shared) if control else None
    block = max(2 * own.flank_holding(_BLOCK_FRAGMENTS), _BLOCK_BP // chip.bin_size, 1)
    typical_block = cache(lambda: _median_sum(chip.window_sums(block * chip.bin_size, shared)))

    def values(number: int) -> Values:
        counts = chip.chromosome(number)
        if chip.lacked[number] or not chip.fragments[number]:
            return np.full(len(counts), np.nan, np.float32)
        signal, empty = counts / own.level, own.holes(counts)
        if control and depth and control.fragments[number] and not control.lacked[number]:
            reads = control.chromosome(number)
            alone = depth.holes(reads)
            expected = _control_level(reads, counts, signal, alone, depth, is_flat)
            track = enrichment(signal, expected)
        else:
            track, alone = np.empty(len(counts), np.float32), np.ones(len(counts), bool)
        if (alone & ~empty).any():
            local = local_level(counts, empty, block, chip.bin_size, typical_block())[alone]
            # A gain is scaled away whole. A loss has fewer reads, so its noise is damped more.
            pseudocount = _PSEUDOCOUNT * np.maximum(local, np.sqrt(local))
            track[alone] = enrichment(signal[alone], local, pseudocount)
        track[empty] = 0
        return track

    return by_chromosome(values, chip, threads)


def enrichment(
    signal: Floats, expected: Floats | float, pseudocount: Floats | float = _PSEUDOCOUNT
) -> Values:
    ratio = (signal + pseudocount) / (expected + pseudocount)
    # The factor gives small changes the size that they have without a pseudocount.
    return np.log2(ratio.astype(np.float32)) * np.float32(1 + _PSEUDOCOUNT)


def _median_sum(sums: NDArray[np.int64]) -> float:
    return float(np.median(sums[sums > 0]))


def _control_level(
    control: Counts,
    chip: Counts,
    signal: Floats,
    empty: NDArray[np.bool_],
    depth: _Depth,
    is_flat: bool,
) -> Floats:
    if is_flat:
        return moving_mean(control, depth.flank_spanning(_PILE_BP[0])) / depth.level
    wide = _wide_mean(control, chip, empty, depth)
    # A pile in the control cancels enrichment, but is no sign of depletion beside it.
    piles = np.minimum(_piles(control, wide, depth) / depth.level, signal)
    return np.maximum(wide / depth.level, piles)


def _wide_mean(control: Counts, chip: Counts, empty: NDArray[np.bool_], depth: _Depth) -> Floats:
    """The control's mean over enough reads to be steady, leaving out what cannot be mapped."""
    mappable = (moving_mean(control + chip, depth.flank_holding(_GAP_FRAGMENTS)) > 0) & ~empty
    flank = max(depth.flank_holding(_STEADY_FRAGMENTS), depth.flank_spanning(_NARROWEST_BP))
    wide = np.zeros(len(control))
    return np.divide(
        moving_mean(control, flank), moving_mean(mappable, flank), wide, where=mappable
    )


def _piles(control: Counts, wide: Floats, depth: _Depth) -> Floats:
    """The control's local mean where it is clearly above the wide one; 0 elsewhere."""
    piles = np.zeros(len(control))
    usual = np.sqrt(_PILE_FOLD * wide)
    for flank in map(depth.flank_spanning, _PILE_BP):
        local = moving_mean(control, flank)
        # The root of a Poisson count has a standard deviation of a half.
        deviation = 0.5 * np.sqrt(depth.touches / (2 * flank + depth.touches))
        is_pile = np.sqrt(local) > usual + _PILE_DEVIATIONS * deviation
        np.maximum(piles, local, out=piles, where=is_pile)
    return piles
