"""Counting the fragments that touch each bin."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.genome.chromosomes import Genome
from enhound.genome.library import WHOLE, Fragments, Integers, extend
from enhound.genome.read_counts import PAIRED, SINGLE, ReadCounts, bin_offsets
from enhound.tracks.fragments import check_contigs
from enhound.tracks.settings import CountSettings, require_same_options


class ReadPool:
    """Pools the files of one library. Its memory follows the bins, not the reads."""

    def __init__(self, genome: Genome, settings: CountSettings):
        self._genome = genome
        self._settings = settings
        self._offsets = bin_offsets(genome, settings.chip_bin_size)
        # A fragment adds 1 at its first bin and takes 1 after its last.
        self._changes = np.zeros(self._offsets[-1] + 1, np.int32)
        self._fragments = np.zeros(len(genome.names), np.int64)
        self._reads = 0
        self._whole = self._seen = 0

    def add_fragments(self, batches: Iterable[Fragments]) -> None:
        """Count fragments that are placed on the genome."""
        bins = self._genome.lengths, self._offsets, self._settings.chip_bin_size, self._changes
        for batch in batches:
            spans = extend(
                batch.starts, batch.ends, batch.kinds, self._settings.chip_fragment_length
            )
            _count(batch.numbers, *spans, *bins, self._fragments)
            self._reads += batch.reads
            self._whole += int(np.count_nonzero(batch.kinds == WHOLE))
            self._seen += len(batch.kinds)

    def add_counts(self, counts: ReadCounts, source: Path) -> None:
        """Pool counts that were made earlier, perhaps under other chromosome names."""
        require_same_options(counts.rules, vars(self._settings), source)
        self._genome.require_same(counts.genome, source)
        check_contigs(counts.genome.names, counts.fragments, self._genome, source)
        for theirs, ours in enumerate(self._genome.numbers(counts.genome.names)):
            if ours >= 0:
                first, end = self._offsets[ours : ours + 2]
                bins = counts.chromosome(theirs)[: end - first]  # mitochondria may differ in length
                self._changes[first : first + len(bins)] += bins
                self._changes[first + 1 : first + 1 + len(bins)] -= bins
                self._fragments[ours] += counts.fragments[theirs]
        self._reads += counts.reads

    def finish(self) -> ReadCounts:
        """The pooled counts. Nothing can be added afterwards."""
        bins = np.cumsum(self._changes, out=self._changes)[:-1]
        del self._changes
        size, rules = self._settings.chip_bin_size, vars(self._settings)
        # A paired library has a few reads whose mate was lost.
        shares = {PAIRED: self._whole, SINGLE: self._seen - self._whole}
        layouts = frozenset(name for name, count in shares.items() if count > 0.05 * self._seen)
        return ReadCounts(self._genome, size, rules, bins, self._fragments, self._reads, layouts)


@kernel
def _count(
    numbers: Integers,
    starts: Integers,
    ends: Integers,
    lengths: Integers,
    offsets: Integers,
    bin_size: int,
    changes: NDArray[np.int32],
    fragments: Integers,
) -> None:
    width = np.uint32(bin_size)  # unsigned 32-bit division is the fastest
    for fragment, chrom in enumerate(numbers):
        if chrom >= 0:
            first, last = max(starts[fragment], 0), min(ends[fragment], lengths[chrom]) - 1
            changes[offsets[chrom] + np.uint32(first) // width] += 1
            changes[offsets[chrom] + np.uint32(last) // width + 1] -= 1
            fragments[chrom] += 1
