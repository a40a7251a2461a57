"""Joining enriched points into peaks, each with a summit."""

import numpy as np

from enhound.base.kernels import kernel
from enhound.genome.library import Integers
from enhound.peaks.settings import Shape

_CREST = 0.75  # of a peak's height
_VALLEY = 0.5  # of the lower of the two hills beside it
_VALLEY_DEVIATIONS = 3


def first_points(points: Integers, depths: Integers, shape: Shape) -> Integers:
    """The index of each peak's first point."""
    opens = np.diff(points, prepend=-np.inf) > shape.gap + shape.step
    if shape.narrow:
        _open_at_valleys(depths, opens)
    return np.flatnonzero(opens)


@kernel
def _open_at_valleys(depths: Integers, opens: np.ndarray) -> None:
    hill = valley = 0
    for point, depth in enumerate(depths):
        if opens[point]:
            hill = valley = point
        floor, lower = depths[valley], min(depths[hill], depth)
        if floor < _VALLEY * lower and lower - floor > _VALLEY_DEVIATIONS * np.sqrt(lower + floor):
            opens[valley] = True
            hill = valley = point
        elif depth > depths[hill]:
            hill = valley = point
        elif depth < floor:
            valley = point


@kernel
def summits(points: Integers, depths: Integers, firsts: Integers) -> tuple[Integers, Integers]:
    """The index of each peak's deepest point, and the centre of the crest that it is on.

    The deepest point alone wanders with single reads.
    """
    tops, centres = np.empty_like(firsts), np.empty_like(firsts)
    for peak, first in enumerate(firsts):
        end = firsts[peak + 1] if peak + 1 < len(firsts) else len(points)
        left = right = tops[peak] = first + depths[first:end].argmax()
        level = _CREST * depths[left]
        while left > first and depths[left - 1] > level:
            left -= 1
        while right + 1 < end and depths[right + 1] > level:
            right += 1
        weights = depths[left : right + 1] - level
        centres[peak] = round((points[left : right + 1] * weights).sum() / weights.sum())
    return tops, centres
