"""Write ungapped alignments as BAM or tagAlign, straight from arrays."""

import struct
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from enhound.formats.deflate import write_bgzf, write_gzip
from enhound.formats.text.fast_rows import chunks, digits, rows
from enhound.genome.chromosomes import Genome

NAME_DIGITS = 12
RECORD = [
    ("size", "<i4"), ("chrom", "<i4"), ("start", "<i4"), ("name_length", "u1"), ("quality", "u1"),
    ("bin", "<u2"), ("cigar_length", "<u2"), ("flag", "<u2"), ("bases_length", "<i4"),
    ("mate_chrom", "<i4"), ("mate_start", "<i4"), ("insert", "<i4"),
    ("name", f"S{NAME_DIGITS + 1}"), ("cigar", "<u4"),
]  # fmt: skip


class Alignments(NamedTuple):
    """One chromosome's reads, sorted by start."""

    chrom: str
    read_length: int
    start: NDArray[np.int64]
    flag: NDArray[np.int64]
    quality: NDArray[np.int64]
    name: NDArray[np.int64]
    mate_start: NDArray[np.int64]  # -1 for a single read
    insert: NDArray[np.int64]


def write_tag_align(chromosomes: Iterable[Alignments], path: Path) -> None:
    """The format has no flags, so duplicates and reads of mapping quality 0 are left out."""

    def blocks() -> Iterator[bytes]:
        for reads in chromosomes:
            for chunk in chunks(len(reads.start)):
                kept = (reads.flag[chunk] & 0x400 == 0) & (reads.quality[chunk] > 0)
                start = reads.start[chunk][kept]
                strand = np.where(reads.flag[chunk][kept] & 0x10, b"-", b"+")
                place = digits(start), digits(start + reads.read_length)
                yield rows([reads.chrom.encode(), *place, b"N\t1000", strand], len(start))

    write_gzip(blocks(), path)


def write_bam(
    chromosomes: Iterable[Alignments], genome: Genome, path: Path, *, with_bases: bool
) -> None:
    """Bases are random: they are there to make the file as slow to read as a real one."""
    numbers = {name: number for number, name in enumerate(genome.names)}

    def blocks() -> Iterator[bytes]:
        yield _header(genome)
        for reads in chromosomes:
            for chunk in chunks(len(reads.start)):
                yield _records(reads, chunk, numbers[reads.chrom], with_bases)

    write_bgzf(blocks(), path)


def _header(genome: Genome) -> bytes:
    text = "@HD\tVN:1.6\tSO:coordinate\n" + "".join(
        f"@SQ\tSN:{name}\tLN:{length}\n" for name, length in genome.sizes.items()
    )
    references = b"".join(
        struct.pack(f"<i{len(name) + 1}si", len(name) + 1, name.encode(), length)
        for name, length in genome.sizes.items()
    )
    counts = struct.pack(f"<i{len(text)}si", len(text), text.encode(), len(genome.sizes))
    return b"BAM\1" + counts + references


@cache
def _bases_and_qualities(length: int) -> NDArray[np.bytes_]:
    """A stock to draw from, too large for a compressed block to see one twice."""
    rng = np.random.default_rng(0)
    codes = 1 << rng.integers(4, size=(2, 1 << 14, (length + 1) // 2), dtype=np.uint8)
    qualities = rng.choice([37, 25, 11], size=(1 << 14, length), p=[0.9, 0.06, 0.04])
    stock = np.hstack([codes[0] << 4 | codes[1], qualities]).astype(np.uint8)
    return stock.view(f"S{stock.shape[1]}").ravel()


def _index_bins(start: NDArray[np.int64], last: NDArray[np.int64]) -> NDArray[np.int64]:
    """The smallest bin of the SAM specification's index that holds each read."""
    bins = np.zeros_like(start)
    for shift, first_bin in ((26, 1), (23, 9), (20, 73), (17, 585), (14, 4681)):
        bins = np.where(start >> shift == last >> shift, first_bin + (start >> shift), bins)
    return bins


def _records(reads: Alignments, chunk: slice, chrom: int, with_bases: bool) -> bytes:
    stock = _bases_and_qualities(reads.read_length)
    start, mate_start = reads.start[chunk], reads.mate_start[chunk]
    records = np.empty(len(start), dtype=RECORD + [("bases", stock.dtype.str)] * with_bases)
    records["size"] = records.itemsize - 4
    records["chrom"], records["start"] = chrom, start
    records["name"] = digits(10 ** (NAME_DIGITS - 1) + reads.name[chunk])
    records["name_length"] = NAME_DIGITS + 1
    records["quality"], records["flag"] = reads.quality[chunk], reads.flag[chunk]
    records["bin"] = _index_bins(start, start + reads.read_length - 1)
    records["cigar_length"], records["cigar"] = 1, reads.read_length << 4
    records["bases_length"] = reads.read_length * with_bases
    records["mate_chrom"] = np.where(mate_start < 0, -1, chrom)
    records["mate_start"], records["insert"] = mate_start, reads.insert[chunk]
    if with_bases:
        records["bases"] = stock[np.arange(len(start)) % len(stock)]
    return records.tobytes()
