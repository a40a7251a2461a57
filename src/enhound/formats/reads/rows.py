"""Reads as rows of text: tagAlign and BED."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.bed import coordinates, is_bedgraph
from enhound.formats.bigwig.reader import is_bigwig
from enhound.formats.text import reading
from enhound.formats.text.blocks import Block, blocks
from enhound.genome import alignments
from enhound.genome.alignments import FIRST_MATE, PAIRED, PROPER_PAIR, REVERSE, Batch
from enhound.genome.chromosomes import Genome

_BLOCK = 1 << 22
_HEAD_ROWS = 1000
_STRAND = 5
_READ_WIDTHS = 15, 320
_NARROWER_THAN_PEAKS = 60
_MAX_FRAGMENT_WIDTH = 1000
# A row with no strand has no 5' end to extend from, so it stands for a whole fragment.
_FLAGS = {"+": 0, "-": REVERSE, ".": PAIRED | PROPER_PAIR | FIRST_MATE}


def sniff_rows(path: Path) -> str | None:
    """The format, if the first rows look like reads and not like peaks or other regions."""
    try:
        table = _head(path)
    except InputError:
        return None
    width = (table[2] - table[1]).median()
    if _STRAND in table and table[_STRAND].isin(["+", "-"]).all():
        if table.shape[1] == 6 and table[3].astype(str).str.fullmatch("N|[ACGTN]{15,}").all():
            return "tagAlign"
        # Some peak callers put "+" on every row.
        is_stranded = table[_STRAND].nunique() == 2 or width <= _NARROWER_THAN_PEAKS
        is_short = _READ_WIDTHS[0] <= width <= _READ_WIDTHS[1]
        return "bed" if is_stranded and is_short and table.shape[1] not in (9, 10) else None
    if _STRAND in table and not table[_STRAND].isin(_FLAGS).all():
        return None  # such as a table of links, which lists a region once for each gene
    # Without strands, only this tells fragments from peaks: they overlap, and they are everywhere.
    gaps = table[1].sort_values().groupby(table[0], observed=True).diff().dropna()
    is_dense = len(gaps) >= _HEAD_ROWS / 2 and gaps.quantile(0.9) < _MAX_FRAGMENT_WIDTH
    is_piled = is_dense and gaps.median() < width * 0.75
    return "bed" if is_piled and _READ_WIDTHS[0] <= width <= _MAX_FRAGMENT_WIDTH else None


def first_reads(path: Path) -> pd.DataFrame:
    """The first rows of a file that is given as reads, unless they are clearly something else."""
    head = _head(path)
    if head.shape[1] >= 9 and not head[_STRAND].isin(["+", "-"]).all():
        raise InputError("these look like peaks or read pairs, where reads were expected.", path)
    if is_bedgraph(head):
        raise InputError("this is a bedGraph of signal, where reads were expected.", path)
    return head


def row_batches(path: Path, genome: Genome, threads: int) -> Iterator[Batch]:
    head = first_reads(path)
    width, first_line = head.shape[1], int(head.index[0])
    sample = dict(reading.head(path, _HEAD_ROWS))[first_line]

    def parse(block: Block) -> Batch:
        return _batch(_table(block, first_line, sample, width, path), genome, path)

    return ordered_map(parse, blocks(path, _BLOCK), threads)


def _head(path: Path) -> pd.DataFrame:
    if is_bigwig(path):
        raise InputError("this is a bigWig, where reads were expected.", path)
    table = reading.read_columns(path, rows=_HEAD_ROWS)
    if table.empty:
        raise InputError("it holds no reads.", path)
    if table.shape[1] < 3 or pd.to_numeric(table.iloc[0, 1:3], errors="coerce").isna().any():
        raise InputError(
            "reads must be BAM, CRAM, tagAlign or BED, and this is none of them.",
            path,
            table.index[0],
        )
    table[1], table[2] = coordinates(table, path)
    return table


def _table(block: Block, first_line: int, sample: str, width: int, path: Path) -> pd.DataFrame:
    """A block's rows from `first_line` on, by line number.

    The `sample` row goes first to fix the columns, under a name that cannot pass for a number.
    """
    line, content = block
    if line < first_line:
        *above, content = content.split(b"\n", first_line - line)
        line += len(above)
    table = reading.split_rows(
        f"_{sample.lstrip()}\n".encode() + content,
        sample,
        path,
        usecols=[column for column in (0, 1, 2, _STRAND) if column < width],
        dtype={0: "category", _STRAND: "category"},
        skip_blank_lines=False,
    )
    table.index += line - 1
    table = table.iloc[1:]
    not_data = [name for name in table[0].cat.categories if not reading.is_data(f"{name} ")]
    is_nameless = (table[0] == "") & (table[1] != "")
    reading.reject(is_nameless, table[0], path, "a read needs a chromosome (column 1)")
    return table[~table[0].isin(not_data)]


def _batch(table: pd.DataFrame, genome: Genome, path: Path) -> Batch:
    start, end = coordinates(table, path)
    contigs = tuple(name.strip() for name in table[0].cat.categories)
    codes = table[0].cat.codes.to_numpy()
    known = [genome.find(name) for name in contigs]
    limits = np.array([genome.sizes[name] if name else reading.MAX_POSITION for name in known])
    for row in np.flatnonzero(end > limits[codes])[:1]:
        if name := known[codes[row]]:
            genome.check_position(name, end.iloc[row], path, table.index[row])

    reads = np.empty((len(table), alignments.FIELDS), np.int64)
    reads[:, alignments.CONTIG] = codes
    reads[:, alignments.START], reads[:, alignments.END] = start, end
    reads[:, alignments.FLAG] = _flags(table[_STRAND], path) if _STRAND in table else _FLAGS["."]
    reads[:, alignments.QUALITY] = alignments.UNKNOWN_QUALITY
    reads[:, alignments.INSERT] = end - start
    return Batch(contigs, reads)


def _flags(strands: pd.Series, path: Path) -> np.ndarray:
    by_code = np.array([_FLAGS.get(str(strand).strip(), -1) for strand in strands.cat.categories])
    flags = by_code[strands.cat.codes]
    reading.reject(flags < 0, strands, path, "the strand (column 6) must be +, - or .")
    return flags
