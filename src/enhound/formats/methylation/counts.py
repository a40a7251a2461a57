"""Parsed methylation calls in tiles: in a scratch file while read, in an archive between steps."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.formats.methylation.sniffing import COUNTS_KIND, COUNTS_VERSION
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.genome.chromosomes import Genome
from enhound.genome.cytosines import BOTH, MINUS, PLUS, TILE, Calls, Methylome, pool

_PACKED_ROWS = [(4 + 2 * count_bytes,) for count_bytes in (1, 2, 4, 8)]


def spill(batches: Iterable[Calls], scratch: BinaryIO, has_counts: bool) -> Methylome:
    """Keep one file's calls, which may come in any order, on disk until each tile is asked for."""
    pieces: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    seen = np.zeros(4, np.int64)
    for batch in batches:
        calls = pool([batch])
        seen += np.bincount(calls.strand, minlength=4)
        for tile, rows in _by_tile(calls):
            packed = _pack(rows, tile)
            pieces[tile].append((scratch.tell(), len(packed), len(rows)))
            scratch.write(packed.data)
    scratch.flush()

    def read(tile: int) -> Calls:
        parts = []
        for offset, width, rows in pieces.get(tile, []):
            stored = np.frombuffer(os.pread(scratch.fileno(), width * rows, offset), np.uint8)
            parts.append(_unpack(stored.reshape(width, rows), tile))
        calls = pool(parts)
        if (calls.methylated <= calls.total).all():
            return calls
        # Only modkit's 5hmC rows, which bring no coverage of their own, can exceed it.
        return replace(calls, methylated=np.minimum(calls.methylated, calls.total))[calls.total > 0]

    strands = frozenset(np.flatnonzero(seen).tolist())
    # Tools that merge strands without a way to say so write every CpG as its plus strand.
    merged = BOTH in strands or strands == {PLUS}
    labelled = strands <= {PLUS, MINUS, BOTH}
    return Methylome(frozenset(pieces), read, merged, labelled, has_counts)


def write_counts(methylome: Methylome, genome: Genome, path: Path) -> None:
    tiles = sorted(methylome.tiles)
    with ArchiveWriter.create(path, COUNTS_KIND, COUNTS_VERSION) as archive:
        archive.header.update(
            genome=genome.sizes,
            tiles=tiles,
            merged=methylome.merged,
            labelled=methylome.labelled,
            has_counts=methylome.has_counts,
        )
        for tile in tiles:
            archive.add(str(tile), _pack(methylome.read(tile), tile))


def read_counts(archive: Archive, genome: Genome) -> Methylome:
    length = sum(genome.sizes.values()) + len(genome.sizes) - 1
    with archive.damage_reported():
        _require_genome(archive, genome)
        tiles = frozenset(map(int, archive.header["tiles"]))
        flags = [bool(archive.header[name]) for name in ("merged", "labelled", "has_counts")]
        if not all(0 <= tile * TILE <= length for tile in tiles):
            raise ValueError("a tile lies outside its genome")

    def read(tile: int) -> Calls:
        if tile not in tiles:
            return pool([])
        with archive.damage_reported():
            return _checked(archive[str(tile)], tile, length)

    return Methylome(tiles, read, *flags)


def _require_genome(archive: Archive, genome: Genome) -> None:
    theirs = Genome.from_json(archive.header["genome"])
    genome.require_same(theirs, archive.path)
    if theirs != genome:
        raise InputError(
            "it was counted with a genome file that has other names or another order. "
            "Give wgbs-count and this step the same --genome.",
            archive.path,
        )


def _checked(packed: NDArray[np.uint8], tile: int, length: int) -> Calls:
    if packed.dtype != np.uint8 or packed.shape[:-1] not in _PACKED_ROWS:
        raise ValueError("a tile has the wrong shape")
    calls = _unpack(packed, tile)
    bounds = max(tile * TILE - 1, 0), min((tile + 1) * TILE + 1, length)
    if (np.diff(calls.position) < 0).any() or len(calls.between(*bounds)) < len(calls):
        raise ValueError("a site is out of place")
    if (calls.methylated > calls.total).any():
        raise ValueError("a site has more methylated reads than reads")
    return calls


def _by_tile(calls: Calls) -> Iterator[tuple[int, Calls]]:
    """Sorted calls in the tiles that have any, each with the base on either side."""
    tile = 0
    while len(rest := calls.between(tile * TILE - 1, np.iinfo(np.int64).max)):
        tile = max(tile, int(rest.position[0] - 1) // TILE)
        yield tile, rest.between(0, (tile + 1) * TILE + 1)
        tile += 1


def _pack(calls: Calls, tile: int) -> NDArray[np.uint8]:
    """Three runs of bytes: place and strand, methylated reads, all reads. One column per call."""
    keys = ((calls.position - tile * TILE + 1) * 4 + calls.strand).astype("<u4")
    most = max(calls.total.max(initial=0), calls.methylated.max(initial=0))
    narrow = np.min_scalar_type(most).newbyteorder("<")
    runs = (keys, calls.methylated.astype(narrow), calls.total.astype(narrow))
    packed = np.concatenate([run.view(np.uint8) for run in runs])
    return packed.reshape(4 + 2 * narrow.itemsize, len(calls))


def _unpack(packed: NDArray[np.uint8], tile: int) -> Calls:
    keys = packed[:4].reshape(-1).view("<u4")
    size = (len(packed) - 4) // 2
    methylated, total = packed[4:].reshape(-1).view(f"<u{size}").reshape(2, len(keys))
    position = (keys >> 2).astype(np.int64) + (tile * TILE - 1)
    return Calls(position, (keys & 3).astype(np.uint8), methylated, total)
