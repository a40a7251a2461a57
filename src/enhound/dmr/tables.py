"""The samples' counts side by side, one tile of the genome at a time."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.genome.cytosines import MINUS, TILE, UNLABELLED, Calls, Methylome

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    """Counts of shape (samples, sites) at sorted positions on the axis."""

    position: NDArray[np.int64]
    methylated: NDArray[np.int32]
    total: NDArray[np.int32]

    def take(self, sites: NDArray[np.intp]) -> "Table":
        counts = (self.methylated.take(sites, axis=1), self.total.take(sites, axis=1))
        return Table(self.position[sites], *counts)

    def columns_of(self, positions: NDArray[np.int64]) -> NDArray[np.intp]:
        """Where those of the sorted `positions` that fall in this table are."""
        if not len(self.position):
            return np.empty(0, np.intp)
        first, last = np.searchsorted(positions, (self.position[0], self.position[-1] + 1))
        return np.searchsorted(self.position, positions[first:last])

    def followed_by(self, other: "Table") -> "Table":
        return Table(
            np.append(self.position, other.position),
            np.append(self.methylated, other.methylated, axis=1),
            np.append(self.total, other.total, axis=1),
        )


class Methylomes:
    """Methylomes whose sites are all cytosines, or all CpGs."""

    def __init__(self, methylomes: Mapping[str, Methylome], merge_strands: bool) -> None:
        self.samples = list(methylomes)
        self._methylomes = list(methylomes.values())
        self.tiles = sorted(frozenset().union(*(each.tiles for each in self._methylomes)))
        merged = [sample for sample, each in methylomes.items() if each.merged]
        self.merges_strands = merge_strands or bool(merged)
        self._pairs_by_others = not all(each.labelled for each in self._methylomes)
        if merge_strands and not merged and not any(each.labelled for each in self._methylomes):
            raise InputError(
                "strands cannot be merged, because no methylation file says which strand a row is "
                "on. Give a FASTA as --genome, use cytosine reports, or leave out --merge-strands."
            )
        if merged and len(merged) < len(self.samples):
            log.info("%s has one row per CpG, so strands are pooled in every sample", merged[0])
        if self.merges_strands and self._pairs_by_others:
            log.info(
                "Rows without a strand are paired at the CpGs that other files show; "
                "a FASTA as --genome would pair them all"
            )

    def table(self, tile: int) -> Table:
        samples = [each.read(tile) for each in self._methylomes]
        # Offsets begin two bases early: one for the shared base, one for its move to a partner.
        origin = tile * TILE - 2
        known = self._known_cpgs(samples, origin)
        places = [self._offsets(calls, origin, known) for calls in samples]
        columns = np.zeros(TILE + 3, np.int32)
        for offsets in places:
            _mark(offsets, columns)
        occupied = _number_marks(columns)
        counts = np.zeros((2, len(samples), len(occupied)), np.int32)
        for row, (calls, offsets) in enumerate(zip(samples, places, strict=True)):
            for layer, reads in enumerate((calls.methylated, calls.total)):
                _add(offsets, reads.astype(np.int64), columns, counts[layer, row])
        return Table(occupied + origin, *counts)

    def _known_cpgs(self, samples: list[Calls], origin: int) -> NDArray[np.bool_] | None:
        """Where any sample shows a CpG to start, if some samples cannot say so themselves."""
        if not (self.merges_strands and self._pairs_by_others):
            return None
        known = np.zeros(TILE + 3, bool)
        for calls in samples:
            labelled = calls[calls.strand != UNLABELLED]
            known[labelled.position - origin - (labelled.strand == MINUS)] = True
        return known

    def _offsets(
        self, calls: Calls, origin: int, known: NDArray[np.bool_] | None
    ) -> NDArray[np.int64]:
        offsets = calls.position - origin
        if known is not None:
            offsets -= (calls.strand == UNLABELLED) & known[offsets - 1]
        return offsets - (calls.strand == MINUS) if self.merges_strands else offsets


@kernel
def _mark(offsets: NDArray[np.int64], columns: NDArray[np.int32]) -> None:
    for offset in offsets:
        if 2 <= offset < len(columns) - 1:  # the rest belong to the tiles on either side
            columns[offset] = 1


@kernel
def _number_marks(columns: NDArray[np.int32]) -> NDArray[np.int64]:
    """Replace the marks by 1, 2, 3, ... and give their offsets."""
    occupied, count = np.empty(len(columns), np.int64), 0
    for offset in range(len(columns)):
        if columns[offset]:
            occupied[count] = offset
            count += 1
            columns[offset] = count
    return occupied[:count]


@kernel
def _add(
    offsets: NDArray[np.int64],
    reads: NDArray[np.int64],
    columns: NDArray[np.int32],
    sums: NDArray[np.int32],
) -> None:
    for call in range(len(offsets)):
        if 0 <= offsets[call] < len(columns) and columns[offsets[call]]:
            column = columns[offsets[call]] - 1
            sums[column] = min(sums[column] + reads[call], 2**31 - 1)
