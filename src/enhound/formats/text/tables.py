"""Tables with a header, as people and spreadsheets save them."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, near_miss
from enhound.formats.text.output import atomic
from enhound.formats.text.reading import MAX_TABLE, read_text

_SEPARATORS = "\t,; "
_ROWS_ABOVE_HEADER = 20
# What a spreadsheet would run as a formula. A strand or a signed number is not one.
_FORMULA = re.compile(r"[=@]|[-+](?![\d.]*$)")


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    quotes: bool = True,
    max_bytes: int = MAX_TABLE,
    max_rows: int | None = None,
) -> pd.DataFrame:
    """Every column as text, indexed by line number.

    The header is the first row that names all the `required` columns, in any letter case or by
    an alias. They and the `optional` ones get the spelling asked for; absent ones are empty.
    """
    text = read_text(path, max_bytes)
    names = {_spelling(name): name for name in (*required, *optional)}
    names |= {_spelling(alias): name for alias, name in (aliases or {}).items()}

    def rows(separator: str) -> Iterator[tuple[int, list[str]]]:
        return _rows(text, separator, quotes, path)

    def named(cells: list[str]) -> list[str]:
        return [names.get(_spelling(cell), cell) for cell in cells]

    candidates = [
        (separator, line, named(cells))
        for separator in _SEPARATORS
        for line, cells in itertools.islice(rows(separator), _ROWS_ABOVE_HEADER)
    ]
    if not candidates:
        raise InputError(f"it is empty; it needs the columns {', '.join(required)}.", path)
    separator, header_line, header = max(
        candidates, key=lambda row: (len(set(required) & set(row[2])), -row[1], len(row[2]) > 1)
    )
    _check_header(header, required, optional, path, header_line)
    body: dict[int, list[str]] = {}
    for line, cells in rows(separator):
        if line > header_line and not cells[0].startswith("#"):
            if len(body) == max_rows:
                raise InputError(f"it has more than the limit of {max_rows:,} rows.", path)
            body[line] = _fit(cells, len(header), path, line)
    table = pd.DataFrame(list(body.values()), index=list(body), columns=header, dtype=str)
    table = table.loc[:, table.columns != ""]
    return table.assign(**{name: "" for name in optional if name not in header})


def _spelling(name: str) -> str:
    return re.sub(r"[\s_#-]", "", name).casefold()


def _rows(text: str, separator: str, quotes: bool, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise InputError(f"{error}. Is a quote left open?", path, reader.line_num) from error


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


def _fit(cells: list[str], width: int, path: Path, line: int) -> list[str]:
    if any(cells[width:]):
        raise InputError(
            f"it has {len(cells)} cells but the header has {width}. "
            "Put quotes around a cell that holds the separator.",
            path,
            line,
        )
    return cells[:width] + [""] * (width - len(cells))


def write_table(table: pd.DataFrame, path: Path, *, header: bool = True) -> None:
    """Tab-separated, with NA for missing values and no cell that a spreadsheet would run."""
    safe = table.copy(deep=False)
    for name in table.columns:
        if not pd.api.types.is_numeric_dtype(table[name]):
            safe[name] = _as_text(table[name])
    safe.columns = pd.Index(_as_text(table.columns.to_series()))
    with atomic(path) as scratch:
        safe.to_csv(scratch, sep="\t", index=False, header=header, na_rep="NA", float_format="%.6g")


def _as_text(cells: pd.Series) -> pd.Series:
    risky = [cell for cell in cells.unique() if isinstance(cell, str) and _FORMULA.match(cell)]
    return cells.astype(object).replace({cell: f"'{cell}" for cell in risky}) if risky else cells
