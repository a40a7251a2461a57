"""Reading bigWig tracks exactly, a chromosome at a time."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from isal import isal_zlib
from numpy.typing import ArrayLike, NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.formats.bigwig import layout
from enhound.formats.bigwig.layout import BEDGRAPH, FIXED_STEP, VARIABLE_STEP, read_span
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Near, Positions, Steps

_MAX_NAME_BYTES = 4096
_MAX_BLOCK_BYTES = 1 << 20  # a block holds at most 65,535 items of 12 bytes
_BAD_BLOCK, _OVERLAP, _PAST_END = -1, -2, -3


def is_bigwig(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(4) in (layout.SIGNATURE, layout.SIGNATURE[::-1])


class BigWig:
    """A track on disk. It holds no open file, and any number of threads may share it."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        if not is_bigwig(path):
            raise InputError("not a bigWig file", path)
        with self._open() as file:
            self._header = layout.Header(
                *layout.HEADER.unpack(read_span(file, 0, layout.HEADER.size))
            )
            if self._header.signature != layout.SIGNATURE:
                raise InputError(
                    "this bigWig is big-endian, which enhound cannot read. Write it again with "
                    "bigWigToBedGraph and bedGraphToBigWig.",
                    path,
                )
            size = os.fstat(file.fileno()).st_size
            if self._header.version >= 4 and read_span(file, size - 4, 4) != layout.SIGNATURE:
                raise ValueError("its end is missing")
            names = _read_names(file, self._header.names_offset)
        self._ids = {name.decode(): number for name, number, _ in names}
        self.genome = Genome({name.decode(): length for name, _, length in names})

    def steps(self, chrom: str, near: Near = None) -> Steps:
        """The signal on a chromosome in any spelling; empty if the track lacks it.

        NaN and infinite values count as missing. Given the starts and ends of regions as `near`,
        only the blocks that those regions need are read.
        """
        name = self.genome.find(chrom)
        if name is None or self._ids[name] not in self._blocks:
            return Steps.empty()
        number, length = self._ids[name], self.genome.sizes[name]
        blocks = self._blocks[number] if near is None else _touching(self._blocks[number], *near)
        if not len(blocks):
            return Steps.empty()
        with self._open() as file:
            sections = list(self._read_sections(file, blocks))
            bounds = np.cumsum([0, *map(len, sections)])
            if np.any(bounds % 4) or np.diff(bounds).min() < layout.SECTION.size:
                raise ValueError(f"a block of {name} is malformed")
            words = np.frombuffer(b"".join(sections), np.uint32)
            del sections
            bounds //= 4
            room = min(int((words[bounds[:-1] + 5] >> 16).sum()), len(words))
            starts, ends = np.empty(room, np.int64), np.empty(room, np.int64)
            values = np.empty(room, np.uint32)
            count = _decode(words, bounds, number, length, starts, ends, values)
            if count == _BAD_BLOCK:
                raise ValueError(f"a block of {name} is malformed")
            if count == _OVERLAP:
                raise ValueError(f"its intervals on {name} overlap or are out of order")
            if count == _PAST_END:
                raise ValueError(f"it has values past the end of {name} ({length:,} bp)")
        return Steps(starts[:count], ends[:count], values[:count].view(np.float32))

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        try:
            with open(self.path, "rb") as file:
                yield file
        except (ValueError, isal_zlib.error) as error:  # type: ignore[misc]
            raise InputError(
                f"this bigWig is truncated or damaged: {error}. Copy or make it again", self.path
            ) from error

    @cached_property
    def value_range(self) -> tuple[float, float]:
        """The lowest and the highest value; NaN if the track is empty."""
        if self._header.summary_offset:
            with self._open() as file:
                summary = read_span(file, self._header.summary_offset, layout.SUMMARY.size)
            bases, minimum, maximum, _, _ = layout.SUMMARY.unpack(summary)
            # libBigWig leaves the smallest double as the maximum if no value is positive.
            if bases and -np.inf < minimum <= maximum < np.inf and maximum != sys.float_info.min:
                return minimum, maximum
        tracks = filter(len, map(self.steps, self.genome.names))
        extremes = [float(f(steps.values)) for steps in tracks for f in (np.min, np.max)]
        return min(extremes, default=np.nan), max(extremes, default=np.nan)

    @property
    def chromosomes_with_data(self) -> list[str]:
        return [name for name, number in self._ids.items() if number in self._blocks]

    @cached_property
    def _blocks(self) -> dict[int, layout.Records]:
        """The index entries of each chromosome that has data."""
        offset = self._header.index_offset
        if not offset:  # as libBigWig leaves a track without values
            return {}
        with self._open() as file:
            signature, _, count, *_ = layout.INDEX_HEADER.unpack(
                read_span(file, offset, layout.INDEX_HEADER.size)
            )
            root = offset + layout.INDEX_HEADER.size
            blocks = layout.read_tree(file, root, layout.INDEX_LEAF, layout.INDEX_BRANCH)
            blocks = blocks[np.argsort(blocks["first_chrom"], kind="stable")]
            numbers, firsts = np.unique(blocks["first_chrom"], return_index=True)
            # The index has no checksum, and an entry lost from it would read as a gap.
            if (
                signature != layout.INDEX_SIGNATURE
                or count != len(blocks)
                or np.any(blocks["first_chrom"] != blocks["last_chrom"])
                or not set(self._ids.values()).issuperset(numbers.tolist())
                or np.any(blocks["size"] > _MAX_BLOCK_BYTES)
                or blocks["size"].sum(dtype=float) > os.fstat(file.fileno()).st_size
            ):
                raise ValueError("its index does not fit its data")
        return dict(zip(numbers.tolist(), np.split(blocks, firsts)[1:], strict=True))

    def _read_sections(self, file: BinaryIO, blocks: layout.Records) -> Iterator[bytes]:
        room = min(self._header.block_bytes, _MAX_BLOCK_BYTES)
        breaks = np.flatnonzero(blocks["offset"][1:] != (blocks["offset"] + blocks["size"])[:-1])
        for run in np.split(blocks, breaks + 1):
            stored = io.BytesIO(read_span(file, int(run["offset"][0]), int(run["size"].sum())))
            for section in map(stored.read, run["size"].tolist()):
                yield isal_zlib.decompress(section, bufsize=room) if room else section


def _touching(blocks: layout.Records, starts: ArrayLike, ends: ArrayLike) -> layout.Records:
    begun = np.searchsorted(np.sort(starts), blocks["end"])
    finished = np.searchsorted(np.sort(ends), blocks["start"], side="right")
    return blocks[begun > finished]


def _read_names(file: BinaryIO, offset: int) -> list[tuple[bytes, int, int]]:
    """Each chromosome's name, number and length, in order of number."""
    header = read_span(file, offset, layout.NAMES_HEADER.size)
    signature, _, key_bytes, _, count = layout.NAMES_HEADER.unpack(header)
    if signature != layout.NAMES_SIGNATURE or not 0 < key_bytes <= _MAX_NAME_BYTES:
        raise ValueError("its list of chromosomes is malformed")
    leaves = layout.read_tree(file, offset + len(header), *layout.name_types(key_bytes))
    names: list[tuple[bytes, int, int]] = np.sort(leaves, order="id").tolist()
    texts = {name.decode() for name, _, _ in names}
    if not count == len(names) == len(texts) == len(set(leaves["id"].tolist())):
        raise ValueError("its list of chromosomes is malformed")
    return names


@kernel
def _decode(
    words: NDArray[np.uint32],
    bounds: Positions,
    chrom: int,
    length: int,
    starts: Positions,
    ends: Positions,
    values: NDArray[np.uint32],
) -> int:
    """Unpack the sections between `bounds`. Gives the number of steps, or a negative code."""
    count, last_end = 0, np.int64(0)
    for section in range(len(bounds) - 1):
        at = bounds[section]
        step, span = np.int64(words[at + 3]), np.int64(words[at + 4])
        kind, items = np.int64(words[at + 5] & 0xFF), np.int64(words[at + 5] >> 16)
        item_words = 4 - kind
        if not BEDGRAPH <= kind <= FIXED_STEP or words[at] != chrom:
            return _BAD_BLOCK
        if at + 6 + items * item_words != bounds[section + 1]:
            return _BAD_BLOCK
        start = np.int64(words[at + 1]) - step
        at += 6
        for _ in range(items):
            start = np.int64(words[at]) if kind <= VARIABLE_STEP else start + step
            end = np.int64(words[at + 1]) if kind == BEDGRAPH else start + span
            at += item_words
            if start < last_end or end < start:
                return _OVERLAP
            if start >= length:
                return _PAST_END
            last_end = end
            is_finite = words[at - 1] & 0x7F800000 != 0x7F800000
            if is_finite and start < end:
                starts[count] = start
                ends[count] = end if end < length else length
                values[count] = words[at - 1]
                count += 1
    return count
