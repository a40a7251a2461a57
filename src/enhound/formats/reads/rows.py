"""Reads as rows of text: tagAlign, BED, BEDPE and fragment files."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.bed import coordinates, is_bedgraph
from enhound.formats.bigwig.reader import is_bigwig
from enhound.formats.text import reading
from enhound.formats.text.blocks import Block, blocks
from enhound.formats.text.fields import split_fields
from enhound.genome import alignments
from enhound.genome.alignments import FIRST_MATE, PAIRED, PROPER_PAIR, REVERSE, Batch
from enhound.genome.chromosomes import Genome

Layout = Literal["tagAlign", "bed", "chromap", "fragments", "bedpe"]

_BLOCK = 1 << 22
_HEAD_ROWS = 1000
_STRAND, _PAIR_STRANDS = 5, [8, 9]
_COLUMNS: dict[Layout, list[int]] = {
    "tagAlign": [0, 1, 2, _STRAND],
    "bed": [0, 1, 2, _STRAND],
    "chromap": [0, 1, 2, _STRAND],
    "fragments": [0, 1, 2],
    "bedpe": [0, 1, 2, 3, 4, 5, *_PAIR_STRANDS],
}
_SCORE: dict[Layout, int] = {"bed": 4, "chromap": 4, "bedpe": 7}  # the mapping quality
_WELL_MAPPED = 20
_READ_WIDTHS = 15, 320
_NARROWER_THAN_PEAKS = 60
_MAX_FRAGMENT_WIDTH = 1000
_SHORT_FRAGMENT = 150  # peaks and other regions have a floor on their width, mostly above this
_LONGEST_USUAL_READ = 160
_SPARSE_GAP = 10_000  # few neighbours are farther apart, in any library of a million fragments
_LEAST_OVERLAPPING = 0.03
_BARCODE = r"(.*[^A-Za-z])?[ACGTN]{8,}([^A-Za-z].*)?"
_UNMAPPED = "."
# A row with no strand has no 5' end to extend from, so it stands for a whole fragment.
_WHOLE = PAIRED | PROPER_PAIR | FIRST_MATE | alignments.SECOND_MATE
_FLAGS = {"+": 0, "-": REVERSE, ".": _WHOLE}


def sniff_rows(path: Path) -> Layout | None:
    """The layout, if the first rows look like reads and not like peaks or other regions.

    BED is a judgement. Short rows on both strands are taken for reads, though motif sites look
    the same. Other rows are taken for reads only if they pile up.
    """
    try:
        table, layout = _head(path)
    except InputError:
        return None
    width = (table[2] - table[1]).median()
    is_short = _READ_WIDTHS[0] <= width <= _READ_WIDTHS[1]
    if layout != "bed":
        return layout if is_short or layout != "bedpe" else None  # loops have wider anchors
    if table.shape[1] in (9, 10):
        return None
    if _has_strands(table):
        # Some peak callers put "+" on every row, and some reads are sorted by strand.
        is_stranded = table[_STRAND].nunique() == 2 or width <= _NARROWER_THAN_PEAKS
        return "bed" if is_short and (is_stranded or _piles_up(table)) else None
    if _STRAND in table and not table[_STRAND].isin(_FLAGS).all():
        return None  # such as a table of links, which lists a region once for each gene
    is_fragment = _READ_WIDTHS[0] <= width <= _MAX_FRAGMENT_WIDTH
    return "bed" if is_fragment and _piles_up(table) else None


def first_reads(path: Path) -> pd.DataFrame:
    """Where the first reads start, unless the file is clearly of something else."""
    head, _ = _given_as_reads(path)
    return pd.DataFrame({"chrom": head[0], "start": head[1], "end": head[1] + 1})


def row_batches(path: Path, genome: Genome, threads: int) -> Iterator[Batch]:
    head, layout = _given_as_reads(path)
    columns, first_line = [each for each in _COLUMNS[layout] if each in head], head.attrs["line"]
    if layout != "bedpe" and _STRAND in columns and _are_fragments(head, layout):
        columns.remove(_STRAND)
    sample = dict(reading.head(path, _HEAD_ROWS))[first_line]
    quality = _quality_column(head, layout)
    columns += [quality] if quality else []

    def parse(block: Block) -> Batch:
        table = _table(block, first_line, sample, columns, path)
        if quality:
            table["quality"] = pd.to_numeric(table[quality], errors="coerce")
        if layout == "bedpe":
            return _pair_batch(_mapped_first(table), genome, path)
        return _batch(table, _STRAND, genome, path)

    return ordered_map(parse, blocks(path, _BLOCK), threads)


def _quality_column(head: pd.DataFrame, layout: Layout) -> int | None:
    """The score, if it looks like a mapping quality and not a filler, count or edit distance."""
    column = _SCORE.get(layout)
    if column not in head or (layout == "bed" and not _has_strands(head)):
        return None
    scores = pd.to_numeric(head[column], errors="coerce")
    is_quality = scores.isin(range(alignments.UNKNOWN_QUALITY + 1)).all()
    return column if is_quality and scores.quantile(0.75) >= _WELL_MAPPED else None


def _are_fragments(head: pd.DataFrame, layout: Layout) -> bool:
    """Chromap gives a pair one row, with a strand. Unlike reads, they have no usual length."""
    widths = head[2] - head[1]
    at_usual_length = (widths - widths.mode().max()).abs() <= 2
    # Its own seven columns may also hold fragments that were selected to be short.
    may_be_pairs = layout == "chromap" or widths.quantile(0.95) > _LONGEST_USUAL_READ
    return bool(may_be_pairs and at_usual_length.mean() < 0.2)


def _has_strands(table: pd.DataFrame) -> bool:
    return _STRAND in table and bool(table[_STRAND].isin(["+", "-"]).all())


def _piles_up(table: pd.DataFrame) -> bool:
    """Unlike peaks, reads overlap one another in part, and they are everywhere."""
    gaps = table[1].sort_values().groupby(table[0], observed=True).diff().dropna()
    has_short = (table[2] - table[1]).quantile(0.01) < _SHORT_FRAGMENT
    usual_gap = _SPARSE_GAP if has_short else _MAX_FRAGMENT_WIDTH
    if len(gaps) < _HEAD_ROWS / 2 or gaps.quantile(0.9) >= usual_gap:
        return False
    ordered = table.iloc[np.lexsort((table[1], table[0].cat.codes))]
    overlaps = ordered[1].between(ordered[1].shift(), ordered[2].shift(), inclusive="neither")
    return bool(overlaps.mean() > _LEAST_OVERLAPPING)


def _given_as_reads(path: Path) -> tuple[pd.DataFrame, Layout]:
    head, layout = _head(path)
    if layout == "bed" and head.shape[1] >= 9 and not _has_strands(head):
        raise InputError("these look like peaks, where reads were expected.", path)
    if is_bedgraph(head):
        raise InputError("this is a bedGraph of signal, where reads were expected.", path)
    return head, layout


def _head(path: Path) -> tuple[pd.DataFrame, Layout]:
    """The first rows, with the number of the first line in `attrs`."""
    if is_bigwig(path):
        raise InputError("this is a bigWig, where reads were expected.", path)
    table = reading.read_columns(path, rows=_HEAD_ROWS, as_text=[3])
    if table.empty:
        raise InputError("it holds no reads.", path)
    line = int(table.index[0])
    if table.shape[1] < 3 or pd.to_numeric(table.iloc[0, 1:3], errors="coerce").isna().any():
        raise InputError(
            "reads must be BAM, CRAM, tagAlign, BED, BEDPE or fragments, and this is none of them.",
            path,
            line,
        )
    if (layout := _layout(table)) == "bedpe":
        table = _mapped_first(table)
    table[1], table[2] = coordinates(table, path)
    table.attrs["line"] = line
    return table, layout


def _layout(head: pd.DataFrame) -> Layout:
    if head.shape[1] < 4:
        return "bed"
    names = head[3].astype(str).str.strip()
    if _STRAND in head and (names == head[0].astype(str)).any():
        mates = head[[4, 5]].apply(pd.to_numeric, errors="coerce")
        if mates.notna().all(axis=None):
            return "bedpe"
    if head.shape[1] == 7 and _has_strands(head) and (names == "N").all():
        return "chromap"
    is_stranded = head.shape[1] == 6 and _has_strands(head)
    if is_stranded and names.str.fullmatch("N|[ACGTN]{15,}").all():
        # A read's own bases are about as many as it spans, unlike a cell's barcode.
        spans = pd.to_numeric(head[2], errors="coerce") - pd.to_numeric(head[1], errors="coerce")
        if (names == "N").all() or (spans < 2 * names.str.len()).mean() > 0.5:
            return "tagAlign"
    # Newer Cell Ranger adds a strand to its fragments; a read's name is its own.
    is_cell = names.str.fullmatch("[ACGT]{8,}(-\\d+)?" if _STRAND in head else _BARCODE).all()
    return "fragments" if is_cell and head.shape[1] <= 6 else "bed"


def _table(
    block: Block, first_line: int, sample: str, columns: list[int], path: Path
) -> pd.DataFrame:
    """A block's rows from `first_line` on, by line number."""
    line, content = block
    if line < first_line:
        *above, content = content.split(b"\n", first_line - line)
        line += len(above)
    texts = (0, 3, *_PAIR_STRANDS) if 3 in columns else (0, _STRAND)
    if "\t" in sample and (table := _plain_table(line, content, columns, texts)) is not None:
        return table
    # The sample row goes first to fix the columns, under a name that cannot pass for a number.
    table = reading.split_rows(
        f"_{sample.lstrip()}\n".encode() + content,
        sample,
        path,
        usecols=columns,
        dtype=dict.fromkeys(texts, "category"),
        skip_blank_lines=False,
    )
    table.index += line - 1
    table = table.iloc[1:]
    not_data = [name for name in table[0].cat.categories if not reading.is_data(f"{name} ")]
    is_nameless = (table[0] == "") & (table[1] != "")
    reading.reject(is_nameless, table[0], path, "a read needs a chromosome (column 1)")
    return table[~table[0].isin(not_data)]


def _plain_table(
    line: int, content: bytes, columns: list[int], texts: Collection[int]
) -> pd.DataFrame | None:
    """The same several times faster, if every line is a whole row as a program writes it."""
    if not content.isascii() or b" " in content or b'"' in content:
        return None
    words = set(columns).intersection(texts)
    fields = split_fields(content, set(columns) - words, words, "\t")
    with np.errstate(invalid="ignore"):
        whole = {column: values.astype(np.int64) for column, values in fields.columns.items()}
    if not all(reading.is_data(f"{word} ") for word in fields.words) or any(
        (whole[column] != values).any() for column, values in fields.columns.items()
    ):
        return None
    named = {
        column: pd.Categorical.from_codes(whole[column], pd.Index(fields.words)) for column in words
    }
    return pd.DataFrame(whole | named, pd.RangeIndex(line, line + len(whole[0])), copy=False)


def _mapped_first(pairs: pd.DataFrame) -> pd.DataFrame:
    """BEDPE in which a row's first mate is mapped; rows with no such mate are left out."""
    if (is_unmapped := pairs[0] == _UNMAPPED).any():
        mates = {0: 3, 1: 4, 2: 5} | ({8: 9} if 9 in pairs else {})
        swapped = pairs[is_unmapped].rename(columns=mates | {v: k for k, v in mates.items()})
        pairs = pd.concat([pairs[~is_unmapped], swapped[swapped[0] != _UNMAPPED]]).sort_index()
    return pairs.astype({column: "category" for column in (0, 3, 8) if column in pairs})


def _batch(table: pd.DataFrame, strand: int, genome: Genome, path: Path) -> Batch:
    start, end = coordinates(table, path)
    contigs = tuple(name.strip() for name in table[0].cat.categories)
    codes = table[0].cat.codes.to_numpy()
    known = [genome.find(name) for name in contigs]
    limits = np.array([genome.sizes[name] if name else reading.MAX_POSITION for name in known])
    for row in np.flatnonzero(start >= limits[codes])[:1]:
        if name := known[codes[row]]:
            genome.check_position(name, start.iloc[row] + 1, path, table.index[row])

    reads = np.empty((len(table), alignments.FIELDS), np.int64)
    reads[:, alignments.CONTIG] = codes
    reads[:, alignments.START], reads[:, alignments.END] = start, end
    reads[:, alignments.FLAG] = _flags(table, strand, path) if strand in table else _WHOLE
    unknown = alignments.UNKNOWN_QUALITY
    reads[:, alignments.QUALITY] = (
        table["quality"].fillna(unknown).clip(0, unknown) if "quality" in table else unknown
    )
    reads[:, alignments.INSERT], reads[:, alignments.MATE_START] = end - start, -1
    return Batch(contigs, reads)


def _pair_batch(pairs: pd.DataFrame, genome: Genome, path: Path) -> Batch:
    """Each pair as its first mate, which is a proper pair's if both are on one chromosome."""
    contigs, reads = _batch(pairs, _PAIR_STRANDS[0], genome, path)
    # bedtools gives a lone mate the 0 of its unmapped partner.
    reads[(pairs[3] == _UNMAPPED).to_numpy(), alignments.QUALITY] = alignments.UNKNOWN_QUALITY
    together = (pairs[0].astype(object) == pairs[3].astype(object)).to_numpy()
    start, end = reads[together, alignments.START], reads[together, alignments.END]
    mate_start, mate_end = (
        reading.positions(pairs[column][together], path, f"column {column + 1}").to_numpy()
        for column in (4, 5)
    )
    span = np.maximum(end, mate_end) - np.minimum(start, mate_start)
    is_reverse = reads[together, alignments.FLAG] == REVERSE
    # With one strand for both, the first mate counts for the pair.
    strands = is_reverse * (REVERSE | alignments.MATE_REVERSE)
    reads[together, alignments.FLAG] = _WHOLE | strands
    reads[together, alignments.INSERT] = np.where(start <= mate_start, span, -span)
    reads[together, alignments.MATE_START] = mate_start
    return Batch(contigs, reads)


def _flags(table: pd.DataFrame, column: int, path: Path) -> np.ndarray:
    strands = table[column]
    by_code = np.array([_FLAGS.get(str(strand).strip(), -1) for strand in strands.cat.categories])
    flags = by_code[strands.cat.codes]
    reading.reject(flags < 0, strands, path, f"the strand (column {column + 1}) must be +, - or .")
    return flags
