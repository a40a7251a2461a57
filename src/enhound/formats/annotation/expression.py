"""Gene expression: a table with a gene column and one or more columns of levels."""

from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.formats.text.cells import is_numeric, measurements
from enhound.formats.text.reading import head, read_columns
from enhound.formats.text.tables import find_header, read_table

_GENE_COLUMNS = ("gene_id", "gene", "gene_name", "gene_symbol", "symbol", "name")
_UNITS = ("tpm", "fpkm", "rpkm")


def read_expression(path: Path, column: str | None = None) -> pd.Series:
    """Levels by gene, from `column`, else from TPM or FPKM, else from the only numeric column."""
    return levels_in(read_expression_table(path), path, column)


def read_expression_table(path: Path) -> pd.DataFrame:
    """Text, with the genes in the first column. Two columns need no header."""
    gene = next((name for name in _GENE_COLUMNS if find_header(path, name)), None)
    first = [line.split() for _, line in head(path, 1)]
    if not gene and first and len(first[0]) == 2 and is_numeric(pd.Series(first[0][1:])):
        return read_columns(path).astype(str).iloc[:, :2].set_axis(["gene", "level"], axis=1)
    # R and pandas leave the heading of their row names empty.
    aliases = {} if gene else {"": "gene_id"}
    gene = gene or "gene_id"
    table = read_table(path, [gene], aliases=aliases)
    if table.empty:
        raise InputError("it lists no gene.", path)
    return table[[gene, *table.columns.drop(gene)]]


def levels_in(table: pd.DataFrame, path: Path, column: str | None = None) -> pd.Series:
    gene = table.columns[0]
    levels = table.drop(columns=gene)
    column = column or _obvious_column(levels, path)
    if column not in levels:
        raise InputError(
            f'there is no column "{column}".{suggestion(column, levels.columns)}', path
        )
    measured = measurements(table[column], path, column).dropna()
    genes = table.loc[measured.index, gene]
    return measured.set_axis(pd.Index(genes))[(genes != "").to_numpy()]


def _obvious_column(levels: pd.DataFrame, path: Path) -> str:
    for unit in _UNITS:
        for name in levels.columns:
            if name.casefold() == unit:
                return name
    numeric = [name for name in levels.columns if is_numeric(levels[name])]
    if len(numeric) != 1:
        choices = ", ".join(levels.columns[:8])
        raise InputError(f"choose the levels with --expression-column ({choices}).", path)
    return numeric[0]
