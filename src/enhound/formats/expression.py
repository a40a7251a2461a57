"""Gene expression: a table with a gene column and one or more columns of levels."""

from pathlib import Path

import pandas as pd

from enhound.errors import InputError, suggestion
from enhound.formats.large_tables import find_header
from enhound.formats.tables import read_table
from enhound.formats.text import numbers

_GENE_COLUMNS = ("gene_id", "gene", "gene_name", "name")
_UNITS = ("tpm", "fpkm", "rpkm")
_MISSING = ("", "NA", "NaN")


def read_expression(path: Path, column: str | None = None) -> pd.Series:
    """Levels by gene, from `column`, else from TPM or FPKM, else from the only numeric column."""
    gene = next((name for name in _GENE_COLUMNS if find_header(path, name)), "gene_id")
    table = read_table(path, [gene])
    if table.empty:
        raise InputError("it lists no gene.", path)
    levels = table.drop(columns=gene)
    column = column or _obvious_column(levels, path)
    if column not in levels:
        raise InputError(
            f'there is no column "{column}".{suggestion(column, levels.columns)}', path
        )
    measured = table[~table[column].isin(_MISSING)]
    return numbers(measured[column], path, column).set_axis(pd.Index(measured[gene]))


def _obvious_column(levels: pd.DataFrame, path: Path) -> str:
    for unit in _UNITS:
        for name in levels.columns:
            if name.casefold() == unit:
                return name
    numeric = [
        n for n in levels.columns if pd.to_numeric(levels[n], errors="coerce").notna().mean() >= 0.5
    ]
    if len(numeric) != 1:
        choices = ", ".join(levels.columns[:8])
        raise InputError(f"choose the levels with --expression-column ({choices}).", path)
    return numeric[0]
