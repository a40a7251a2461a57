"""A library's reads in memory, from which peaks, binned tracks and region counts all come."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome

Positions = NDArray[np.int32]
Integers = NDArray[np.int64]
Keys = NDArray[np.uint64]

FORWARD, REVERSE, WHOLE = range(3)  # a single read of either strand, or a whole fragment

# A read is one number that sorts by position: its place on the genome, its length and its kind.
_KIND_BITS, _PLACE_SHIFT = 2, 24
_LONGEST_READ = (1 << _PLACE_SHIFT - _KIND_BITS) - 1
_LONGEST_GENOME = (1 << 64 - _PLACE_SHIFT) - 1


class Reads(NamedTuple):
    """The reads of one chromosome, sorted by start; identical ones are neighbours."""

    starts: Positions
    ends: Positions
    kinds: NDArray[np.uint8]

    def extended(self, length: int) -> tuple[Positions, Positions]:
        """Single reads grow from their 5' ends to `length`, perhaps past the chromosome's ends."""
        return _extend(*self, length)


@dataclass(frozen=True, eq=False)
class Library:
    """Eight bytes a fragment. To store a library, store its genome and its keys."""

    genome: Genome
    keys: Keys

    @classmethod
    def collect(cls, genome: Genome, batches: Iterable[Sequence[NDArray[np.integer]]]) -> Self:
        """From batches of chromosome numbers, starts, ends and kinds, in any order.

        A read is cut to its chromosome, and left out if it lies beyond or its number is -1.
        """
        offsets = _offsets(genome)
        packed = bytearray()  # grows in place, where joining arrays would need twice the memory
        for batch in batches:
            columns = (np.require(column, np.int64, ["C", "W"]) for column in batch)
            packed += _pack(*columns, offsets).data
        return cls._sorted(genome, np.frombuffer(packed, np.uint64))

    @classmethod
    def pool(cls, libraries: Sequence[Self]) -> Self:
        """Replicates or lanes as one library."""
        first, *others = libraries
        if any(other.genome != first.genome for other in others):
            raise ValueError("libraries must be on one genome to be pooled")
        if not others:
            return first
        return cls._sorted(first.genome, np.concatenate([each.keys for each in libraries]))

    @classmethod
    def _sorted(cls, genome: Genome, keys: Keys) -> Self:
        keys.sort()
        return cls(genome, keys)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def fragments(self) -> Integers:
        """How many each chromosome has."""
        return np.diff(self._firsts)

    def reads(self, number: int) -> Reads:
        keys = self.keys[self._firsts[number] : self._firsts[number + 1]]
        return Reads(*_unpack(keys, self._offsets[number]))

    def bin_counts(self, bin_size: int, fragment_length: int) -> Iterator[NDArray[np.int32]]:
        """For each chromosome, the fragments that touch each bin."""
        for number, size in enumerate(self.genome.sizes.values()):
            yield _touches(*self.reads(number).extended(fragment_length), size, bin_size)

    def region_counts(self, regions: pd.DataFrame, fragment_length: int) -> Integers:
        """The fragments that overlap each region."""
        counts = np.zeros(len(regions), np.int64)
        lefts, rights = regions["start"].to_numpy(), regions["end"].to_numpy()
        for chrom, rows in regions.groupby("chrom", observed=True).indices.items():
            if (number := self.genome.number(str(chrom))) >= 0:
                starts, ends = map(np.sort, self.reads(number).extended(fragment_length))
                begun = starts.searchsorted(rights[rows])
                counts[rows] = begun - ends.searchsorted(lefts[rows], "right")
        return counts

    @cached_property
    def _offsets(self) -> Integers:
        return _offsets(self.genome)

    @cached_property
    def _firsts(self) -> Integers:
        return self.keys.searchsorted(self._offsets.astype(np.uint64) << _PLACE_SHIFT)


def _offsets(genome: Genome) -> Integers:
    """Where each chromosome starts when they are laid end to end, then the genome's length."""
    offsets = np.cumsum([0, *genome.sizes.values()])
    if offsets[-1] > _LONGEST_GENOME or np.diff(offsets).max() >= 2**31:
        raise InputError("the genome is too long: a chromosome may have at most 2,147,483,647 bp.")
    return offsets


@kernel
def _pack(
    numbers: Integers, starts: Integers, ends: Integers, kinds: Integers, offsets: Integers
) -> Keys:
    keys = np.empty(len(numbers), np.uint64)
    count = 0
    for read, number in enumerate(numbers):
        if not 0 <= number < len(offsets) - 1:
            continue
        start = max(starts[read], 0)
        end = min(ends[read], offsets[number + 1] - offsets[number], start + _LONGEST_READ)
        if start < end:
            place = offsets[number] + start
            keys[count] = place << _PLACE_SHIFT | end - start << _KIND_BITS | kinds[read]
            count += 1
    return keys[:count]


@kernel
def _unpack(keys: Keys, offset: int) -> tuple[Positions, Positions, NDArray[np.uint8]]:
    starts, ends = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    kinds = np.empty(len(keys), np.uint8)
    for read in range(len(keys)):
        key = keys[read]
        starts[read] = np.int64(key >> _PLACE_SHIFT) - offset
        ends[read] = starts[read] + (np.int64(key >> _KIND_BITS) & _LONGEST_READ)
        kinds[read] = np.int64(key) & (1 << _KIND_BITS) - 1
    return starts, ends, kinds


@kernel
def _extend(
    starts: Positions, ends: Positions, kinds: NDArray[np.uint8], length: int
) -> tuple[Positions, Positions]:
    lefts, rights = np.empty_like(starts), np.empty_like(ends)
    for read in range(len(starts)):
        missing = max(length - (ends[read] - starts[read]), 0)
        lefts[read] = starts[read] - missing * (kinds[read] == REVERSE)
        rights[read] = ends[read] + missing * (kinds[read] == FORWARD)
    return lefts, rights


@kernel
def _touches(starts: Positions, ends: Positions, size: int, bin_size: int) -> NDArray[np.int32]:
    counts = np.zeros((size - 1) // bin_size + 2, np.int32)
    for read in range(len(starts)):
        counts[max(starts[read], 0) // bin_size] += 1
        counts[(min(ends[read], size) - 1) // bin_size + 1] -= 1
    for place in range(1, len(counts)):
        counts[place] += counts[place - 1]
    return counts[:-1]
