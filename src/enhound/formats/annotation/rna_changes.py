"""Genes' changes in expression, as DESeq2, edgeR and limma write them."""

import re
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.formats.text import reading
from enhound.formats.text.cells import MISSING, is_numeric, measurements

# Header cells, reduced to their letters and digits. The first that a table has is used.
_HEADERS = {
    "symbol": "symbol genesymbol genename externalgenename hgncsymbol mgisymbol",
    "identifier": "geneid ensemblgeneid ensembl gene genes id",
    "change": "log2foldchange logfc log2fc avglog2fc",
    "fdr": "padj fdr adjpval qvalue pvaladj svalue",
    "pvalue": "pvalue",
}
_ROWS_ABOVE = 20
# Galaxy's DESeq2 writes these columns without a header.
_DESEQ2 = ["geneid", "basemean", "log2foldchange", "lfcse", "stat", "pvalue", "padj"]


def read_rna_changes(path: Path) -> pd.DataFrame:
    """`gene`, `log2_fold_change` and `fdr`, which is missing for a gene that was not tested."""
    table, header = _read(path)
    columns = {role: table[at] for role, at in reading.named_columns(header, _HEADERS).items()}
    if "change" not in columns or not columns.keys() & {"fdr", "pvalue"}:
        raise InputError(
            "it needs the columns log2FoldChange and padj (DESeq2), logFC and FDR (edgeR), or "
            "logFC and adj.P.Val (limma).",
            path,
        )
    found = pd.DataFrame(
        {
            "gene": _genes(table, columns),
            "log2_fold_change": measurements(columns["change"], path, "the log2 fold change"),
            "fdr": _false_discovery_rates(columns, path),
        }
    )
    return found.dropna(subset="log2_fold_change")


def _read(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """The rows as text, and a heading for each of their columns."""
    header: list[str] = []
    rows = dict(reading.lines(path))
    for number, line in reading.head(path, _ROWS_ABOVE):
        names = [re.sub(r"[\W_]", "", cell).casefold() for cell in _cells(line)]
        if "change" in reading.named_columns(names, _HEADERS):
            header, rows = names, {at: row for at, row in rows.items() if at > number}
            break
    if not rows:
        raise InputError("it lists no gene.", path)
    first = next(iter(rows.values()))
    width = len(_cells(first.rstrip("\t ,;")))
    if not header:
        header = _DESEQ2 if width == len(_DESEQ2) else [""] * width
    elif width == len(header) + 1:  # R gives its row names no heading
        header.insert(0, "")
    content, columns = "\n".join(rows.values()).encode(), range(len(header))
    table = reading.split_rows(content, first, path, usecols=columns, dtype=str)
    if len(table) != len(rows):
        raise InputError("its rows do not form a table. Is a quote left open?", path)
    return table.set_axis(pd.Index(rows)).apply(lambda cells: cells.str.strip(' "')), header


def _cells(line: str) -> list[str]:
    return reading.cells_of(line, reading.separator_of(line))


def _genes(table: pd.DataFrame, columns: dict[str, pd.Series]) -> pd.Series:
    """The symbol where there is one, since every annotation has those."""
    first_words = (table[at] for at in table if not is_numeric(table[at]))
    genes = columns["identifier"] if "identifier" in columns else next(first_words, table[0])
    symbols = columns.get("symbol", genes)
    return symbols.mask(symbols.str.casefold().isin(MISSING), genes)


def _false_discovery_rates(columns: dict[str, pd.Series], path: Path) -> pd.Series:
    cells = columns["fdr" if "fdr" in columns else "pvalue"]
    values = measurements(cells, path, "a p-value")
    reading.reject((values < 0) | (values > 1), cells, path, "a p-value must be from 0 to 1")
    if "fdr" not in columns:
        values[values.notna()] = false_discovery_rates(values.dropna().to_numpy())
    return values
