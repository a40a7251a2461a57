"""Fragments counted in bins."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs, main_chromosomes

MAX_BINS = 10**9
PAIRED, SINGLE = "paired-end", "single-end"
_STRAY_SHARE = 0.01  # of the reads per base on the best covered chromosome


@dataclass(eq=False)
class ReadCounts:
    """One library, or several pooled."""

    genome: Genome
    bin_size: int
    rules: dict[str, Any]  # the options that the counts depend on
    bins: NDArray[np.int32]  # fragments that touch each bin, chromosome after chromosome
    fragments: NDArray[np.int64]  # on each chromosome
    reads: int  # in the files, before any filter
    layouts: frozenset[str] = frozenset()  # of the reads, where they were seen

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        return bin_offsets(self.genome, self.bin_size)

    @property
    def library_size(self) -> int:
        return int(self.fragments.sum())

    @cached_property
    def lacked(self) -> NDArray[np.bool_]:
        """The main chromosomes that have no reads, or only strays."""
        density = self.fragments / self.genome.lengths
        is_main = pd.Index(self.genome.names).isin(main_chromosomes(self.genome))
        return is_main & (density <= _STRAY_SHARE * density[is_main].max(initial=0))

    @cached_property
    def telling(self) -> NDArray[np.bool_]:
        """The contigs that tell the library's depth: neither lacked nor foreign."""
        own = ~self.lacked & ~pd.Index(self.genome.names).isin(foreign_contigs(self.genome))
        return own if self.fragments[own].any() else self.fragments > 0

    def size_on(self, contigs: NDArray[np.bool_]) -> int:
        return int(self.fragments[contigs].sum())

    def bins_on(self, contigs: NDArray[np.bool_]) -> int:
        return int(np.diff(self.offsets)[contigs].sum())

    def chromosome(self, number: int) -> NDArray[np.int32]:
        return self.bins[self.offsets[number] : self.offsets[number + 1]]

    def window_sums(self, width: int, contigs: NDArray[np.bool_]) -> NDArray[np.int64]:
        """These contigs' counts summed about `width` bp at a time, running on from one to next."""
        step = max(width // self.bin_size, 1)
        runs = self.offsets[np.flatnonzero(np.diff(contigs, prepend=False, append=False))]
        sums = []
        for first, end in runs.reshape(-1, 2):
            whole, rest = np.split(self.bins[first:end], [(end - first - 1) // step * step])
            sums += [whole.reshape(-1, step).sum(axis=1), rest.sum(keepdims=True)]
        return np.concatenate(sums)


def bin_offsets(genome: Genome, bin_size: int) -> NDArray[np.int64]:
    """The first bin of each chromosome, then the number of bins."""
    offsets = np.cumsum([0, *(-(-size // bin_size) for size in genome.sizes.values())])
    if offsets[-1] > MAX_BINS:
        raise InputError(
            f"the genome has {offsets[-1]:,} bins of {bin_size} bp; the limit is {MAX_BINS:,}. "
            "Choose larger bins."
        )
    return offsets
