"""The samples' counts side by side, one tile of the genome at a time."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.base.threads import Result, ordered_map
from enhound.genome.cytosines import MINUS, TILE, UNLABELLED, Calls, Methylome

log = logging.getLogger(__name__)

Integers = NDArray[np.int64]
_MOST_READS = 2**31 - 1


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


class _Rows(NamedTuple):
    """A tile's calls, sample after sample, at offsets from `origin`."""

    origin: int
    bounds: Integers
    offsets: Integers
    methylated: Integers
    total: Integers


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

    def over_tables(
        self, work: Callable[[Table], Result], tiles: Iterable[int], threads: int
    ) -> Iterator[Result]:
        """Tiles are read here, as threads would spend longer passing the interpreter lock round."""

        def tabulated(rows: _Rows) -> Result:
            occupied, counts = _side_by_side(*rows[1:])
            return work(Table(occupied + rows.origin, *counts))

        return ordered_map(tabulated, map(self._rows, tiles), threads)

    def _rows(self, tile: int) -> _Rows:
        samples = [each.read(tile) for each in self._methylomes]
        # Offsets begin two bases early: one for the shared base, one for its move to a partner.
        origin = tile * TILE - 2
        known = self._known_cpgs(samples, origin)
        return _Rows(
            origin,
            np.cumsum([0, *map(len, samples)]),
            np.concatenate([self._offsets(calls, origin, known) for calls in samples]),
            np.concatenate([calls.methylated for calls in samples], dtype=np.int64),
            np.concatenate([calls.total for calls in samples], dtype=np.int64),
        )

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
def _side_by_side(
    bounds: Integers, offsets: Integers, methylated: Integers, total: Integers
) -> tuple[Integers, NDArray[np.int32]]:
    """The offsets that any sample has, and the two layers of counts at them."""
    is_site = np.zeros(TILE + 8, np.bool_)
    for offset in offsets:
        is_site[offset] = 2 <= offset < TILE + 2  # the rest belong to the tiles on either side
    occupied, columns, sites = np.empty(len(offsets), np.int64), np.empty(TILE + 2, np.int32), 0
    for word, eight in enumerate(is_site.view(np.uint64)):
        for offset in range(8 * word, 8 * word + 8 * (eight != 0)):
            if is_site[offset]:
                occupied[sites], columns[offset] = offset, sites
                sites += 1
    counts = np.zeros((2, len(bounds) - 1, sites), np.int32)
    for sample in range(len(bounds) - 1):
        for call in range(bounds[sample], bounds[sample + 1]):
            if is_site[offsets[call]]:
                at = columns[offsets[call]]
                counts[0, sample, at] = min(counts[0, sample, at] + methylated[call], _MOST_READS)
                counts[1, sample, at] = min(counts[1, sample, at] + total[call], _MOST_READS)
    return occupied[:sites], counts
