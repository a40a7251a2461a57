"""Writing binned tracks as bigWig, with the zoom levels that genome browsers draw from."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.bigwig import layout
from enhound.formats.bigwig.layout import Records
from enhound.formats.deflate import zlib_block
from enhound.formats.text.output import atomic
from enhound.genome.chromosomes import Genome

_BLOCK_ITEMS = 8192
_ZOOM_BLOCK_ITEMS = 1024
_BLOCK_BYTES = layout.SECTION.size + 8 * _BLOCK_ITEMS
_FIRST_ZOOM_BINS = 32
_ZOOM_FACTOR = 4
_MAX_ZOOM_LEVELS = 10
_MAX_LENGTH = 2**32 - 1
_PIECE_BINS = 32 * _BLOCK_ITEMS  # one thread's task, small enough to stay in the cache

Extent = tuple[int, int, int, int]  # first chromosome, start, last chromosome, end
Block = tuple[Extent, bytes]


@dataclass(frozen=True)
class _Piece:
    """Consecutive bins of one chromosome."""

    chrom: int
    length: int
    bin_size: int
    start: int
    values: NDArray[Any]


def write_bigwig(
    path: Path,
    genome: Genome,
    bin_size: int,
    tracks: Iterable[tuple[str, NDArray[Any]]],
    threads: int = 1,
) -> None:
    """Write one value a bin, NaN where absent. Chromosomes may be left out or in any order."""
    longest = max(genome.sizes.values())
    if longest > _MAX_LENGTH:
        raise InputError(f"a bigWig cannot hold a chromosome of {longest:,} bp", path)
    first_zoom = bin_size * _FIRST_ZOOM_BINS
    coarser = (first_zoom * _ZOOM_FACTOR**level for level in range(1, _MAX_ZOOM_LEVELS))
    zoom_widths = [min(first_zoom, _MAX_LENGTH), *(width for width in coarser if width < longest)]
    summary_offset = layout.HEADER.size + len(zoom_widths) * layout.ZOOM_HEADER.size
    names_offset = summary_offset + layout.SUMMARY.size

    with atomic(path) as temporary, open(temporary, "wb") as file:
        file.seek(names_offset)
        _write_names(file, genome)
        data_offset = file.tell()
        file.write(bytes(8))
        entries, summaries = [], [np.empty(0, layout.ZOOM)]
        for blocks, summary in ordered_map(_encode, _pieces(genome, bin_size, tracks), threads):
            entries += _write_blocks(file, blocks)
            summaries.append(summary)
        index_offset = _write_index(file, entries)

        summaries.sort(key=lambda summary: summary[["chrom", "start"]][:1].tolist())
        zoom = np.frombuffer(b"".join(summary.data for summary in summaries), layout.ZOOM)
        del summaries
        total = _total_summary(zoom)
        zoom_headers: list[bytes] = []
        for width in zoom_widths:
            if zoom_headers:
                zoom = _coarsen(zoom, width)
            zoom_headers.append(_write_zoom_level(file, zoom, width, threads))
        file.write(layout.SIGNATURE)

        offsets = names_offset, data_offset, index_offset, summary_offset
        file.seek(0)
        file.write(
            layout.HEADER.pack(layout.SIGNATURE, 4, len(zoom_widths), *offsets, _BLOCK_BYTES)
        )
        file.write(b"".join(zoom_headers) + total)
        file.seek(data_offset)
        file.write(struct.pack("<Q", len(entries)))


def _pieces(
    genome: Genome, bin_size: int, tracks: Iterable[tuple[str, NDArray[Any]]]
) -> Iterable[_Piece]:
    numbers = {name: number for number, name in enumerate(genome.names)}
    for chrom, values in tracks:
        number, length = numbers.pop(chrom), genome.sizes[chrom]
        if len(values) != -(-length // bin_size):
            raise ValueError(f"{len(values)} bins of {bin_size} bp do not span {chrom}")
        for first in range(0, len(values), _PIECE_BINS):
            piece = values[first : first + _PIECE_BINS]
            yield _Piece(number, length, bin_size, first * bin_size, piece)


def _encode(piece: _Piece) -> tuple[list[Block], Records]:
    """A piece's compressed blocks, and its records of the finest zoom level."""
    values = np.ascontiguousarray(piece.values, "<f4")
    present = np.isfinite(values)
    whole_bins = min(len(values), (piece.length - piece.start) // piece.bin_size)
    # A block has one span, so a chromosome's short last bin needs a block of its own.
    firsts = [*range(0, whole_bins, _BLOCK_ITEMS), whole_bins, len(values)]
    blocks = [
        _block(piece, piece.start + first * piece.bin_size, values[first:end], present[first:end])
        for first, end in pairwise(firsts)
        if present[first:end].any()
    ]
    return blocks, _summarise(piece, values, present)


def _block(
    piece: _Piece, start: int, values: NDArray[np.float32], present: NDArray[np.bool_]
) -> Block:
    span = min(piece.bin_size, piece.length - start)
    if present.all():
        kind, step, items = layout.FIXED_STEP, span, values.view("<u4")
        end = start + len(values) * span
    else:
        bins = np.flatnonzero(present)
        kind, step, items = layout.VARIABLE_STEP, 0, np.empty((len(bins), 2), "<u4")
        items[:, 0], items[:, 1] = start + bins * span, values.view("<u4")[bins]
        start, end = int(items[0, 0]), int(items[-1, 0]) + span
    header = layout.SECTION.pack(piece.chrom, start, end, step, span, kind, len(items))
    return (piece.chrom, start, piece.chrom, end), zlib_block(header + items.tobytes())


def _summarise(piece: _Piece, values: NDArray[np.float32], present: NDArray[np.bool_]) -> Records:
    groups = -(-len(values) // _FIRST_ZOOM_BINS)
    padded = np.full(groups * _FIRST_ZOOM_BINS, np.nan, np.float32)
    np.copyto(padded[: len(values)], values, where=present)
    # With a group in each column, numpy reduces many groups at once.
    table = padded.reshape(groups, _FIRST_ZOOM_BINS).T.copy()
    bases = (table == table) * np.float32(piece.bin_size)
    overhang = piece.start + len(values) * piece.bin_size - piece.length
    if overhang > 0 and present[-1]:
        bases[(len(values) - 1) % _FIRST_ZOOM_BINS, -1] -= overhang

    width = piece.bin_size * _FIRST_ZOOM_BINS
    starts = piece.start + np.arange(groups) * width
    zoom = np.empty(groups, layout.ZOOM)
    zoom["chrom"], zoom["start"] = piece.chrom, starts
    zoom["end"], zoom["bases"] = np.minimum(starts + width, piece.length), bases.sum(axis=0)
    zoom["minimum"], zoom["maximum"] = np.fmin.reduce(table), np.fmax.reduce(table)
    table[bases == 0] = 0
    bases *= table
    zoom["sum"], zoom["squares"] = bases.sum(axis=0), (bases * table).sum(axis=0)
    return zoom[zoom["bases"] > 0]


def _coarsen(zoom: Records, width: int) -> Records:
    if not len(zoom):
        return zoom
    cells = zoom["chrom"].astype(np.int64) << 32 | zoom["start"] // width
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    coarse = zoom[firsts]
    for field in ("bases", "sum", "squares"):
        coarse[field] = np.add.reduceat(zoom[field], firsts)
    for field, extreme in (("end", np.maximum), ("minimum", np.minimum), ("maximum", np.maximum)):
        coarse[field] = extreme.reduceat(zoom[field], firsts)
    return coarse


def _total_summary(zoom: Records) -> bytes:
    extremes = (zoom["minimum"].min(), zoom["maximum"].max()) if len(zoom) else (0, 0)
    sums = (zoom[field].sum(dtype=np.float64) for field in ("sum", "squares"))
    return layout.SUMMARY.pack(zoom["bases"].sum(dtype=np.uint64), *extremes, *sums)


def _write_names(file: BinaryIO, genome: Genome) -> None:
    # Readers search the tree by bytes, whatever the locale or the genome's order.
    names = sorted(
        (name.encode(), number, length)
        for number, (name, length) in enumerate(genome.sizes.items())
    )
    key_bytes = max(len(name) for name, _, _ in names)
    leaf, branch = layout.name_types(key_bytes)
    leaves = np.array(names, leaf)
    width = layout.branching(leaves)
    file.write(layout.NAMES_HEADER.pack(layout.NAMES_SIGNATURE, width, key_bytes, 8, len(names)))
    file.write(layout.tree_bytes(leaves, branch, file.tell()))


def _write_blocks(file: BinaryIO, blocks: Iterable[Block]) -> list[tuple[int, ...]]:
    """Gives each block's entry in the index."""
    entries: list[tuple[int, ...]] = []
    offset = file.tell()
    for extent, data in blocks:
        entries.append((*extent, offset, len(data)))
        offset += file.write(data)
    return entries


def _write_index(file: BinaryIO, entries: list[tuple[int, ...]]) -> int:
    """Gives the index's offset."""
    offset = file.tell()
    entries = sorted(entries)
    leaves = np.array(entries, layout.INDEX_LEAF)
    extent = (*entries[0][:2], *entries[-1][2:4]) if entries else (0, 0, 0, 0)
    shape = layout.branching(leaves), len(leaves)
    file.write(layout.INDEX_HEADER.pack(layout.INDEX_SIGNATURE, *shape, *extent, offset, 1))
    file.write(layout.tree_bytes(leaves, layout.INDEX_BRANCH, file.tell()))
    return offset


def _write_zoom_level(file: BinaryIO, zoom: Records, width: int, threads: int) -> bytes:
    """Gives the level's header."""

    def compress(first: int) -> Block:
        records = zoom[first : first + _ZOOM_BLOCK_ITEMS]
        (first_chrom, start, *_), (last_chrom, _, end, *_) = records[[0, -1]].tolist()
        return (first_chrom, start, last_chrom, end), zlib_block(records.tobytes())

    offset = file.tell()
    file.write(struct.pack("<I", len(zoom)))
    blocks = ordered_map(compress, range(0, len(zoom), _ZOOM_BLOCK_ITEMS), threads)
    return layout.ZOOM_HEADER.pack(width, offset, _write_index(file, _write_blocks(file, blocks)))
