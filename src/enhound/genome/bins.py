"""One chromosome's signal in equal bins, which can be read straight from a file."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.base.kernels import kernel
from enhound.genome.signal import ROUNDING_MATTERS, Positions, Steps, positions

BIN_SIZE = 100
_WORDS_A_STEP = 3  # its start, end and value, where a bin has only a value


@dataclass(frozen=True, eq=False)
class Bins:
    """NaN where there is no data. The last bin ends with the chromosome, at `length`."""

    values: NDArray[np.float32]
    width: int
    length: int

    def __len__(self) -> int:
        return len(self.values)

    def means(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
        """As `Steps.means`."""
        starts, ends = positions(starts), positions(ends)
        if starts.shape != ends.shape or len(self) != -(-self.length // self.width):
            raise ValueError("starts and ends must be equally long, and the bins must fit")
        means = np.empty(len(starts))
        values = np.require(self.values, np.float32, ["C", "W", "A"])
        _slide_over_bins(values, self.width, self.length, starts, ends, means)
        return means


def binned(steps: Steps, length: int) -> Bins | Steps:
    """The very same signal in bins of 100 bp, or in finer ones if it changes within those.

    It stays as steps where the finer bins would take more room.
    """
    starts, ends = positions(steps.starts), positions(steps.ends)
    width = _common_width(starts, ends, length)
    count = -(-length // width)
    if width < BIN_SIZE and count > _WORDS_A_STEP * len(steps):
        return steps
    values = np.full(count, np.nan, np.float32)
    _fill(starts, ends, np.require(steps.values, np.float32, ["C", "W"]), width, values)
    return Bins(values, width, length)


@kernel
def _common_width(starts: Positions, ends: Positions, length: int) -> int:
    """The widest divisor of `BIN_SIZE` on whose multiples every step starts and ends."""
    width, previous = BIN_SIZE, 0
    for step in range(len(starts)):
        for edge in starts[step], ends[step]:
            gap = edge - previous
            if gap and gap != width and edge < length and gap % width:
                width = math.gcd(width, gap)
            previous = edge
    return width


@kernel
def _fill(
    starts: Positions,
    ends: Positions,
    values: NDArray[np.float32],
    width: int,
    bins: NDArray[np.float32],
) -> None:
    at = 0
    for step in range(len(starts)):
        while at * width < starts[step]:
            at += 1
        while at < len(bins) and at * width < ends[step]:
            bins[at] = values[step]
            at += 1


@kernel
def _slide_over_bins(
    values: NDArray[np.float32],
    width: int,
    length: int,
    starts: Positions,
    ends: Positions,
    means: NDArray[np.float64],
) -> None:
    """Keep the sums of the bins that entered and left a region as it moves to the right."""
    left = right = known = 0
    entered = passed = 0.0
    for region in range(len(starts)):
        start, end = max(starts[region], 0), min(ends[region], length)
        if end <= start:
            means[region] = np.nan
            continue
        is_next = left * width <= start <= right * width and (right - 1) * width < end
        if not is_next:
            left = right = start // width
            known, entered, passed = 0, 0.0, 0.0
        while right * width < end:
            if not np.isnan(values[right]):
                entered += values[right]
                known += 1
            right += 1
        while (left + 1) * width <= start:
            if not np.isnan(values[left]):
                passed += values[left]
                known -= 1
            left += 1
        if abs(passed) * width >= ROUNDING_MATTERS:
            entered = passed = 0.0
            for at in range(left, right):
                entered += 0.0 if np.isnan(values[at]) else values[at]
        total, bases = (entered - passed) * width, known * width
        for at, outside in (left, start - left * width), (right - 1, right * width - end):
            if outside and not np.isnan(values[at]):
                total -= values[at] * outside
                bases -= outside
        means[region] = total / bases if bases else np.nan
