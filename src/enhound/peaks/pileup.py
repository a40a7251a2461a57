"""The stretches that a chromosome's fragments speak for, and how deep they lie."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.genome.library import FORWARD, REVERSE, Integers, Positions, Reads
from enhound.peaks.settings import Shape

_NEIGHBOURHOOD = 50  # bp to either side
_NEIGHBOURS_A_COPY = 50


@dataclass(frozen=True, eq=False)
class Pileup:
    """Starts and ends of footprints, each sorted on its own. They may overhang the chromosome."""

    starts: Positions
    ends: Positions

    @classmethod
    def of(cls, reads: Reads, shape: Shape, fragment_length: int) -> Self:
        starts, ends = footprints(reads, shape, fragment_length)
        starts.sort()
        ends.sort()
        return cls(starts, ends)

    def deep_points(self, least: int, step: int, size: int) -> tuple[Integers, Integers]:
        """The multiples of `step` below `size` under `least` footprints or more, and how many."""
        return _deep_points(self.starts, self.ends, least, step, size)

    def counts(self, points: Integers, flank: int) -> Integers:
        """The footprints within `flank` bp of each of the ascending points."""
        return _counts(self.starts, self.ends, points, flank)


def footprints(reads: Reads, shape: Shape, fragment_length: int) -> tuple[Positions, Positions]:
    reads = Reads(*_without_copies(*reads))
    if shape.cut_sites:
        return _around_cuts(*reads, shape.reach)
    starts, ends = reads.extended(fragment_length)
    starts -= shape.reach
    ends += shape.reach
    return starts, ends


@kernel
def _without_copies(
    starts: Positions, ends: Positions, kinds: NDArray[np.uint8]
) -> tuple[Positions, Positions, NDArray[np.uint8]]:
    """Identical reads count once, or more often where reads are so dense that they must repeat."""
    lefts, rights, strands = np.empty_like(starts), np.empty_like(ends), np.empty_like(kinds)
    read = count = first = last = 0
    while read < len(starts):
        start, end, kind = starts[read], ends[read], kinds[read]
        after = read + 1
        while after < len(starts) and starts[after] == start:
            if ends[after] != end or kinds[after] != kind:
                break
            after += 1
        copies = after - read
        if copies > 1:
            while starts[first] < start - _NEIGHBOURHOOD:
                first += 1
            while last < len(starts) and starts[last] <= start + _NEIGHBOURHOOD:
                last += 1
            copies = min(copies, 1 + (last - first - copies) // _NEIGHBOURS_A_COPY)
        for _ in range(copies):
            lefts[count], rights[count], strands[count] = start, end, kind
            count += 1
        read = after
    return lefts[:count], rights[:count], strands[:count]


@kernel
def _around_cuts(
    starts: Positions, ends: Positions, kinds: NDArray[np.uint8], reach: int
) -> tuple[Positions, Positions]:
    """A fragment's two cuts are one observation, so close ones share a footprint."""
    lefts, rights = np.empty(2 * len(starts), np.int32), np.empty(2 * len(starts), np.int32)
    count = 0
    for read in range(len(starts)):
        first = ends[read] if kinds[read] == REVERSE else starts[read]
        last = starts[read] if kinds[read] == FORWARD else ends[read]
        if last - first > 2 * reach:
            lefts[count], rights[count] = first - reach, first + reach
            count += 1
            first = last
        lefts[count], rights[count] = first - reach, last + reach
        count += 1
    return lefts[:count], rights[:count]


@kernel
def _deep_points(
    starts: Positions, ends: Positions, least: int, step: int, size: int
) -> tuple[Integers, Integers]:
    points, depths = [], []
    point = begun = ended = 0
    while point < size:
        while ended < len(ends) and ends[ended] <= point:
            ended += 1
        if ended + least > len(starts):
            break
        # No point is deep enough before `least` more footprints have begun than have ended.
        earliest = starts[ended + least - 1]
        if earliest > point:
            point = (earliest + step - 1) // step * step
            continue
        begun = max(begun, ended + least)
        while begun < len(starts) and starts[begun] <= point:
            begun += 1
        points.append(point)
        depths.append(begun - ended)
        point += step
    return np.array(points), np.array(depths)


@kernel
def _counts(starts: Positions, ends: Positions, points: Integers, flank: int) -> Integers:
    counts = np.empty(len(points), np.int64)
    begun = ended = 0
    for index, point in enumerate(points):
        while begun < len(starts) and starts[begun] <= point + flank:
            begun += 1
        while ended < len(ends) and ends[ended] <= point - flank:
            ended += 1
        counts[index] = begun - ended
    return counts
