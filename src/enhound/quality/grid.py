"""The windows that every file of a run is reduced to."""

import itertools
from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import ChromosomeSignal
from enhound.genome.strength import heights

Windows = NDArray[np.float64]  # a value for each window of a grid; NaN where there is no data

WIDTH = 2000
_MOST_KEPT = 100_000


def moving_sums(values: NDArray[np.floating] | NDArray[np.bool_], width: int) -> Windows:
    """Over `width` windows about each one, or fewer at the two ends."""
    totals = np.cumsum(np.pad(values, (width // 2 + 1, (width - 1) // 2)), dtype=np.float64)
    return totals[width:] - totals[:-width]


class Grid:
    """Windows along the genome, chromosome after chromosome.

    `at_tss` marks those that hold a start site, and `near_tss` their neighbours too. `kept` is
    the even selection on which files are compared with each other.
    """

    def __init__(
        self, genome: Genome, tss: pd.DataFrame | None = None, blacklist: pd.DataFrame | None = None
    ):
        self._genome = genome
        self._offsets = np.cumsum([0, *(-(-size // WIDTH) for size in genome.sizes.values())])
        self.size = int(self._offsets[-1])
        self.kept = slice(0, self.size, -(-self.size // _MOST_KEPT))
        self.at_tss = self._touched(tss)
        self.near_tss = moving_sums(self.at_tss, 3) > 0
        self.blacklisted = self._touched(blacklist)

    def from_peaks(self, peaks: pd.DataFrame) -> Windows:
        """Bases under peaks, weighted by their strength if they have one."""
        if peaks["strength"].nunique() <= 1:
            peaks = intervals.merge(peaks).assign(strength=1.0)
        weights = heights(peaks).to_numpy()
        rows, windows, bases = self._pieces(peaks)
        sums = np.bincount(windows, bases * weights[rows], self.size).astype(float)
        return self._where_present(sums)

    def from_steps(self, chromosomes: Iterable[tuple[str, ChromosomeSignal]]) -> Windows:
        """A track's means."""

        def means(name: str, steps: ChromosomeSignal) -> tuple[str, Windows]:
            starts = np.arange(0, self._genome.bases_of([name]), WIDTH)
            return name, steps.means(starts, starts + WIDTH)

        return self.from_windows(itertools.starmap(means, chromosomes))

    def from_windows(self, chromosomes: Iterable[tuple[str, NDArray[np.floating]]]) -> Windows:
        """Values that are already in bins of `WIDTH`."""
        joined = np.full(self.size, np.nan)
        for name, values in chromosomes:
            if (part := self._part(joined, name)) is not None:
                part[:] = values
        return joined

    def from_counts(
        self, chromosomes: Iterable[tuple[str, NDArray[np.integer]]], bin_size: int, fragments: int
    ) -> Windows:
        """A library's fragments, from counts in bins, of which a fragment may touch several."""
        sums, total = np.zeros(self.size), 0
        for name, bins in chromosomes:
            total += int(bins.sum())
            if (part := self._part(sums, name)) is not None:
                firsts = np.arange(len(part)) * WIDTH // bin_size
                part[:] = np.add.reduceat(bins, firsts, dtype=np.int64)
        return self._where_present(sums * (fragments / max(total, 1)))

    def _part(self, windows: Windows, chrom: str) -> Windows | None:
        number = self._genome.number(chrom)
        return None if number < 0 else windows[self._offsets[number] : self._offsets[number + 1]]

    def _where_present(self, sums: Windows) -> Windows:
        """A chromosome with nothing at all was left out of the file; it is not unmarked."""
        present = np.add.reduceat(sums, self._offsets[:-1]) > 0
        return np.where(np.repeat(present, np.diff(self._offsets)), sums, np.nan)

    def _touched(self, regions: pd.DataFrame | None) -> NDArray[np.bool_]:
        touched = np.zeros(self.size, bool)
        if regions is not None:
            touched[self._pieces(regions)[1]] = True
        return touched

    def _pieces(self, regions: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each row and window that overlap, and by how many bases."""
        chrom = pd.Categorical(regions["chrom"])
        offsets = self._offsets[self._genome.numbers(chrom.categories)[chrom.codes]]
        starts = regions["start"].to_numpy(np.int64)
        ends = np.minimum(
            regions["end"].to_numpy(np.int64), self._genome.lengths_of(regions["chrom"])
        )
        lasts = np.where(starts < ends, (ends - 1) // WIDTH + 1, 0)
        rows, windows = intervals.expand_ranges(starts // WIDTH, lasts)
        lefts = windows * WIDTH
        bases = np.minimum(ends[rows], lefts + WIDTH) - np.maximum(starts[rows], lefts)
        return rows, windows + offsets[rows], bases
