"""Genes' changes in expression, as DESeq2, edgeR and limma write them."""

import re
from itertools import islice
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
    "entrez": "entrezid entrez entrezgeneid entrezgene",
    "change": "log2foldchange logfc log2fc avglog2fc",
    "fdr": "padj fdr adjpval qvalue pvaladj svalue",
    "pvalue": "pvalue",
    "contrast": "contrast comparison coefficient coef cluster",
}
_ROWS_ABOVE, _ROWS_TRIED = 20, 1000
_SEPARATORS = "\t", ",", ";", r"\s+"
_REPEATED = 0.05  # of the rows; a spreadsheet's dates and missing symbols repeat fewer
# Galaxy's DESeq2 writes these columns without a header.
_DESEQ2 = ["geneid", "basemean", "log2foldchange", "lfcse", "stat", "pvalue", "padj"]


def read_rna_changes(path: Path) -> pd.DataFrame:
    """`gene`, `identifier`, `log2_fold_change` and `fdr`, which an untested gene lacks.

    `gene` is the symbol where there is one, since every annotation has those.
    """
    table, header = _read(path)
    columns = {role: table[at] for role, at in reading.named_columns(header, _HEADERS).items()}
    if not _is_header(header):
        raise InputError(
            "it needs the columns log2FoldChange and padj (DESeq2), logFC and FDR (edgeR), or "
            "logFC and adj.P.Val (limma).",
            path,
        )
    identifiers = _identifiers(table, columns)
    _require_one_contrast(header, columns, identifiers, path)
    symbols = columns.get("symbol", identifiers)
    found = pd.DataFrame(
        {
            "gene": symbols.mask(symbols.str.casefold().isin(MISSING), identifiers),
            "identifier": identifiers,
            "log2_fold_change": measurements(columns["change"], path, "the log2 fold change"),
            "fdr": _false_discovery_rates(columns, path),
        }
    )
    return found.dropna(subset="log2_fold_change")


def _is_header(names: list[str]) -> bool:
    roles = reading.named_columns(names, _HEADERS).keys()
    return "change" in roles and bool(roles & {"fdr", "pvalue"})


def _header(path: Path) -> tuple[int, list[str]]:
    """Its line and its cells; 0 and none if there is no header."""
    for number, line in reading.head(path, _ROWS_ABOVE):
        for separator in _SEPARATORS:
            cells = reading.cells_of(line, separator)
            if _is_header(names := [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]):
                return number, names
    return 0, []


def _read(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """The rows as text, and a heading for each of their columns."""
    above, header = _header(path)
    rows = {number: row for number, row in reading.lines(path) if number > above}
    if not rows:
        raise InputError("it lists no gene.", path)
    # A row may end in empty cells, so the fullest tells how many columns there are.
    fullest = max(islice(rows.values(), _ROWS_TRIED), key=_width)
    if not header:
        header = _DESEQ2 if _width(fullest) == len(_DESEQ2) else [""] * _width(fullest)
    elif _width(fullest) == len(header) + 1:  # R gives its row names no heading
        header.insert(0, "")
    content, columns = "\n".join(rows.values()).encode(), range(len(header))
    table = reading.split_rows(content, fullest, path, usecols=columns, dtype=str)
    if len(table) != len(rows):
        raise InputError("its rows do not form a table. Is a quote left open?", path)
    return table.set_axis(pd.Index(rows)).apply(lambda cells: cells.str.strip(' "')), header


def _width(row: str) -> int:
    return len(reading.cells_of(row.rstrip("\t ,;"), reading.separator_of(row)))


def _identifiers(table: pd.DataFrame, columns: dict[str, pd.Series]) -> pd.Series:
    first_words = (table[at] for at in table if not is_numeric(table[at]))
    if "identifier" in columns:
        return columns["identifier"]
    return next(first_words, columns.get("entrez", table[0]))


def _require_one_contrast(
    header: list[str], columns: dict[str, pd.Series], genes: pd.Series, path: Path
) -> None:
    """Several may stand side by side, or one under another."""
    contrasts = columns.get("contrast", genes[:0])
    is_stacked = contrasts.nunique() > 1 and genes.duplicated().mean() > _REPEATED
    change = header[reading.named_columns(header, _HEADERS)["change"]]
    if is_stacked or header.count(change) > 1:
        raise InputError("it holds several comparisons. Give a table of just one.", path)


def _false_discovery_rates(columns: dict[str, pd.Series], path: Path) -> pd.Series:
    cells = columns["fdr" if "fdr" in columns else "pvalue"]
    values = measurements(cells, path, "a p-value")
    reading.reject((values < 0) | (values > 1), cells, path, "a p-value must be from 0 to 1")
    if "fdr" not in columns:
        values[values.notna()] = false_discovery_rates(values.dropna().to_numpy())
    return values
