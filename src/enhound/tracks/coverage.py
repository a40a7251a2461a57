"""Turning aligned reads into fragments, and counting the fragments that touch each bin."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.genome.alignments import (
    CONTIG,
    END,
    FIRST_MATE,
    FLAG,
    INSERT,
    MATE_UNMAPPED,
    PAIRED,
    PROPER_PAIR,
    QUALITY,
    REVERSE,
    START,
    Batch,
)
from enhound.genome.chromosomes import Genome
from enhound.genome.read_counts import ReadCounts, bin_offsets
from enhound.tracks.settings import CountSettings

Integers = NDArray[np.int64]

_DROPPED_FLAGS = 3844  # unmapped, secondary, failed QC, duplicate, supplementary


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

    def add_reads(self, batches: Iterable[Batch], source: Path | str) -> None:
        """Count one file's reads. `source` names it in messages."""
        settings = self._settings
        rules = settings.chip_fragment_length, settings.chip_min_mapq, settings.chip_max_insert
        tallies: dict[tuple[str, ...], tuple[Integers, Integers]] = {}
        reads, contigs = 0, None
        for batch in batches:
            if batch.contigs is not contigs:
                contigs = batch.contigs
                numbers, fragments = tallies.setdefault(
                    contigs, (self._genome.numbers(contigs), np.zeros(len(contigs), np.int64))
                )
            bins = self._genome.lengths, self._offsets, settings.chip_bin_size, self._changes
            stray = _count(batch.reads, numbers, *rules, *bins, fragments)
            if stray >= 0:
                chrom = self._genome.names[numbers[batch.reads[stray, CONTIG]]]
                self._genome.check_position(chrom, batch.reads[stray, START] + 1, source)
            reads += len(batch.reads)
        names = [name for contigs in tallies for name in contigs]
        totals = np.array([n for _, fragments in tallies.values() for n in fragments], np.int64)
        self._add_totals(names, totals, reads, source)

    def add_counts(self, counts: ReadCounts, source: Path | str) -> None:
        """Pool counts that were made earlier, perhaps under other chromosome names."""
        for option, wanted in vars(self._settings).items():
            if counts.rules.get(option) != wanted:
                raise InputError(
                    f"it was counted with --{option.replace('_', '-')} {counts.rules.get(option)}, "
                    f"but {wanted} is needed here. Count the reads again with the same options.",
                    source,
                )
        self._genome.require_same(counts.genome, source)
        for theirs, ours in enumerate(self._genome.numbers(counts.genome.names)):
            if ours >= 0:
                first, end = self._offsets[ours : ours + 2]
                bins = counts.chromosome(theirs)[: end - first]  # mitochondria may differ in length
                self._changes[first : first + len(bins)] += bins
                self._changes[first + 1 : first + 1 + len(bins)] -= bins
        self._add_totals(counts.genome.names, counts.fragments, counts.reads, source)

    def finish(self) -> ReadCounts:
        """The pooled counts. Nothing can be added afterwards."""
        bins = np.cumsum(self._changes, out=self._changes)[:-1]
        del self._changes
        size, rules = self._settings.chip_bin_size, vars(self._settings)
        return ReadCounts(self._genome, size, rules, bins, self._fragments, self._reads)

    def _add_totals(
        self, contigs: list[str], fragments: Integers, reads: int, source: Path | str
    ) -> None:
        if not fragments.any():
            raise InputError(
                f"none of its {reads:,} reads can be used: each is unmapped, a duplicate, not a "
                f"primary alignment, or below --chip-min-mapq {self._settings.chip_min_mapq}.",
                source,
            )
        numbers = self._genome.numbers(contigs)
        skipped = np.flatnonzero((numbers < 0) & (fragments > 0))
        absent = dict.fromkeys(contigs[contig] for contig in skipped)
        self._genome.check_rows(int(fragments.sum()), int(fragments[skipped].sum()), absent, source)
        np.add.at(self._fragments, numbers[numbers >= 0], fragments[numbers >= 0])
        self._reads += reads


@kernel
def _count(
    reads: Integers,
    numbers: Integers,
    fragment_length: int,
    min_quality: int,
    max_insert: int,
    lengths: Integers,
    offsets: Integers,
    bin_size: int,
    changes: NDArray[np.int32],
    fragments: Integers,
) -> int:
    """Gives the first read that starts past its chromosome's end, or -1."""
    for read in range(len(reads)):
        contig, start, end = reads[read, CONTIG], reads[read, START], reads[read, END]
        flag, insert = reads[read, FLAG], reads[read, INSERT]
        if flag & _DROPPED_FLAGS or reads[read, QUALITY] < min_quality or contig < 0 or start < 0:
            continue
        first = start
        if end <= start:
            end = start + 1
        if flag & PAIRED and flag & PROPER_PAIR and insert and -max_insert <= insert <= max_insert:
            if insert < 0:  # the left mate speaks for the pair
                continue
            end = start + insert
        elif flag & PAIRED and not flag & (FIRST_MATE | MATE_UNMAPPED):
            continue
        elif end - start < fragment_length:
            if flag & REVERSE:
                first = end - fragment_length if end > fragment_length else 0
            else:
                end = start + fragment_length
        fragments[contig] += 1
        chrom = numbers[contig]
        if chrom < 0:
            continue
        if start >= lengths[chrom]:
            return read
        if end > lengths[chrom]:
            end = lengths[chrom]
        changes[offsets[chrom] + first // bin_size] += 1
        changes[offsets[chrom] + (end - 1) // bin_size + 1] -= 1
    return -1
