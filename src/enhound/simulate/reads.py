"""Aligned reads from a library's fragments."""

from collections.abc import Iterator

import numpy as np

from enhound.formats.reads.writers import Alignments
from enhound.simulate.chromatin import BIN, SimulatedLibrary

READ_LENGTH = 50
FRAGMENT_LENGTH, FRAGMENT_SPREAD = 280, 50
DUPLICATES, AMBIGUOUS = 0.04, 0.04  # shares of the fragments; a ChIP tool should drop both
REVERSE, DUPLICATE = 0x10, 0x400
# The flags of a proper pair's left and right read, when read 1 is the left one and when it is not.
LEFT, RIGHT = np.array([99, 163]), np.array([147, 83])


def alignments(library: SimulatedLibrary, *, paired: bool) -> Iterator[Alignments]:
    """Each chromosome's reads by position. Single reads are read 1 of the same fragments."""
    named = 0
    for chrom, counts in library.counts():
        rng = library.stream("fragments", chrom)
        middle = np.repeat(np.arange(0, len(counts) * BIN, BIN), counts)
        middle += rng.integers(BIN, size=len(middle))
        length = rng.normal(FRAGMENT_LENGTH, FRAGMENT_SPREAD, len(middle))
        length = np.clip(length, 2 * READ_LENGTH, 500).astype(np.int64)
        left = np.clip(middle - length // 2, 0, library.truth.genome.sizes[chrom] - length)
        right = left + length - READ_LENGTH
        reverse = rng.integers(2, size=len(left))
        fate = rng.random(len(left))
        duplicate = np.where(fate < DUPLICATES, DUPLICATE, 0)
        quality = np.where(fate > 1 - AMBIGUOUS, 0, 42)
        name = named + np.arange(len(left))
        named += len(left)
        if paired:
            columns = (
                np.r_[left, right],
                np.r_[LEFT[reverse] | duplicate, RIGHT[reverse] | duplicate],
                np.tile(quality, 2),
                np.tile(name, 2),
                np.r_[right, left],
                np.r_[length, -length],
            )
        else:
            start = np.where(reverse, right, left)
            none = np.zeros_like(start)
            columns = (start, reverse * REVERSE | duplicate, quality, name, none - 1, none)
        order = np.argsort(columns[0], kind="stable")
        yield Alignments(chrom, READ_LENGTH, *(column[order] for column in columns))
