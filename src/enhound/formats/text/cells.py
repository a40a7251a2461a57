"""A table's cells as people type them: yes and no, missing values, decimal commas."""

from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.text.reading import numbers

_YES_OR_NO = {
    **dict.fromkeys(["1", "1.0", "1,0", "true", "yes", "positive", "active"], "1"),
    **dict.fromkeys(["0", "0.0", "0,0", "false", "no", "negative", "inactive"], "0"),
}
MISSING = ("", "na", "n/a", "#n/a", "nan", ".")


def plain_cells(cells: pd.Series) -> pd.Series:
    """Cells in lower case, with each way to say yes as 1 and no as 0."""
    return cells.str.casefold().map(lambda cell: _YES_OR_NO.get(cell, cell)).astype(str)


def is_numeric(cells: pd.Series) -> bool:
    """Mostly numbers, so that one mistyped cell is reported and does not hide its column."""
    texts = plain_cells(cells)
    given = texts[~texts.isin(MISSING)]
    return bool(given.str.fullmatch(r"[-+]?[\d.,]+(e[-+]?\d+)?").mean() > 0.5)


def measurements(cells: pd.Series, path: Path, what: str) -> pd.Series:
    """Numbers, with NaN where a cell is missing."""
    texts = plain_cells(cells)
    # 0,5 shows that the column's commas are decimal; 1,500 alone could be either.
    if texts.str.fullmatch(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))(e.*)?").any():
        texts = texts.str.replace(",", ".")
    absent = texts.isin([*MISSING, "-inf"])
    return numbers(texts.mask(absent, "0"), path, what).astype(float).mask(absent, np.nan)
