"""Sliding windows over a genome, made a piece at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome

PIECE_BASES = 10_000_000
SURVEYED_PAIRS = 50_000


@dataclass(frozen=True)
class Windows:
    """Windows are numbered through the genome. A piece is a range of chromosome numbers."""

    genome: Genome
    width: int
    step: int
    skipped: frozenset[str] = frozenset()

    @property
    def scanned(self) -> list[str]:
        return [name for name in self.genome.names if name not in self.skipped]

    @cached_property
    def pieces(self) -> list[range]:
        """Long chromosomes alone and short ones together, so that scaffolds cost little each."""
        stretch = (np.cumsum(self.genome.lengths) - self.genome.lengths) // PIECE_BASES
        starts = np.unique(stretch, return_index=True)[1].tolist()
        return list(map(range, starts, [*starts[1:], len(stretch)]))

    @cached_property
    def surveyed(self) -> pd.DataFrame:
        """A fixed random sample of windows, each followed by the window next door."""
        total = self.firsts[-1]
        pairs = min(SURVEYED_PAIRS, total * self.step * 4 // self.width, total)
        numbers = np.sort(np.random.default_rng(0).choice(total, pairs, replace=False))
        beside = np.minimum(numbers - (-self.width // self.step), total - 1)
        numbers = np.column_stack([numbers, beside]).ravel()
        return self._frame(numbers, np.searchsorted(self.firsts, numbers, side="right") - 1)

    @cached_property
    def firsts(self) -> NDArray[np.int64]:
        """The number of each chromosome's first window, and then the total."""
        whole = (self.genome.lengths - self.width) // self.step + 1
        # A short contig is one window, unless it is too short for a comparable mean.
        counts = np.maximum(whole, 2 * self.genome.lengths >= self.width)
        counts[pd.Index(self.genome.names).isin(self.skipped)] = 0
        return np.concatenate([[0], np.cumsum(counts)])

    def within(self, piece: range) -> pd.DataFrame:
        firsts = self.firsts[piece.start : piece.stop + 1]
        return self._frame(np.arange(firsts[0], firsts[-1]), np.repeat(piece, np.diff(firsts)))

    def nearest(self, regions: pd.DataFrame, piece: range) -> NDArray[np.int64]:
        """The row of `within(piece)` centred nearest each region; -1 on a contig with none."""
        chromosomes = regions["chrom"].cat.codes.to_numpy(np.int64)
        firsts, counts = self.firsts[chromosomes], np.diff(self.firsts)[chromosomes]
        starts = ((regions["start"] + regions["end"]).to_numpy() - self.width) / 2
        steps = np.clip(np.rint(starts / self.step).astype(np.int64), 0, counts - 1)
        return np.where(counts > 0, firsts - self.firsts[piece.start] + steps, -1)

    def _frame(self, numbers: NDArray[np.int64], chromosomes: NDArray[np.int64]) -> pd.DataFrame:
        starts = (numbers - self.firsts[chromosomes]) * self.step
        return self.genome.spans(chromosomes, starts, starts + self.width)


def in_piece(regions: pd.DataFrame, piece: range) -> NDArray[np.bool_]:
    """Which of these regions, already placed on the genome, lie on the piece's chromosomes."""
    chromosomes = regions["chrom"].cat.codes.to_numpy()
    return (chromosomes >= piece.start) & (chromosomes < piece.stop)
