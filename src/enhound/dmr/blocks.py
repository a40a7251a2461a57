"""Joining significant sites into blocks, and blocks into DMRs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.dmr.directions import directions
from enhound.dmr.settings import DmrSettings
from enhound.dmr.tables import Table
from enhound.genome.cytosines import TILE, Axis
from enhound.genome.intervals import expand_ranges


@dataclass(frozen=True)
class Blocks:
    """The first and last significant site of each block; the rest has shape (samples, blocks)."""

    first: NDArray[np.int64]
    last: NDArray[np.int64]
    sites: NDArray[np.int64]
    direction: NDArray[np.int8]
    level: NDArray[np.float32]


@kernel
def block_starts(apart: NDArray[np.bool_], direction: NDArray[np.int8]) -> NDArray[np.intp]:
    """The sites that open a block: those `apart` from the last, or against a sample's direction."""
    opens, so_far = apart.copy(), np.zeros(len(direction), np.int8)
    for site in range(len(apart)):
        for sample in range(len(direction)):
            opens[site] |= so_far[sample] * direction[sample, site] < 0
        for sample in range(len(direction)):
            if opens[site] or direction[sample, site]:
                so_far[sample] = direction[sample, site]
    return np.flatnonzero(opens)


def join_sites(
    tables: Iterable[tuple[int, Table]],
    significant: NDArray[np.int64],
    limit: float,
    axis: Axis,
    settings: DmrSettings,
) -> Iterator[Blocks]:
    """Blocks from numbered tiles in order. One that may go on is held over to the next tile."""
    held = None
    for tile, fresh in tables:
        table = fresh if held is None else held.followed_by(fresh)
        sites = table.columns_of(significant)
        position = table.position[sites]
        apart = np.diff(position, prepend=position[:1]) > settings.dmr_max_gap
        apart |= np.diff(axis.chromosomes(position), prepend=-1) > 0
        direction = directions(table.take(sites), limit)
        bounds = np.append(block_starts(apart, direction), len(sites))
        held = None
        later = significant[np.searchsorted(significant, (tile + 1) * TILE) :]
        if len(sites) and len(later) and later[0] - position[-1] <= settings.dmr_max_gap:
            bounds = bounds[:-1]
            held = table.take(np.arange(sites[bounds[-1]], len(table.position)))
        long_enough = np.diff(bounds) >= settings.dmr_min_sites
        starts, ends = bounds[:-1][long_enough], bounds[1:][long_enough]
        spans = sites[starts], sites[ends - 1] + 1
        with np.errstate(invalid="ignore"):
            level = _sums(table.methylated, *spans) / _sums(table.total, *spans)
        overall = np.sign(_sums(direction, starts, ends)).astype(np.int8)
        yield Blocks(
            position[starts], position[ends - 1], ends - starts, overall, level.astype(np.float32)
        )


def _sums(
    rows: NDArray[np.integer], starts: NDArray[np.intp], ends: NDArray[np.intp]
) -> NDArray[np.int64]:
    owners, inside = expand_ranges(starts, ends)
    firsts = np.searchsorted(owners, np.arange(len(starts)))
    return np.add.reduceat(rows.take(inside, axis=1), firsts, axis=1, dtype=np.int64)
