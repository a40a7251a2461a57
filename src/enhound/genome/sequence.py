"""DNA as arrays of upper-case letters: regions' sequences, their GC content, and motifs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Bases = NDArray[np.uint8]


@dataclass(frozen=True)
class Motif:
    name: str
    probabilities: NDArray[np.float64]
    """One row for each position: A, C, G, T."""


def is_gc(bases: Bases) -> NDArray[np.bool_]:
    # C and G differ in one bit.
    return (bases | (ord("C") ^ ord("G"))) == ord("G")


def with_sequence(
    regions: pd.DataFrame, chromosomes: Iterable[tuple[str, Bases]]
) -> Iterator[tuple[str, Bases, NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]]:
    """For each chromosome with regions: its name, its bases, and their rows, starts and ends."""
    rows_on = regions.groupby("chrom", observed=True).indices
    starts, ends = regions["start"].to_numpy(), regions["end"].to_numpy()
    for name, bases in chromosomes:
        if name in rows_on:
            rows = np.asarray(rows_on[name])
            yield name, bases, rows, starts[rows], ends[rows]


def region_sequences(
    regions: pd.DataFrame, chromosomes: Iterable[tuple[str, Bases]]
) -> Iterator[tuple[int, Bases]]:
    """(row number, sequence), copied so that each chromosome can be freed."""
    for _, bases, rows, starts, ends in with_sequence(regions, chromosomes):
        for row, start, end in zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True):
            yield row, bases[start:end].copy()


class RunningCount:
    """How many bases of any range are marked, from two bits of memory for each base."""

    def __init__(self, marked: NDArray[np.bool_]) -> None:
        packed = np.packbits(marked, bitorder="little")
        self._words = np.append(packed, np.zeros(8 - len(packed) % 8 + 8, np.uint8)).view("<u8")
        counts = np.bitwise_count(self._words)
        self._before = counts.cumsum(dtype=np.int64) - counts

    def between(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._up_to(ends) - self._up_to(starts)

    def _up_to(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        word = positions >> 6
        below = (np.uint64(1) << (positions & 63).astype(np.uint64)) - np.uint64(1)
        return self._before[word] + np.bitwise_count(self._words[word] & below)
