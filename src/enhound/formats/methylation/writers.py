"""Write methylation calls as each caller does."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from enhound.formats.deflate import write_gzip
from enhound.formats.text.fast_rows import Piece, chunks, digits, rows

STRANDS, BASES = np.array([b"+", b"-"]), np.array([b"C", b"G"])
PERCENTS = np.array([b"%g" % (hundredths / 100) for hundredths in range(10_001)])
HEADERS = {"methyldackel": b'track type="bedGraph" description="CpG methylation levels"\n'}


class StrandCalls(NamedTuple):
    """One chromosome's cytosines in CpGs."""

    chrom: str
    position: NDArray[np.int64]  # 0-based
    minus: NDArray[np.int64]  # 1 on the minus strand, else 0
    methylated: NDArray[np.int64]
    total: NDArray[np.int64]


def write_calls(chromosomes: Iterable[StrandCalls], layout: str, path: Path) -> None:
    def blocks() -> Iterator[bytes]:
        yield HEADERS.get(layout, b"")
        for chrom, *columns in chromosomes:
            for chunk in chunks(len(columns[0])):
                listed = (columns[-1][chunk] > 0) | (layout == "cytosine-report")
                calls = StrandCalls(chrom, *(column[chunk][listed] for column in columns))
                yield rows(_columns(calls, layout), len(calls.position))

    write_gzip(blocks(), path)


def _columns(calls: StrandCalls, layout: str) -> list[Piece]:
    chrom, end, strand = calls.chrom.encode(), digits(calls.position + 1), STRANDS[calls.minus]
    methylated, total = digits(calls.methylated), digits(calls.total)
    unmethylated = digits(calls.total - calls.methylated)
    share = (10_000 * calls.methylated / np.maximum(calls.total, 1)).round().astype(np.int64)
    match layout:
        case "bismark":
            return [chrom, end, end, PERCENTS[share], methylated, unmethylated]
        case "cytosine-report":
            return [chrom, end, strand, methylated, unmethylated, b"CG\tCGN"]
        case "allc":
            return [chrom, end, strand, b"CGN", methylated, total, b"1"]
        case "cgmap":
            fraction = PERCENTS[(share + 50) // 100]
            return [chrom, BASES[calls.minus], end, b"CG\tCG", fraction, methylated, total]
    start = digits(calls.position)
    if layout == "methyldackel":
        return [chrom, start, end, digits(share // 100), methylated, unmethylated]
    bed9: list[Piece] = [chrom, start, end, b"m", total, strand, start, end, b"255,0,0"]
    if layout == "modkit":
        return [*bed9, total, PERCENTS[share], methylated, unmethylated, b"0\t0\t0\t0\t0"]
    return [*bed9, total, digits((share + 50) // 100)]
