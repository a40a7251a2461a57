"""Reads as rows of text: tagAlign and BED."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.errors import InputError
from enhound.formats import alignments, text
from enhound.formats.alignments import FIRST_MATE, PAIRED, PROPER_PAIR, REVERSE, Batch
from enhound.genome.chromosomes import Genome
from enhound.parallel import ordered_map

_HEAD_ROWS = 1000
_STRAND = 5
_READ_WIDTHS = 15, 320
_MAX_FRAGMENT_WIDTH = 1000
# A row with no strand has no 5' end to extend from, so it stands for a whole fragment.
_FLAGS = {"+": 0, "-": REVERSE, ".": PAIRED | PROPER_PAIR | FIRST_MATE}


def sniff_rows(path: Path) -> str | None:
    """The format, if the first rows look like reads and not like peaks or other regions."""
    try:
        table = _head(path)
    except InputError:
        return None
    widths = table[2] - table[1]
    if _STRAND in table and table[_STRAND].isin(["+", "-"]).all():
        if table.shape[1] == 6 and table[3].astype(str).str.fullmatch("N|[ACGTN]{15,}").all():
            return "tagAlign"
        # Some peak callers put "+" on every row.
        is_stranded = table[_STRAND].nunique() == 2 and table.shape[1] not in (9, 10)
        return (
            "bed" if is_stranded and _READ_WIDTHS[0] <= widths.median() <= _READ_WIDTHS[1] else None
        )
    # Without strands, only this tells fragments from peaks: they overlap, and they are everywhere.
    gaps = table[1].sort_values().groupby(table[0], observed=True).diff().dropna()
    is_dense = len(gaps) >= _HEAD_ROWS / 2 and gaps.quantile(0.9) < _MAX_FRAGMENT_WIDTH
    is_piled = is_dense and gaps.median() < widths.median() * 0.75
    return "bed" if is_piled and _READ_WIDTHS[0] <= widths.median() <= _MAX_FRAGMENT_WIDTH else None


def row_batches(path: Path, genome: Genome, threads: int) -> Iterator[Batch]:
    head = _head(path)
    width, first_line = head.shape[1], int(head.index[0])
    if width >= 9 and not head[_STRAND].isin(["+", "-"]).all():
        raise InputError("these look like peaks or read pairs, where reads were expected.", path)
    sample = dict(text.head(path, _HEAD_ROWS))[first_line]

    def parse(block: tuple[int, str]) -> Batch:
        return _batch(_table(*block, sample, width, path), genome, path)

    return ordered_map(parse, _blocks(path, first_line), threads)


def _head(path: Path) -> pd.DataFrame:
    table = text.read_columns(path, rows=_HEAD_ROWS)
    if table.empty:
        raise InputError("it holds no reads.", path)
    if table.shape[1] < 3 or pd.to_numeric(table.iloc[0, 1:3], errors="coerce").isna().any():
        raise InputError(
            "reads must be BAM, CRAM, tagAlign or BED, and this is none of them.",
            path,
            table.index[0],
        )
    table[1], table[2] = _coordinates(table, path)
    return table


def _coordinates(table: pd.DataFrame, path: Path) -> tuple[pd.Series, pd.Series]:
    start = text.positions(table[1], path, "the start (column 2)")
    end = text.positions(table[2], path, "the end (column 3)")
    text.reject(end < start, table[2], path, "the end must not be before the start")
    return start, end


def _blocks(path: Path, line: int) -> Iterator[tuple[int, str]]:
    """Runs of whole lines from `line` on, each with the number of its first."""
    with text.open_text(path) as stream:
        for _ in range(line - 1):
            stream.readline()
        while block := stream.read(4 * text.MAX_LINE):
            rest = stream.readline(text.MAX_LINE)
            if len(rest) == text.MAX_LINE:
                raise InputError(f"a line is longer than {text.MAX_LINE:,} bytes.", path)
            if "\0" in (block := block + rest):
                raise InputError("it is damaged: there is binary data among the rows.", path)
            yield line, block
            line += block.count("\n")


def _table(line: int, block: str, sample: str, width: int, path: Path) -> pd.DataFrame:
    """A block's rows, by line number.

    The `sample` row goes first to fix the columns, under a name that cannot pass for a number.
    """
    try:
        table = pd.read_csv(
            io.BytesIO(f"_{sample.lstrip()}\n{block}".encode()),
            sep=text.separator_of(sample),
            header=None,
            usecols=[column for column in (0, 1, 2, _STRAND) if column < width],
            dtype={0: "category", _STRAND: "category"},
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            quoting=csv.QUOTE_MINIMAL if sample.startswith('"') else csv.QUOTE_NONE,
        )
    except (ValueError, OverflowError) as error:
        raise InputError(f"its rows do not form a table ({str(error).strip()}).", path) from error
    table.index += line - 1
    table = table.iloc[1:]
    not_data = [name for name in table[0].cat.categories if not text.is_data(f"{name} ")]
    is_nameless = (table[0] == "") & (table[1] != "")
    text.reject(is_nameless, table[0], path, "a read needs a chromosome (column 1)")
    return table[~table[0].isin(not_data)]


def _batch(table: pd.DataFrame, genome: Genome, path: Path) -> Batch:
    start, end = _coordinates(table, path)
    contigs = tuple(name.strip() for name in table[0].cat.categories)
    codes = table[0].cat.codes.to_numpy()
    known = [genome.find(name) for name in contigs]
    limits = np.array([genome.sizes[name] if name else text.MAX_POSITION for name in known])
    end = end.where(end > start, start + 1)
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
    text.reject(flags < 0, strands, path, "the strand (column 6) must be +, - or .")
    return flags
