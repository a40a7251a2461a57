"""Fragments counted in bins."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome

MAX_BINS = 10**9


@dataclass(eq=False)
class ReadCounts:
    """One library, or several pooled."""

    genome: Genome
    bin_size: int
    rules: dict[str, Any]  # the options that the counts depend on
    bins: NDArray[np.int32]  # fragments that touch each bin, chromosome after chromosome
    fragments: NDArray[np.int64]  # on each chromosome
    reads: int  # in the files, before any filter

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        return bin_offsets(self.genome, self.bin_size)

    @property
    def library_size(self) -> int:
        return int(self.fragments.sum())

    def chromosome(self, number: int) -> NDArray[np.int32]:
        return self.bins[self.offsets[number] : self.offsets[number + 1]]

    def window_sums(self, width: int) -> NDArray[np.int64]:
        """Counts summed over about `width` bp at a time, without regard to chromosome ends."""
        step = max(width // self.bin_size, 1)
        whole, rest = np.split(self.bins, [(len(self.bins) - 1) // step * step])
        return np.append(whole.reshape(-1, step).sum(axis=1), rest.sum())


def bin_offsets(genome: Genome, bin_size: int) -> NDArray[np.int64]:
    """The first bin of each chromosome, then the number of bins."""
    offsets = np.cumsum([0, *(-(-size // bin_size) for size in genome.sizes.values())])
    if offsets[-1] > MAX_BINS:
        raise InputError(
            f"the genome has {offsets[-1]:,} bins of {bin_size} bp; the limit is {MAX_BINS:,}. "
            "Choose larger bins."
        )
    return offsets
