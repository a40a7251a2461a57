"""How deep a library would lie at a point if nothing were enriched there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import ndimage, special

from enhound.accelerate import kernel
from enhound.peaks.library import Integers, Positions
from enhound.peaks.pileup import Pileup
from enhound.peaks.significance import Floats

_LONGEST_GAP = 100_000  # more bp without a read were not sequenced, or cannot be mapped
_TILES_A_REGION = 21
_NEARBY_FLANK = 5_000
_CONTROL_FLANKS = (0, 500, 5_000, 50_000)
_PILE_CHANCE = 0.01
_CLUMP_WIDTHS = 4
_QUIET_FOLD = 2
_MOST_CLUMPING = 2.0  # two mates


@dataclass(frozen=True)
class Depth:
    """A library's footprints, over the part of the genome that has any."""

    span: int  # bp
    density: float  # footprints a bp
    width: float  # of the mean footprint
    clumping: float  # the variance of a background count over its mean

    @classmethod
    def of(cls, chromosomes: Iterable[tuple[Positions, Positions]]) -> Self:
        """From each chromosome's footprints, in about the order of their starts."""
        span = count = bases = 0
        squares = np.zeros(_MOST_TOTAL + 1)
        totals = np.zeros(_MOST_TOTAL + 1)
        for starts, ends in chromosomes:
            width = int((ends - starts).sum(dtype=np.int64))
            span += _span(starts, ends)
            count += len(starts)
            bases += width
            _add_halves(starts, ends, _CLUMP_WIDTHS * width // len(starts), squares, totals)
        density, mean_width = count / span, bases / count
        quiet = 1 + int(_QUIET_FOLD * (2 * _CLUMP_WIDTHS * mean_width * density + 1))
        clumping = (squares[:quiet].sum() + 1) / (totals[:quiet].sum() + 1)
        return cls(span, density, mean_width, float(np.clip(clumping, 1, _MOST_CLUMPING)))

    def within(self, flank: int = 0) -> float:
        """The footprints expected within `flank` bp of a point."""
        return self.density * (self.width + 2 * flank)


_MOST_TOTAL = 10_000


def regional_fold(pileup: Pileup, depth: Depth, points: Integers, region: int, size: int) -> Floats:
    """The library's level around each point, over its mean, and at least 1.

    It is a running median, which passes over peaks but keeps the edges of an amplification.
    """
    tiles = -(-size * _TILES_A_REGION // region)
    flank = size // tiles // 2
    counts = pileup.counts((2 * np.arange(tiles) + 1) * size // (2 * tiles), flank)
    levels = ndimage.median_filter(counts, _TILES_A_REGION, mode="reflect") / depth.within(flank)
    return levels.clip(min=1)[points * tiles // size]


def nearby_fold(pileup: Pileup, depth: Depth, points: Integers) -> Floats:
    """The library's mean over the few kb around each point, over its mean everywhere."""
    return pileup.counts(points, _NEARBY_FLANK) / depth.within(_NEARBY_FLANK)


def control_fold(control: Pileup, depth: Depth, points: Integers) -> tuple[Floats, Floats]:
    """How far the control is raised at each point, and the fold that one of its reads is worth.

    Only a clear rise counts: scaled up, a stray read of a sparse IgG would erase a true peak.
    """
    folds, grains = np.ones(len(points)), np.zeros(len(points))
    for flank in _CONTROL_FLANKS:
        usual = depth.within(flank)
        counts = control.counts(points, flank)
        is_higher = (counts >= least_count(usual, _PILE_CHANCE)) & (counts > folds * usual)
        folds[is_higher], grains[is_higher] = counts[is_higher] / usual, 1 / usual
    return folds, grains


def least_count(mean: float, chance: float) -> int:
    """The lowest Poisson count, of two or more, that is reached with at most this chance."""
    return max(int(np.ceil(special.pdtrik(1 - chance, mean))) + 1, 2)


@kernel
def _span(starts: Positions, ends: Positions) -> int:
    span, reached = 0, starts[0]
    for end in ends:
        span += min(max(end - reached, 0), _LONGEST_GAP)
        reached = max(reached, end)
    return span


@kernel
def _add_halves(
    starts: Positions, ends: Positions, width: int, squares: Floats, totals: Floats
) -> None:
    """Tally pairs of neighbouring windows by their sum, with their squared difference.

    Independent reads make the two equal on average, however the level varies over the genome.
    """
    counts = np.zeros(2 * (ends.max() // width // 2 + 1), np.int32)
    for read in range(len(starts)):
        counts[max(np.int64(starts[read]) + ends[read], 0) // (2 * width)] += 1
    for pair in range(0, len(counts), 2):
        total = counts[pair] + counts[pair + 1]
        squares[min(total, _MOST_TOTAL)] += float(counts[pair] - counts[pair + 1]) ** 2
        totals[min(total, _MOST_TOTAL)] += total
