"""Text files, plain, gzipped or zipped, with line numbers kept for messages."""

import csv
import io
import itertools
import re
import tempfile
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self, cast

import numpy as np
import pandas as pd
from isal import igzip, isal_zlib

from enhound.base.errors import InputError
from enhound.formats.deflate import BGZF_END
from enhound.formats.text.bigbed import BIGBED_START, open_bigbed
from enhound.formats.text.zipped import ZIP_START, open_member, sole_member

MAX_LINE = 1 << 20
MAX_TABLE = 1 << 30  # bytes of text in a file that is read whole
MAX_TABLE_LINES = 30_000_000
MAX_HEAD = 1 << 26  # bytes of text in the first rows of a file, or held before it is known to fit
MAX_SKIPPED = 2_000_000  # lines without data in a row; a spreadsheet can end in a million
MAX_POSITION = (1 << 31) - 1
INFLATE_ERRORS = cast(tuple[type[Exception], ...], (EOFError, igzip.BadGzipFile, isal_zlib.error))
_NOT_DATA = ("#", '"#', '"track ', "track ", "track\t", "browser ")
_BLANKS = " \t\n,;"
_DOUBTFUL_STARTS = [ord(start[0]) for start in (*_NOT_DATA, *_BLANKS)]
_BGZF_START = re.compile(rb"\x1f\x8b\x08\x04.{8}BC", re.DOTALL)
SUMMARY = r"(grand )?(totals?|sum|mean|average|median):?"  # the rows that a spreadsheet ends in
SUMMARY_ROW = re.compile(rf'"?{SUMMARY}"?[\t,; ]'.encode(), re.IGNORECASE)
_CHROMOSOME = re.compile(r"(chr)?(\d\d?[A-Z]?|[IVXY]+|MT?)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*(e[-+]?\d+)?|nan?|inf)", re.IGNORECASE)


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """A file's content, inflated and unzipped; a bigBed's as text. Damage is an InputError."""
    with ExitStack() as stack:
        stream: Any = stack.enter_context(open(path, "rb"))
        start = stream.peek(16)
        if _BGZF_START.match(start):
            require_bgzf_end(path)
        if start.startswith(BIGBED_START):
            stream = stack.enter_context(open_bigbed(path))
        if member := start.startswith(ZIP_START) and sole_member(path):
            stream = stack.enter_context(open_member(path, member))
        try:
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = igzip.open(stream)
            if member and b"\0" in stream.peek(64)[:64]:
                raise InputError("only text is read from inside a zip. Unpack it first.", path)
            yield stream
        except INFLATE_ERRORS as error:
            raise InputError(
                f"the gzip data is truncated or damaged ({error}). Copy or make it again.", path
            ) from error


def require_bgzf_end(path: Path) -> None:
    """BGZF cut between two blocks inflates without complaint; only its end marker tells."""
    with open(path, "rb") as file:
        file.seek(max(path.stat().st_size - len(BGZF_END), 0))
        if file.read() != BGZF_END:
            raise InputError("it is truncated (no BGZF end marker). Copy or make it again.", path)


@contextmanager
def _open_text(path: Path, errors: str = "strict") -> Iterator[io.TextIOWrapper]:
    with open_binary(path) as stream:
        if cast(io.BufferedReader, stream).peek(4).startswith(ZIP_START):
            raise InputError(
                "this is a workbook, a zip of several files or a zip cut short, where UTF-8 text "
                "is needed. Unpack the file that is meant, or save the table as CSV or TSV.",
                path,
            )
        try:
            yield io.TextIOWrapper(stream, encoding="utf-8-sig", errors=errors)
        except UnicodeDecodeError as error:
            raise InputError(
                "this is not UTF-8 text, which is needed here. A binary file such as a BAM or "
                "bigWig will not do; save a table as CSV or TSV in UTF-8.",
                path,
            ) from error


def too_long(path: Path, line: int) -> InputError:
    return InputError(f"it is longer than the limit of {MAX_LINE:,} bytes.", path, line)


def require_text(block: str | bytes, path: Path) -> None:
    if "\0" in block if isinstance(block, str) else b"\0" in block:
        raise InputError("it holds binary data, where text was expected.", path)


def require_whole_row(unended: str, above: str, path: Path, line: int) -> None:
    """Plain text has no end marker, but a cut leaves a short last row without a line end."""
    if not (is_data(unended) and is_data(above)):
        return
    separator = separator_of(above)
    if len(re.split(separator, unended.rstrip())) < len(re.split(separator, above.rstrip())):
        raise InputError(
            "the file ends in the middle of a row. Copy it again or, if it is whole, "
            "end its last line.",
            path,
            line,
        )


def read_text(path: Path, max_bytes: int = MAX_TABLE) -> str:
    """A whole file, with any kind of line end turned into a newline."""
    size = line_ends = 0
    # A small gzip can inflate past every limit, so the text waits on disk until it is known to fit.
    with (
        _open_text(path) as stream,
        tempfile.SpooledTemporaryFile(MAX_HEAD, "w+", encoding="utf-8") as held,
    ):
        while block := stream.read(MAX_LINE):
            require_text(block, path)
            if len(block) == MAX_LINE and "\n" not in block:
                raise too_long(path, line_ends + 1)
            size, line_ends = size + len(block), line_ends + block.count("\n")
            if size > max_bytes:
                raise InputError(f"it is larger than the limit of {max_bytes:,} bytes.", path)
            if line_ends > MAX_TABLE_LINES:
                raise InputError(f"it has more than the limit of {MAX_TABLE_LINES:,} lines.", path)
            held.write(block)
        held.seek(0)
        return held.read()


def is_data(line: str) -> bool:
    return bool(line.strip(_BLANKS)) and not line.startswith(_NOT_DATA)


def lines(
    path: Path, *, comments: bool = False, errors: str = "strict"
) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the blank, comment and track lines unless `comments`."""
    last_given = 0
    with _open_text(path, errors) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise too_long(path, number)
            if comments or is_data(line):
                last_given = number
                yield number, line.rstrip("\n")
            else:
                require_few_skipped(number - last_given, path)


def require_few_skipped(count: int, path: Path) -> None:
    if count > MAX_SKIPPED:
        raise InputError(f"more than the limit of {MAX_SKIPPED:,} lines in a row are empty.", path)


def head(path: Path, count: int, *, comments: bool = False) -> list[tuple[int, str]]:
    found, size = [], 0
    for number, line in itertools.islice(lines(path, comments=comments), count):
        if (size := size + len(line)) > MAX_HEAD:
            raise InputError(f"its first rows pass the limit of {MAX_HEAD:,} bytes.", path, number)
        require_text(line, path)
        found.append((number, line))
    return found


def separator_of(line: str) -> str:
    """The pattern that parts a row's cells: a tab unless the row has none."""
    first = line.split(" ")[0].strip('"')
    # A GFF that was saved as CSV has semicolons in its last cell.
    marks = "\t," if first.partition(";")[0].count(",") > 2 else "\t;,"
    return next((mark for mark in marks if mark in first), None) or (
        "\t" if "\t" in line else r"\s+"
    )


def cells_of(line: str, separator: str) -> list[str]:
    """A row's cells, without their quotes and the spaces around them."""
    cells = re.split(separator, line.strip("\t ") if len(separator) > 1 else line)
    if '"' in line and len(line) < csv.field_size_limit():
        mark = separator if len(separator) == 1 else " "
        cells = next(csv.reader([line.rstrip()], delimiter=mark, skipinitialspace=True))
    return [cell.strip(' "') for cell in cells]


def read_columns(
    path: Path, *, rows: int | None = None, as_text: Sequence[int] = ()
) -> pd.DataFrame:
    """A table that needs no header, in numbered columns, indexed by line number.

    The first column and those in `as_text` are text; the others are numbers if they can be.
    A header and a title, known by holding no number, are left out, as are last rows of totals. The
    header's cells are in `attrs["header"]`, also where it is written as a comment.
    """
    data = _all_rows(path) if rows is None else _Rows.numbered(head(path, rows))
    for _ in range(2):
        if len(data.lines) and _is_header(cells_of(data.first, separator_of(data.first))):
            data = _Rows(data.content.partition(b"\n")[2], data.lines[1:])
    end, count = len(data.content), len(data.lines)
    while (last := data.content.rfind(b"\n", 0, end - 1) + 1) and SUMMARY_ROW.match(
        data.content, last
    ):
        end, count = last, count - 1
    data = _Rows(data.content[:end], data.lines[:count])
    table = _parse(data, as_text, path) if len(data.lines) else pd.DataFrame()
    table.attrs["header"] = _header_above(table, data.first, path) if len(data.lines) else []
    return table


class _Rows(NamedTuple):
    content: bytes
    lines: np.ndarray  # each row's number

    @classmethod
    def numbered(cls, rows: list[tuple[int, str]]) -> Self:
        text = "\n".join(row for _, row in rows)
        return cls(text.encode(), np.array([number for number, _ in rows], np.int64))

    @property
    def first(self) -> str:
        return io.BytesIO(self.content).readline().decode().removesuffix("\n")


def _header_above(table: pd.DataFrame, first_row: str, path: Path) -> list[str]:
    """Of the last lines above the rows, the one that comes closest to naming each column."""
    above = itertools.islice(lines(path, comments=True), table.index[0] - 1)
    texts = deque((line.lstrip("# ") for _, line in above if line.strip(" \t,;")), maxlen=5)
    mark = separator_of(first_row)
    rows = (
        cells_of(line, mark if mark in line else separator_of(line)) for line in reversed(texts)
    )
    width = table.shape[1]
    header = min(
        filter(_is_header, rows),
        key=lambda cells: abs(sum(map(bool, cells)) - width) + width * _is_prose(cells),
        default=[],
    )
    # R gives its row numbers no heading.
    if len(header) == width - 1 and table[0].is_unique and table[0].str.isdecimal().all():
        return ["", *header]
    return header


def _is_prose(cells: list[str]) -> bool:
    return not any(re.search("chr|seqname|contig", cell, re.IGNORECASE) for cell in cells)


def header_names(table: pd.DataFrame) -> list[str]:
    """The header of `read_columns` in lower-case letters and digits, less HOMER's command."""
    cells = table.attrs.get("header", [])[: table.shape[1]]
    return [re.sub(r"\(cmd.*|[\W_]", "", cell).casefold() for cell in cells]


def named_columns(header: list[str], spellings: Mapping[str, str]) -> dict[str, int]:
    """Each role's place in the header, by the first of its `spellings` that is there."""
    return {
        role: header.index(name)
        for role, names in spellings.items()
        for name in reversed(names.split())
        if name in header
    }


def _is_header(cells: list[str]) -> bool:
    if {"start", "end"} <= {cell.casefold() for cell in cells}:  # samples may be named by numbers
        return True
    # A row with mistyped numbers is still a row. Only loops' headers begin with "chr1".
    is_row = len(cells) < 6 and _CHROMOSOME.fullmatch(cells[0])
    return len(cells) > 1 and not is_row and not any(map(_NUMBER.fullmatch, cells[1:]))


def _all_rows(path: Path) -> _Rows:
    """The lines that hold data. For nearly all, the first byte settles that."""
    content = read_text(path).encode() + b"\n"
    codes = np.frombuffer(content, np.uint8)
    bounds = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)

    def line(place: int) -> str:
        return content[bounds[place] : bounds[place + 1] - 1].decode()

    if (count := len(bounds) - 1) > 1:
        require_whole_row(line(count - 1), line(count - 2), path, count)
    kept = ~np.isin(codes[bounds[:-1]], _DOUBTFUL_STARTS)
    kept[~kept] = [is_data(line(place)) for place in np.flatnonzero(~kept).tolist()]
    return _Rows(codes[np.repeat(kept, np.diff(bounds))].tobytes(), np.flatnonzero(kept) + 1)


def _parse(data: _Rows, as_text: Sequence[int], path: Path) -> pd.DataFrame:
    first = data.first
    table = split_rows(
        data.content,
        first,
        path,
        usecols=range(len(cells_of(first.strip(), separator_of(first)))),
        dtype=dict.fromkeys([0, *as_text], object),
    )
    if len(table) != len(data.lines):
        raise InputError("its rows do not form a table. Is a quote left open?", path)
    table.index = pd.Index(data.lines)
    table[0] = table[0].astype("category").map(str.strip).astype("category")
    return table


def split_rows(content: bytes, sample: str, path: Path, **options: Any) -> pd.DataFrame:
    """Rows that are separated and quoted like the `sample` row. No cell is taken for missing."""
    separator = separator_of(sample)
    # Between tabs a quote is mostly a part of a name, unless the first row shows otherwise.
    is_quoted = separator in ",;" or re.search(r'(^|\s)"[^"]*"(\s|$)', sample)
    try:
        table: pd.DataFrame = pd.read_csv(
            io.BytesIO(content),
            sep=separator,
            header=None,
            na_filter=False,
            skipinitialspace=True,
            low_memory=False,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
            **options,
        )
    except (ValueError, OverflowError) as error:
        raise InputError(f"its rows do not form a table ({str(error).strip()}).", path) from error
    return table


def numbers(column: pd.Series, path: Path, what: str) -> pd.Series:
    """A column indexed by line number as finite numbers, or an error that shows the first not."""
    values = pd.to_numeric(column, errors="coerce")
    reject(~np.isfinite(values.astype(float)), column, path, f"{what} must be a number")
    return values


def positions(column: pd.Series, path: Path, what: str) -> pd.Series:
    """A column indexed by line number as coordinates."""
    values = numbers(column, path, what)
    wrong = (values < 0) | (values > MAX_POSITION) | (values != values.round())
    reject(wrong, column, path, f"{what} must be a whole number from 0 to {MAX_POSITION}")
    return values.astype(np.int64)


def reject(wrong: "pd.Series | np.ndarray", column: pd.Series, path: Path, rule: str) -> None:
    """Stop at the first cell of a column, indexed by line number, that breaks a rule."""
    if wrong.any():
        first = int(np.argmax(wrong))
        shown = str(column.iloc[first])[:60]
        raise InputError(f'{rule}, but it is "{shown}".', path, int(column.index[first]))
