"""One chromosome's signal as a step function, and its exact means over regions."""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.base.kernels import kernel
from enhound.genome.chromosomes import Genome

Positions = NDArray[np.int64]

ROUNDING_MATTERS = 1e7  # the difference of two larger sums would lose digits, so start afresh
_ONE = np.uint64(1)  # an unsigned index spares numba its test for a negative one


@dataclass(frozen=True, eq=False)
class Steps:
    """Sorted, disjoint intervals with a finite value each. Bases between them are missing."""

    starts: Positions
    ends: Positions
    values: NDArray[np.float32]

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))

    def __len__(self) -> int:
        return len(self.values)

    def means(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
        """Each region's mean over its covered bases, NaN if it has none.

        Regions may come in any order. Sliding windows in order cost the same at any width.
        """
        starts, ends = positions(starts), positions(ends)
        if starts.shape != ends.shape or not len(self.starts) == len(self.ends) == len(self):
            raise ValueError("starts, ends and values must be equally long")
        means = np.empty(len(starts))
        values = np.require(self.values, np.float32, ["C", "W"])
        _slide(positions(self.starts), positions(self.ends), values, starts, ends, means)
        return means


class ChromosomeSignal(Protocol):
    """`Steps` or `Bins`. Its length is 0 if it has no data."""

    def __len__(self) -> int: ...

    def means(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]: ...


Near = tuple[ArrayLike, ArrayLike] | None  # the starts and ends of the only regions that are needed


class Signal(Protocol):
    """A track that yields one chromosome at a time. `genome` is what its header lists."""

    genome: Genome

    @property
    def chromosomes_with_data(self) -> list[str]: ...

    def steps(self, chrom: str, near: Near = None) -> ChromosomeSignal: ...


def positions(values: ArrayLike) -> Positions:
    # Read-only or strided arrays would each compile the kernel again.
    return np.require(values, np.int64, ["C", "W"])


@kernel
def _slide(
    step_starts: Positions,
    step_ends: Positions,
    values: NDArray[np.float32],
    starts: Positions,
    ends: Positions,
    means: NDArray[np.float64],
) -> None:
    """Keep the sums of the steps that entered and left a region as it moves to the right."""
    count = np.uint64(len(values))
    left = right = np.uint64(0)
    bases = last_start = last_end = 0
    entered = passed = 0.0
    for region in range(len(starts)):
        start, end = starts[region], ends[region]
        if not last_start <= start < last_end <= end:
            if not last_start <= start == last_end:  # the bin next door needs no search
                left = np.uint64(np.searchsorted(step_ends, start, "right"))
            while left < count and step_ends[left] <= start:
                left += _ONE
            right, entered, passed, bases = left, 0.0, 0.0, 0
        last_start, last_end = start, end
        while right < count and step_starts[right] < end:
            width = step_ends[right] - step_starts[right]
            entered += values[right] * width
            bases += width
            right += _ONE
        while left < right and step_ends[left] <= start:
            width = step_ends[left] - step_starts[left]
            passed += values[left] * width
            bases -= width
            left += _ONE
        if not -ROUNDING_MATTERS < passed < ROUNDING_MATTERS:
            entered = passed = 0.0
            for step in range(left, right):
                entered += values[step] * (step_ends[step] - step_starts[step])
        if left == right or end <= start:
            means[region] = np.nan
            continue
        last = right - _ONE
        before, after = max(start - step_starts[left], 0), max(step_ends[last] - end, 0)
        total = entered - passed - values[left] * before - values[last] * after
        means[region] = total / (bases - before - after)
