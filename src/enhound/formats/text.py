"""Text files, plain or gzipped, with line numbers kept for messages."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
import pandas as pd
from isal import igzip, isal_zlib

from enhound.errors import InputError

MAX_LINE = 1 << 20
MAX_TABLE = 1 << 30  # bytes of text in a file that is read whole
MAX_POSITION = (1 << 31) - 1
_NOT_DATA = ("#", "track ", "track\t", "browser ")
_BGZF_START = re.compile(rb"\x1f\x8b\x08\x04.{8}BC", re.DOTALL)
_BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*(e[-+]?\d+)?|nan?|inf)", re.IGNORECASE)


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """A file's content, inflated if it is gzipped. Damage met while reading is an InputError."""
    with open(path, "rb") as raw:
        start = raw.peek(16)
        if _BGZF_START.match(start):
            require_bgzf_end(path)
        try:
            yield cast(BinaryIO, igzip.open(raw)) if start.startswith(b"\x1f\x8b") else raw
        except (EOFError, igzip.BadGzipFile, isal_zlib.error) as error:
            raise InputError(
                f"the gzip data is truncated or damaged ({error}). Copy or make it again.", path
            ) from error


def require_bgzf_end(path: Path) -> None:
    """BGZF cut between two blocks inflates without complaint; only its end marker tells."""
    with open(path, "rb") as file:
        file.seek(max(path.stat().st_size - len(_BGZF_END), 0))
        if file.read() != _BGZF_END:
            raise InputError("it is truncated (no BGZF end marker). Copy or make it again.", path)


@contextmanager
def open_text(path: Path, errors: str = "strict") -> Iterator[io.TextIOWrapper]:
    with open_binary(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding="utf-8-sig", errors=errors)
        except UnicodeDecodeError as error:
            raise InputError(
                "this is not UTF-8 text. If it is a table, save it as CSV or TSV in UTF-8.", path
            ) from error


def read_text(path: Path) -> str:
    """A whole file, with any kind of line end turned into a newline."""
    blocks: list[str] = []
    with open_text(path) as stream:
        while block := stream.read(MAX_LINE):
            if len(block) == MAX_LINE and "\n" not in block:
                raise InputError(f"a line is longer than the limit of {MAX_LINE:,} bytes.", path)
            if len(blocks) * MAX_LINE >= MAX_TABLE:
                raise InputError(f"it is larger than the limit of {MAX_TABLE:,} bytes.", path)
            if "\0" in block:
                raise InputError("this is a binary file, where text was expected.", path)
            blocks.append(block)
    return "".join(blocks)


def is_data(line: str) -> bool:
    return bool(line.strip(" \t\n,;")) and not line.startswith(_NOT_DATA)


def lines(
    path: Path, *, comments: bool = False, errors: str = "strict"
) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the blank, comment and track lines unless `comments`."""
    with open_text(path, errors) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise InputError(
                    f"it is longer than the limit of {MAX_LINE:,} bytes.", path, number
                )
            if comments or is_data(line):
                yield number, line.rstrip("\n")


def head(path: Path, count: int, *, comments: bool = False) -> list[tuple[int, str]]:
    return list(itertools.islice(lines(path, comments=comments), count))


def separator_of(line: str) -> str:
    """The pattern that parts a row's cells: a tab unless the row has none."""
    return next((mark for mark in "\t;," if mark in line.split(" ")[0].strip('"')), None) or (
        "\t" if "\t" in line else r"\s+"
    )


def read_columns(
    path: Path, *, rows: int | None = None, as_text: Sequence[int] = ()
) -> pd.DataFrame:
    """A table that needs no header, in numbered columns, indexed by line number.

    The first column and those in `as_text` are text; the others are numbers if they can be.
    A header and a title, known by holding no number, are left out; the header's cells are in
    `attrs["header"]`.
    """
    numbered = enumerate(read_text(path).split("\n"), 1) if rows is None else head(path, rows)
    data = {number: line for number, line in numbered if is_data(line)}
    header: list[str] = []
    for number in list(itertools.islice(data, 2)):
        cells = [cell.strip(' "') for cell in re.split(separator_of(data[number]), data[number])]
        if any(map(_NUMBER.fullmatch, cells[1:])) or len(cells) < 2:
            break
        header = cells
        del data[number]
    table = _parse(data, as_text, path) if data else pd.DataFrame()
    table.attrs["header"] = header
    return table


def _parse(data: dict[int, str], as_text: Sequence[int], path: Path) -> pd.DataFrame:
    first = next(iter(data.values()))
    separator = separator_of(first)
    width = len(re.split(separator, first.strip()))
    try:
        table = pd.read_csv(
            io.BytesIO("\n".join(data.values()).encode()),
            sep=separator,
            header=None,
            usecols=range(width),
            dtype=dict.fromkeys([0, *as_text], object),
            na_filter=False,
            skipinitialspace=True,
            low_memory=False,
            quoting=csv.QUOTE_MINIMAL if first.startswith('"') else csv.QUOTE_NONE,
        )
        table.index = pd.Index(np.fromiter(data, np.int64, len(data)))
    except (ValueError, OverflowError) as error:
        raise InputError(f"its rows do not form a table ({str(error).strip()}).", path) from error
    table[0] = table[0].astype("category").map(str.strip).astype("category")
    return table


def numbers(column: pd.Series, path: Path, what: str) -> pd.Series:
    """A column indexed by line number as finite numbers, or an error that shows the first not."""
    values = pd.to_numeric(column, errors="coerce")
    reject(~np.isfinite(values.astype(float)), column, path, f"{what} must be a number")
    return values


def positions(column: pd.Series, path: Path, what: str) -> pd.Series:
    """A column indexed by line number as coordinates."""
    values = numbers(column, path, what)
    wrong = (values < 0) | (values > MAX_POSITION) | (values % 1 != 0)
    reject(wrong, column, path, f"{what} must be a whole number from 0 to {MAX_POSITION}")
    return values.astype(np.int64)


def reject(wrong: "pd.Series | np.ndarray", column: pd.Series, path: Path, rule: str) -> None:
    """Stop at the first cell of a column, indexed by line number, that breaks a rule."""
    if wrong.any():
        first = int(np.argmax(wrong))
        shown = str(column.iloc[first])[:60]
        raise InputError(f'{rule}, but it is "{shown}".', path, int(column.index[first]))
