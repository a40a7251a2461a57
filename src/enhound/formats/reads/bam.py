"""BAM, read from end to end: it needs no index and no order, and inflates on many threads."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from isal import igzip
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.base.threads import ordered_map
from enhound.formats.text.reading import INFLATE_ERRORS, open_binary
from enhound.genome.alignments import (
    CONTIG,
    END,
    FIELDS,
    FLAG,
    INSERT,
    LONGEST_GAP,
    MATE_START,
    QUALITY,
    REVERSE,
    START,
    Batch,
)
from enhound.genome.chromosomes import Genome, require_few_contigs

Bytes = NDArray[np.uint8]

MAGIC = b"BAM\1"
_BLOCK_START = struct.Struct("<4s8x4sH")  # gzip's magic, BGZF's extra field, block size - 1
_MAX_BLOCK = 1 << 16
_CHUNK = 1 << 20  # inflated bytes in one thread's task, few enough to stay in the cache
_FIXED_BYTES = 36  # of a record, before its name
_MAX_RECORD = 1 << 26
_MAX_HEADER = 1 << 28
_DAMAGE: tuple[type[Exception], ...] = (ValueError, *INFLATE_ERRORS)
_ALIGNS, _SKIPS = (sum(1 << "MIDNSHP=X".index(each) for each in kind) for kind in ("M=X", "DN"))


def bam_batches(path: Path, threads: int) -> Iterator[Batch]:
    genome, header_left, _ = read_header(path)
    contigs = tuple(genome.names)
    unfinished = np.empty(0, np.uint8)
    try:
        for chunk in _inflated(path, threads):
            data = np.concatenate([unfinished, chunk[header_left:]])
            header_left = max(header_left - len(chunk), 0)
            reads = np.empty((len(data) // _FIXED_BYTES, FIELDS), np.int64)
            count, used = _parse(data, len(contigs), reads)
            if count < 0:
                raise ValueError("a read is malformed")
            unfinished = data[used:]
            yield Batch(contigs, reads[:count])
        if len(unfinished):
            raise ValueError("its last read is cut short")
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(f"this BAM is truncated or damaged ({cause}). Copy or make it again.", path)


def read_header(path: Path) -> tuple[Genome, int, bytes]:
    """The genome, the number of inflated bytes before the first read, and the header's text."""
    with open_binary(path) as stream:

        def take(size: int) -> bytes:
            if stream.tell() + size > _MAX_HEADER or len(data := stream.read(size)) < size:
                raise _damaged(path, "its header is cut short")
            return data

        def number() -> int:
            return int.from_bytes(take(4), "little")

        take(len(MAGIC))
        text = take(number())
        sizes = {}
        require_few_contigs(contigs := number(), path)
        for _ in range(contigs):
            name, length = take(number())[:-1].decode(errors="replace"), number()
            if name in sizes or not name or not 0 < length < 2**31:
                raise _damaged(path, f'its header lists "{name[:40]}" twice or with no length')
            sizes[name] = length
        if not sizes:
            raise InputError("its header lists no chromosome. Align the reads first.", path)
        return Genome(sizes), stream.tell(), text


def _inflated(path: Path, threads: int) -> Iterator[Bytes]:
    """Only BGZF inflates in parallel, but a BAM may also be plain gzip or not compressed."""
    with open(path, "rb", buffering=1 << 20) as file:
        if _block_size(file.read(_BLOCK_START.size)):
            file.seek(0)
            yield from ordered_map(_inflate, _whole_blocks(file), threads)
            return
    with open_binary(path) as stream:
        while chunk := stream.read(_CHUNK):
            yield np.frombuffer(chunk, np.uint8)


def _block_size(start: bytes) -> int:
    """0 unless these bytes start a BGZF block."""
    magic, field, size = _BLOCK_START.unpack(start.ljust(_BLOCK_START.size))
    is_bgzf = magic == b"\x1f\x8b\x08\x04" and field == b"BC\2\0" and size >= _BLOCK_START.size
    return size + 1 if is_bgzf else 0


def _whole_blocks(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Runs of compressed blocks, each with its inflated size."""
    blocks: list[bytes] = []
    inflated = 0
    while start := file.read(_BLOCK_START.size):
        if not (size := _block_size(start)):
            raise ValueError("it is not made of BGZF blocks")
        blocks += start, file.read(size - _BLOCK_START.size)
        size = int.from_bytes(blocks[-1][-4:], "little")
        if size > _MAX_BLOCK:
            raise ValueError("a block has the wrong size")
        inflated += size
        if inflated >= _CHUNK or len(blocks) > _CHUNK >> 10:
            yield b"".join(blocks), inflated
            blocks, inflated = [], 0
    yield b"".join(blocks), inflated


def _inflate(run: tuple[bytes, int]) -> Bytes:
    blocks, size = run
    data = np.empty(size + 1, np.uint8)  # the spare byte makes isal check the last block too
    with igzip.open(io.BytesIO(blocks)) as stream:
        if stream.readinto(data.data) != size:
            raise ValueError("a block has the wrong size")
    return data[:size]


@kernel
def _int32(data: Bytes, at: int) -> np.int32:
    return np.int32(data[at] | data[at + 1] << 8 | data[at + 2] << 16 | data[at + 3] << 24)


@kernel
def _parse(data: Bytes, contigs: int, reads: NDArray[np.int64]) -> tuple[int, int]:
    """Fill `reads` from the whole records. Gives their number (-1 if one is bad) and bytes."""
    count = at = 0
    while at + _FIXED_BYTES <= len(data):
        size = 4 + _int32(data, at)
        contig, start = _int32(data, at + 4), np.int64(_int32(data, at + 8))
        operations_and_flag = _int32(data, at + 16)
        cigar = at + _FIXED_BYTES + data[at + 12]
        cigar_end = cigar + 4 * (operations_and_flag & 0xFFFF)
        if not cigar_end - at <= size <= _MAX_RECORD or not -1 <= contig < contigs:
            return -1, at
        if at + size > len(data):
            break
        end, flag = start, operations_and_flag >> 16 & 0xFFFF
        for offset in range(cigar, cigar_end, 4):
            operation = _int32(data, offset)
            kind, length = 1 << (operation & 15), operation >> 4 & 0xFFFFFFF
            if kind & _SKIPS and length > LONGEST_GAP:
                if not flag & REVERSE:
                    break
                start = end + length
            if kind & (_ALIGNS | _SKIPS):
                end += length
        reads[count, CONTIG] = contig
        reads[count, START] = start
        reads[count, END] = end
        reads[count, FLAG] = flag
        reads[count, QUALITY] = data[at + 13]
        reads[count, INSERT] = _int32(data, at + 32)
        reads[count, MATE_START] = _int32(data, at + 28)
        count += 1
        at += size
    return count, at
