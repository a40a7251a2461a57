"""Headed tables too large to hold whole, of which a few columns are wanted."""

import csv
import itertools
import operator
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.formats.text.reading import is_data, lines

_ROWS_ABOVE_HEADER = 50


def find_header(path: Path, name: str) -> tuple[int, str] | None:
    """The number and text of the line that has this column's name, in any letter case."""
    first = itertools.islice(_lines(path), _ROWS_ABOVE_HEADER)
    column = re.compile(rf"(^|[\t,;])[ \"#]*{name}[ \"]*($|[\t,;])", re.IGNORECASE)
    return next((line for line in first if column.search(line[1])), None)


def pick_columns(
    path: Path,
    header: tuple[int, str],
    required: Sequence[str],
    optional: Sequence[str],
    rows: int | None = None,
) -> pd.DataFrame:
    """Text columns, named in lower case and indexed by line number; absent ones are empty."""
    header_line, header_text = header
    separator = max("\t,;", key=header_text.count)

    def split(text: str) -> list[str]:
        # Study titles hold stray quotes, so quotes count only where a spreadsheet needs them.
        if separator == "\t":
            return text.split("\t")
        return next(csv.reader([text[: csv.field_size_limit()]], delimiter=separator))

    names = [cell.strip(' "#').casefold() for cell in split(header_text)]
    for name in required:
        if name not in names:
            raise InputError(
                f'there is no column "{name}".{suggestion(name, names)}', path, header_line
            )
    present = list(dict.fromkeys(name for name in (*required, *optional) if name in names))
    places = [names.index(name) for name in present]
    pick, last = operator.itemgetter(*places), max(places)
    body = (line for line in _lines(path) if line[0] > header_line and is_data(line[1]))
    line_numbers, picked = [], []
    for number, text in itertools.islice(body, rows):
        cells = split(text)
        if len(cells) <= last or any(cells[len(names) :]):
            problem = f"it has {len(cells)} cells but the header has {len(names)}."
            raise InputError(f"{problem} Is the file cut short or damaged?", path, number)
        picked.append(pick(cells))
        line_numbers.append(number)
    table = pd.DataFrame(
        picked, index=np.array(line_numbers, np.int64), columns=present, dtype=object
    )
    cleaned = {name: [cell.strip(' "') for cell in table[name].tolist()] for name in present}
    return pd.DataFrame(cleaned, index=table.index, dtype=object).reindex(
        columns=list(dict.fromkeys((*required, *optional))), fill_value=""
    )


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    # The GWAS Catalog has been published with Latin-1 bytes in its study titles.
    return lines(path, comments=True, errors="replace")
