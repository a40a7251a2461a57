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
# Galaxy's DESeq2 writes these columns without a header.
_DESEQ2 = ["geneid", "basemean", "log2foldchange", "lfcse", "stat", "pvalue", "padj"]


def read_rna_changes(path: Path) -> pd.DataFrame:
    """`gene`, `log2_fold_change` and `fdr`, which is missing for a gene that was not tested."""
    table = reading.read_columns(path)
    if table.empty:
        raise InputError("it lists no gene.", path)
    header = [re.sub(r"[\W_]", "", cell).casefold() for cell in table.attrs["header"]]
    if len(header) == table.shape[1] - 1:  # R gives its row names no heading
        header.insert(0, "")
    elif not header and table.shape[1] == len(_DESEQ2):
        header = _DESEQ2
    places = reading.named_columns(header[: table.shape[1]], _HEADERS)
    columns = {role: table[at].astype(str) for role, at in places.items()}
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


def _genes(table: pd.DataFrame, columns: dict[str, pd.Series]) -> pd.Series:
    """The symbol where there is one, since every annotation has those."""
    first_words = (table[at].astype(str) for at in table if not is_numeric(table[at].astype(str)))
    genes = columns["identifier"] if "identifier" in columns else next(first_words, table[0])
    symbols = columns.get("symbol", genes).astype(str)
    return symbols.mask(symbols.str.casefold().isin(MISSING), genes.astype(str)).str.strip(' "')


def _false_discovery_rates(columns: dict[str, pd.Series], path: Path) -> pd.Series:
    cells = columns["fdr" if "fdr" in columns else "pvalue"]
    values = measurements(cells, path, "a p-value")
    reading.reject((values < 0) | (values > 1), cells, path, "a p-value must be from 0 to 1")
    if "fdr" not in columns:
        values[values.notna()] = false_discovery_rates(values.dropna().to_numpy())
    return values
