"""A library's fragments in memory, from which peaks and counts in regions come."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.genome.chromosomes import Genome

Positions = NDArray[np.int32]
Integers = NDArray[np.int64]
Keys = NDArray[np.uint64]

FORWARD, REVERSE, WHOLE = range(3)  # a single read of either strand, or a whole fragment

# A read is one number that sorts by position: its place on the genome, its length and its kind.
_KIND_BITS, _PLACE_SHIFT = 2, 24
_LONGEST_READ = (1 << _PLACE_SHIFT - _KIND_BITS) - 1
_LONGEST_GENOME = (1 << 64 - _PLACE_SHIFT) - 1
_PIECE = 1 << 16


class Fragments(NamedTuple):
    """Some of a library's fragments, in any order. They may overhang their contig's end."""

    contigs: tuple[str, ...]
    numbers: Integers  # among `contigs`
    starts: Integers
    ends: Integers
    kinds: Integers
    reads: int = 0  # that they were chosen from


class Reads(NamedTuple):
    """The reads of one chromosome, sorted by start; identical ones are neighbours."""

    starts: Positions
    ends: Positions
    kinds: NDArray[np.uint8]

    def extended(self, length: int) -> tuple[Positions, Positions]:
        return extend(*self, length)


@dataclass(frozen=True, eq=False)
class Library:
    """Eight bytes a fragment."""

    genome: Genome
    keys: Keys
    reads_given: int = 0  # in the files, before any filter

    @classmethod
    def collect(cls, genome: Genome, batches: Iterable[Fragments]) -> Self:
        """From fragments numbered by `genome`. Those that start outside it are left out."""
        offsets, reads = _offsets(genome), 0
        packed = bytearray()  # grows in place, where joining arrays would need twice the memory
        for batch in batches:
            packed += _pack(batch.numbers, batch.starts, batch.ends, batch.kinds, offsets).data
            reads += batch.reads
        keys = np.frombuffer(packed, np.uint64)
        if (keys[1:] < keys[:-1]).any():  # stored fragments come in order
            keys.sort()
        return cls(genome, keys, reads)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def fragments(self) -> Integers:
        """How many each chromosome has."""
        return np.diff(self._firsts)

    def reads(self, number: int) -> Reads:
        keys = self.keys[self._firsts[number] : self._firsts[number + 1]]
        return Reads(*_unpack(keys, self._offsets[number]))

    def pieces(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The steps from each fragment's place to the next, and their lengths and kinds.

        These are small numbers, so that most pieces take 3 or 4 bytes a fragment.
        """
        place = 0
        for first in range(0, len(self), _PIECE):
            places, shapes = np.divmod(self.keys[first : first + _PIECE], 1 << _PLACE_SHIFT)
            steps, place = np.diff(places, prepend=np.uint64(place)), int(places[-1])
            yield _narrowed(steps), _narrowed(shapes)

    @cached_property
    def _offsets(self) -> Integers:
        return _offsets(self.genome)

    @cached_property
    def _firsts(self) -> Integers:
        return self.keys.searchsorted(self._offsets.astype(np.uint64) << _PLACE_SHIFT)


def from_pieces(
    genome: Genome, pieces: Iterable[tuple[np.ndarray, np.ndarray]]
) -> Iterator[Fragments]:
    """Undoes `Library.pieces`. Raises ValueError if they are not of this genome."""
    offsets, contigs, place = _offsets(genome), tuple(genome.names), 0
    for piece in pieces:
        steps, shapes = (each.astype(np.int64) for each in piece)
        places = place + np.cumsum(steps)
        lengths, kinds = shapes >> _KIND_BITS, shapes & (1 << _KIND_BITS) - 1
        is_inside = steps.min() >= 0 and max(steps.max(), place := places[-1]) < offsets[-1]
        is_sound = lengths.min() > 0 and lengths.max() <= _LONGEST_READ and kinds.max() <= WHOLE
        if not (is_inside and is_sound and steps.shape == shapes.shape == places.shape):
            raise ValueError("its fragments do not fit its genome")
        numbers = np.arange(len(contigs)).repeat(np.diff(places.searchsorted(offsets)))
        starts = places - offsets[numbers]
        yield Fragments(contigs, numbers, starts, starts + lengths, kinds)


def _narrowed(values: Keys) -> np.ndarray:
    return values.astype(np.min_scalar_type(values.max()))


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
        start, end = starts[read], min(ends[read], starts[read] + _LONGEST_READ)
        if 0 <= start < min(end, offsets[number + 1] - offsets[number]):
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
def extend(
    starts: NDArray[np.integer], ends: NDArray[np.integer], kinds: NDArray[np.integer], length: int
) -> tuple[np.ndarray, np.ndarray]:
    """Single reads grow from their 5' ends to `length`, perhaps past the chromosome's ends."""
    lefts, rights = np.empty_like(starts), np.empty_like(ends)
    for read in range(len(starts)):
        missing = max(length - (ends[read] - starts[read]), 0)
        lefts[read] = starts[read] - missing * (kinds[read] == REVERSE)
        rights[read] = ends[read] + missing * (kinds[read] == FORWARD)
    return lefts, rights
