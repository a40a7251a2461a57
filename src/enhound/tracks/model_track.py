"""The enrichment that models read: a fold change that does not move with sequencing depth.

The paper's formula takes the logarithm of bins that are often empty, over a control of a few
reads, so its level and its ranks both follow depth. Here each library is scaled to its own
background, the pseudocount follows that, and the control is averaged until it is steady.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from enhound.genome.read_counts import ReadCounts
from enhound.tracks.fold_change import Counts, Track, Values, by_chromosome, moving_mean

Floats = NDArray[np.float64]

_PSEUDOCOUNT = 0.5  # of the background
_BACKGROUND_BP = 100_000
_NARROWEST_BP = 10_000
_STEADY_FRAGMENTS = 400  # a Poisson error of 5%
_GAP_FRAGMENTS = 12  # a stretch that lacks this many expected fragments cannot be mapped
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
    def of(cls, counts: ReadCounts) -> Self:
        sums = counts.window_sums(_BACKGROUND_BP)
        level = float(np.median(sums[sums > 0]) * len(sums) / len(counts.bins))
        return cls(level, sums.sum() / counts.library_size, counts.bin_size)

    def flank_holding(self, fragments: int) -> int:
        return int(fragments * self.touches / self.level / 2)

    def flank_spanning(self, width: int) -> int:
        return width // self.bin_size // 2


def model_track(
    chip: ReadCounts, control: ReadCounts | None, threads: int = 1, *, failed: bool = False
) -> Track:
    """Each chromosome's bins; NaN on a chromosome with no reads.

    A `failed` ChIP is all bias, which a wide mean of the control would leave to pass for peaks.
    """
    chip_level = _Depth.of(chip).level
    depth = _Depth.of(control) if control else None

    def values(number: int) -> Values:
        counts = chip.chromosome(number)
        if not (chip.fragments[number] or (control and control.fragments[number])):
            return np.full(len(counts), np.nan, np.float32)
        signal = counts / chip_level
        expected: Floats | float = 1.0
        if control and depth and failed:
            flank = depth.flank_spanning(_PILE_BP[0])
            expected = moving_mean(control.chromosome(number), flank) / depth.level
        elif control and depth:
            reads = control.chromosome(number)
            wide = _wide_mean(reads, counts, depth)
            # A pile in the control cancels enrichment, but is no sign of depletion beside it.
            piles = np.minimum(_piles(reads, wide, depth) / depth.level, signal)
            expected = np.maximum(wide / depth.level, piles)
        return enrichment(signal, expected)

    return by_chromosome(values, chip, threads)


def enrichment(
    signal: Floats, expected: Floats | float, pseudocount: Floats | float = _PSEUDOCOUNT
) -> Values:
    ratio = (signal + pseudocount) / (expected + pseudocount)
    # The factor gives small changes the size that they have without a pseudocount.
    return np.log2(ratio.astype(np.float32)) * np.float32(1 + _PSEUDOCOUNT)


def _wide_mean(control: Counts, chip: Counts, depth: _Depth) -> Floats:
    """The control's mean over enough reads to be steady, leaving out what cannot be mapped."""
    mappable = moving_mean(control + chip, depth.flank_holding(_GAP_FRAGMENTS)) > 0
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
