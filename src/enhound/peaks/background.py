"""How deep a library would lie at a point if nothing were enriched there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import ndimage, special

from enhound.base.kernels import kernel
from enhound.genome.library import Integers, Positions
from enhound.peaks.pileup import Pileup
from enhound.peaks.significance import Floats

_LONGEST_GAP = 100_000  # more bp without a read were not sequenced, or cannot be mapped
_TILE = 10_000
_NEARBY_FLANK = 5_000
_CONTROL_FLANKS = (0, 500, 5_000, 50_000)
_PILE_CHANCE = 0.01


@dataclass(frozen=True)
class Depth:
    """A library's footprints, over the part of the genome that has any."""

    span: int  # bp
    density: float  # footprints a bp
    width: float  # of the mean footprint

    @classmethod
    def of(cls, chromosomes: Iterable[tuple[Positions, Positions]]) -> Self:
        """From each chromosome's footprints, in about the order of their starts."""
        span = count = bases = 0
        for starts, ends in chromosomes:
            span += _span(starts, ends)
            count += len(starts)
            bases += int((ends - starts).sum(dtype=np.int64))
        return cls(span, count / span, bases / count)

    def within(self, flank: int = 0) -> float:
        """The footprints expected within `flank` bp of a point."""
        return self.density * (self.width + 2 * flank)


def regional_fold(pileup: Pileup, depth: Depth, points: Integers, region: int, size: int) -> Floats:
    """The library's level around each point, over its mean.

    It is a running median, which passes over peaks but keeps the edges of an amplification.
    """
    tiles = -(-size // _TILE)
    flank = size // tiles // 2
    centres = (2 * np.arange(tiles) + 1) * size // (2 * tiles)
    counts = pileup.counts(centres, flank)
    is_mapped = pileup.counts(centres, _LONGEST_GAP // 2) > 0
    width = min(region // _TILE, is_mapped.sum()) | 1
    counts[is_mapped] = ndimage.median_filter(counts[is_mapped], width, mode="reflect")
    return counts[points * tiles // size] / depth.within(flank)


def nearby_fold(pileup: Pileup, depth: Depth, points: Integers) -> Floats:
    """The library's mean over the few kb around each point, over its mean everywhere."""
    return pileup.counts(points, _NEARBY_FLANK) / depth.within(_NEARBY_FLANK)


def nearby_limit(control: Pileup, depth: Depth, points: Integers) -> Floats:
    """The highest `nearby_fold` that a control's count leaves plausible: two deviations up."""
    return (np.sqrt(control.counts(points, _NEARBY_FLANK)) + 1) ** 2 / depth.within(_NEARBY_FLANK)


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
