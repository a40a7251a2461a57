"""Methylation counts, laid along one axis that runs through the whole genome.

Work is cut into tiles of that axis, so neither a long chromosome nor thousands of short ones
change its cost, and a whole cohort fits in memory one tile at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome

TILE = 1 << 20  # also how counts archives are cut, so a change needs a new format version
# BOTH is a CpG with its strands merged, placed at the plus strand's cytosine.
PLUS, MINUS, BOTH, UNLABELLED = range(4)


class Axis:
    """The chromosomes end to end, with a base between them so that no CpG spans two."""

    def __init__(self, genome: Genome) -> None:
        self.genome = genome
        self.names = genome.names
        self.sizes = genome.lengths
        self.starts = np.cumsum(self.sizes + 1) - (self.sizes + 1)

    def chromosomes(self, positions: NDArray[np.int64]) -> NDArray[np.intp]:
        """The index of the chromosome that holds each position."""
        return np.searchsorted(self.starts, positions, side="right") - 1


@dataclass(frozen=True)
class Calls:
    """Read counts at cytosines, with positions on the axis."""

    position: NDArray[np.int64]
    strand: NDArray[np.uint8]
    methylated: NDArray[np.integer]
    total: NDArray[np.integer]

    def __len__(self) -> int:
        return len(self.position)

    def __getitem__(self, rows: slice | NDArray[np.intp] | NDArray[np.bool_]) -> "Calls":
        return Calls(
            self.position[rows], self.strand[rows], self.methylated[rows], self.total[rows]
        )

    def between(self, start: int, end: int) -> "Calls":
        """The rows in [start, end) of sorted calls."""
        first, last = np.searchsorted(self.position, (start, end))
        return self[first:last]


@dataclass(frozen=True)
class Methylome:
    """One sample's calls. `read(tile)` gives them sorted and pooled, with a base either side."""

    tiles: frozenset[int]
    read: Callable[[int], Calls]
    # Some file has one row for both strands of a CpG.
    merged: bool
    # Every call's strand is known.
    labelled: bool
    has_counts: bool = True

    def own(self, tile: int) -> Calls:
        """A tile's calls without its neighbours'."""
        return self.read(tile).between(tile * TILE, (tile + 1) * TILE)


def is_a_base_off(first: Methylome, second: Methylome) -> bool:
    """Whether two methylomes share clearly more sites once one is moved by a base."""
    tiles = sorted(first.tiles & second.tiles)
    if not tiles:
        return False
    ours, theirs = (each.read(tiles[len(tiles) // 2]) for each in (first, second))
    labelled = first.labelled and second.labelled
    # Two CpGs never start a base apart. Cytosines do, so without strands it takes more to tell.
    places, others = (
        np.unique(calls.position - (labelled & (calls.strand == MINUS))) for calls in (ours, theirs)
    )
    behind, same, ahead = (
        len(np.intersect1d(places, others + shift, assume_unique=True)) for shift in (-1, 0, 1)
    )
    return max(behind, ahead) > 1.5 * same + (0 if labelled else 20)


def pool_replicates(replicates: Sequence[Methylome]) -> Methylome:
    if len(replicates) == 1:
        return replicates[0]
    return Methylome(
        frozenset().union(*(replicate.tiles for replicate in replicates)),
        lambda tile: pool([replicate.read(tile) for replicate in replicates]),
        any(replicate.merged for replicate in replicates),
        all(replicate.labelled for replicate in replicates),
        all(replicate.has_counts for replicate in replicates),
    )


def pool(parts: Sequence[Calls]) -> Calls:
    """Sort calls, and add up those at one position and strand."""
    if len(parts) == 1:
        calls = parts[0]
    else:
        empty = np.empty(0, np.uint8)
        calls = Calls(
            np.concatenate([empty.astype(np.int64), *(part.position for part in parts)]),
            np.concatenate([empty, *(part.strand for part in parts)]),
            np.concatenate([empty, *(part.methylated for part in parts)]),
            np.concatenate([empty, *(part.total for part in parts)]),
        )
    if (calls.position[1:] > calls.position[:-1]).all():
        return calls
    keys = calls.position * 4 + calls.strand
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return Calls(
        calls.position[order[firsts]],
        calls.strand[order[firsts]],
        np.add.reduceat(calls.methylated[order], firsts, dtype=np.int64),
        np.add.reduceat(calls.total[order], firsts, dtype=np.int64),
    )
