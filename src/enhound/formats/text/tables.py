"""Tables with a header, as people and spreadsheets save them."""

import csv
import io
import itertools
import operator
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.base.errors import InputError, near_miss
from enhound.formats.text.fast_rows import chunks
from enhound.formats.text.output import atomic
from enhound.formats.text.reading import MAX_TABLE, lines, read_text

_SEPARATORS = "\t,;"
_ROWS_ABOVE_HEADER = 50
_FLOAT = "%.6g"
# What a spreadsheet would run as a formula. A strand or a signed number is not one.
_FORMULA = re.compile(r"[=@]|[-+](?![\d.]*$)")

Rows = Iterator[tuple[int, list[str]]]


class Header(NamedTuple):
    line: int
    separator: str
    cells: list[str]


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    max_bytes: int = MAX_TABLE,
    max_rows: int | None = None,
    comments: bool = False,
    row_names: bool = False,
) -> pd.DataFrame:
    """Every column as text, indexed by line number.

    The header is the first row that names all the `required` columns, in any letter case or by
    an alias. They and the `optional` ones get the spelling asked for; absent ones are empty.
    Rows that start with "#" are left out unless `comments`. With `row_names`, the rows may start
    with a cell that the header lacks, as R writes them.
    """
    text = read_text(path, max_bytes)
    header = _likeliest_header(text, _SEPARATORS + " ", required, aliases or {}, path)
    if header is None:
        raise InputError(f"it is empty; it needs the columns {', '.join(required)}.", path)
    if row_names and _lacks_first_cell(text, header, path):
        header = header._replace(cells=["", *header.cells])
    names = _named(header.cells, [*required, *optional], aliases or {})
    _check_header(names, required, optional, path, header.line)
    body = None if max_rows else _regular_body(text, header)
    if body is None:
        body = _any_body(text, header, path, max_rows, comments)
    table = body.set_axis(pd.Index(names), axis="columns")
    table = table.loc[:, table.columns != ""]
    return table.assign(**{name: "" for name in optional if name not in names})


def _lacks_first_cell(text: str, header: Header, path: Path) -> bool:
    rows = itertools.islice(
        _rows(io.StringIO(text), header.separator, path), 2 * _ROWS_ABOVE_HEADER
    )
    shapes = {(len(cells), bool(cells[-1].strip())) for line, cells in rows if line > header.line}
    return shapes == {(len(header.cells) + 1, True)}


def _regular_body(text: str, header: Header) -> pd.DataFrame | None:
    """Split all at once, if it is as our own tables are: every line a whole row, and no quotes."""
    rows, width = text.removesuffix("\n").split("\n")[header.line :], len(header.cells)
    tabs = set(map(operator.methodcaller("count", "\t"), rows))
    if header.separator != "\t" or '"' in text or tabs != {width - 1}:
        return None
    cells = np.array(list(map(str.strip, "\t".join(rows).split("\t"))), object).reshape(-1, width)
    if any(first[:1] in ("", "#") for first in set(cells[:, 0])):
        return None
    return pd.DataFrame(cells, np.arange(len(rows)) + header.line + 1, dtype=str)


def _any_body(
    text: str, header: Header, path: Path, max_rows: int | None, comments: bool
) -> pd.DataFrame:
    body: dict[int, list[str]] = {}
    width = len(header.cells)
    for line, cells in _body(
        _rows(io.StringIO(text), header.separator, path), header, path, comments=comments
    ):
        if len(body) == max_rows:
            raise InputError(f"it has more than the limit of {max_rows:,} rows.", path)
        body[line] = [cell.strip() for cell in cells] + [""] * (width - len(cells))
    return pd.DataFrame(list(body.values()), list(body), range(width), dtype=str)


def find_header(path: Path, *required: str, spaces: bool = False) -> Header | None:
    """The row that names these columns, if the file is such a table. Only its head is read."""
    text = "\n".join(itertools.islice(_lines(path), _ROWS_ABOVE_HEADER))
    # If spaces part columns, any title that holds the names passes for a header.
    header = _likeliest_header(text, _SEPARATORS + (" " if spaces else ""), required, {}, path)
    return header if header and {*required} <= {*_named(header.cells, required, {})} else None


def pick_columns(
    path: Path,
    header: Header,
    required: Sequence[str],
    optional: Sequence[str],
    rows: int | None = None,
) -> pd.DataFrame:
    """Only these columns, of a published table that is too large to hold whole."""
    blank = dict.fromkeys((*required, *optional), "")
    names = _named(header.cells, list(blank), {})
    _check_header(list(dict.fromkeys(names)), required, (), path, header.line)
    places = {name: names.index(name) for name in blank if name in names}
    pick = operator.itemgetter(*places.values())
    # Study titles hold stray quotes, so quotes count only where a spreadsheet needs them.
    every = _rows(_lines(path), header.separator, path, quotes=header.separator != "\t")
    body = itertools.islice(_body(every, header, path, max(places.values()) + 1), rows)
    picked = {line: pick(cells) for line, cells in body}
    columns = zip(places, zip(*picked.values(), strict=True), strict=False)
    cleaned = {name: [cell.strip(' "') for cell in cells] for name, cells in columns}
    return pd.DataFrame(blank | cleaned, np.fromiter(picked, np.int64), dtype=object)


def _lines(path: Path) -> Iterator[str]:
    # The GWAS Catalog has been published with Latin-1 bytes in its study titles.
    return map(operator.itemgetter(1), lines(path, comments=True, errors="replace"))


def _likeliest_header(
    text: str, separators: str, required: Sequence[str], aliases: Mapping[str, str], path: Path
) -> Header | None:
    def merit(row: Header) -> tuple[int, int, bool]:
        found = {*required} & {*_named(row.cells, required, aliases)}
        return len(found), -row.line, len(row.cells) > 1

    candidates = (
        Header(line, mark, [cell.strip() for cell in cells])
        for mark in separators
        for line, cells in itertools.islice(
            _rows(io.StringIO(text), mark, path), _ROWS_ABOVE_HEADER
        )
    )
    return max(candidates, key=merit, default=None)


def _named(cells: list[str], wanted: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    names = {_spelling(name): name for name in wanted}
    names |= {_spelling(alias): name for alias, name in aliases.items()}
    return [names.get(_spelling(cell), cell) for cell in cells]


def _spelling(name: str) -> str:
    return re.sub(r"[\s_#-]", "", name).casefold()


def _rows(text: Iterable[str], separator: str, path: Path, *, quotes: bool = True) -> Rows:
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    unquoted = enumerate(map(str.split, text, itertools.repeat(separator)), 1)
    try:
        for line, cells in ((reader.line_num, row) for row in reader) if quotes else unquoted:
            if cells and (cells[0].strip() or any(map(str.strip, cells))):
                yield line, cells
    except csv.Error as error:
        raise InputError(f"{error}. Is a quote left open?", path, reader.line_num) from error


def _body(
    rows: Rows, header: Header, path: Path, min_cells: int = 0, comments: bool = False
) -> Rows:
    above, width = header.line, len(header.cells)
    for line, cells in rows:
        if line > above and cells[0].startswith("#"):
            yield from [(line, cells[:width])] * comments
        elif line > above:
            if not min_cells <= len(cells) <= width:
                problem = f"it has {len(cells)} cells but the header has {width}."
                if len(cells) < min_cells:
                    raise InputError(f"{problem} Is the file cut short or damaged?", path, line)
                if any(map(str.strip, cells[width:])):
                    advice = "Put quotes around a cell that holds the separator."
                    raise InputError(f"{problem} {advice}", path, line)
                del cells[width:]
            yield line, cells


def _check_header(
    header: list[str], required: Sequence[str], optional: Sequence[str], path: Path, line: int
) -> None:
    others = [cell for cell in header if cell and cell not in (*required, *optional)]
    for name in (*required, *optional):
        if name in header:
            continue
        # A misspelt optional column would be ignored, and change the result without a word.
        slip = near_miss(name, others, 0.7 if name in required else 0.8)
        if slip:
            raise InputError(f'there is a column "{slip}". Did you mean "{name}"?', path, line)
        if name in required:
            raise InputError(
                f'there is no column "{name}". The header must name {", ".join(required)}.',
                path,
                line,
            )
    named = pd.Index([cell for cell in header if cell])
    if named.has_duplicates:
        raise InputError(f'there are two columns "{named[named.duplicated()][0]}".', path, line)


def write_table(table: pd.DataFrame, path: Path, *, header: bool = True) -> None:
    """Tab-separated, with NA for missing values. Text stays as it is, for programs to read."""
    with atomic(path) as scratch, open(scratch, "w", encoding="utf-8", newline="") as file:
        file.write(_quoted_rows(table.iloc[:0], header=header))
        for rows in chunks(len(table)):
            file.write(_plain_rows(table.iloc[rows]) or _quoted_rows(table.iloc[rows]))


def _quoted_rows(table: pd.DataFrame, *, header: bool = False) -> str:
    return table.to_csv(sep="\t", index=False, header=header, na_rep="NA", float_format=_FLOAT)


def _plain_rows(table: pd.DataFrame) -> str:
    """The same several times faster, or nothing if a cell might need quotes."""
    columns = (_cells(column) for _, column in table.items())
    text = "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n"
    has_no_more = text.count("\t") + text.count("\n") == table.size
    return text if has_no_more and table.shape[1] > 1 and not ('"' in text or "\r" in text) else ""


def _cells(column: pd.Series) -> list[str]:
    """A number or a category is spelled once, however often it comes."""
    if column.dtype.kind == "f":
        floats = column.to_numpy(float, na_value=np.nan)
        codes, bits = pd.factorize(floats.view(np.int64))  # by their bits, 0 and -0 stay apart
        codes[np.isnan(floats)] = -1
        spelled = [_FLOAT % value for value in bits.view(float).tolist()]
    elif isinstance(column.dtype, pd.CategoricalDtype):
        codes, categories = pd.factorize(column)
        spelled = _cells(pd.Series(np.asarray(categories)))
    elif column.dtype.kind in "iub":
        codes, numbers = pd.factorize(column)
        spelled = list(map(str, numbers.tolist()))
    else:
        cells = column.to_numpy(object, na_value="NA").tolist()
        return cells if isinstance(column.dtype, pd.StringDtype) else list(map(str, cells))
    return np.array([*spelled, "NA"], object)[codes].tolist()


def write_spreadsheet(table: pd.DataFrame, path: Path) -> None:
    """A table that no step reads, with an apostrophe before what a spreadsheet would run."""
    safe = table.copy(deep=False)
    for name in table.columns:
        if not pd.api.types.is_numeric_dtype(table[name]):
            safe[name] = _as_text(table[name])
    write_table(safe.set_axis(pd.Index(_as_text(table.columns.to_series())), axis="columns"), path)


def as_written(cells: pd.Series) -> pd.Series:
    """A spreadsheet's column without the apostrophes that guard it."""
    guarded = [c for c in cells.unique() if isinstance(c, str) and c[:1] == "'"]
    plain = {cell: cell[1:] for cell in guarded if _FORMULA.match(cell, 1)}
    return cells.replace(plain) if plain else cells


def _as_text(cells: pd.Series) -> pd.Series:
    risky = [cell for cell in cells.unique() if isinstance(cell, str) and _FORMULA.match(cell)]
    return cells.astype(object).replace({cell: f"'{cell}" for cell in risky}) if risky else cells
