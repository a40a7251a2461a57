"""Gene expression: a table with a column of genes or transcripts, and one or more of levels."""

import itertools
import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError, suggestion
from enhound.formats.text.cells import MISSING, is_numeric, measurements
from enhound.formats.text.reading import (
    SUMMARY,
    cells_of,
    head,
    lines,
    read_columns,
    reject,
    separator_of,
)
from enhound.formats.text.tables import find_header, read_table

log = logging.getLogger(__name__)
_GENE_COLUMNS = (
    *("gene_id", "gene", "gene_name", "gene_symbol", "symbol", "name"),
    *("ensembl_gene_id", "target_id", "transcript_id", "ensembl_id", "ensembl", "id"),
)
_UNITS = ("tpm", "tpm_unstranded", "fpkm", "rpkm")
_NO_LEVELS = re.compile(r"chr|start|end|\w*length|entrez\w*", re.IGNORECASE)
# STAR's and HTSeq's tallies of the other reads, spike-ins, and a spreadsheet's last row.
_NO_GENE = (
    r"N_(unmapped|multimapping|noFeature|ambiguous)|__\w+|no_feature|ambiguous|too_low_aQual"
    r"|not_aligned|alignment_not_unique|(\w*Spikein_.*|ERCC-\d+|SIRV\d+)|" + SUMMARY
)
_SAMPLE_COLUMN = re.compile(r"(tissue|sample|cell.?(line|type))(.?(id|name))?", re.IGNORECASE)
_HEAD_ROWS = 20
_STRANDED = 0.8  # of the reads lie on one strand
_ENOUGH_GENES = 20
_FEWEST_MATCHED, _FEW_MATCHED = 0.2, 0.5  # of the coding genes


def read_expression(path: Path, column: str | None = None) -> pd.Series:
    """Levels by gene, from `column`, else from TPM or FPKM, else from the only numeric column."""
    return levels_in(read_expression_table(path), path, column)


def read_expression_table(path: Path) -> pd.DataFrame:
    """Text, with the genes in the first column."""
    gene = next((name for name in _GENE_COLUMNS if find_header(path, name)), None)
    table = _with_unnamed_genes(path) if gene is None or _lacks_a_heading(path) else None
    if table is None:
        # R's write.csv and pandas leave the heading of their row names empty.
        table = read_table(path, [gene or "gene_id"], aliases={} if gene else {"": "gene_id"})
        table.insert(0, gene or "gene_id", table.pop(gene or "gene_id"))
    table = table[~table.iloc[:, 0].str.fullmatch(_NO_GENE, case=False)]
    if table.empty:
        raise InputError("it lists no gene.", path)
    for name in filter(_SAMPLE_COLUMN.fullmatch, table.columns[1:]):
        # A gene's rows would be added up.
        if not is_numeric(table[name]) and table[name].nunique() > 1:
            problem = f'its rows are of several samples (column "{name}").'
            raise InputError(f"{problem} Keep one sample's, or give each a column.", path)
    return table


def _first_rows(path: Path) -> list[list[str]]:
    return [cells_of(line.rstrip(), separator_of(line)) for _, line in head(path, _HEAD_ROWS)]


def _lacks_a_heading(path: Path) -> bool:
    """R's write.table gives the column of row names no cell in the header."""
    header, *rows = _first_rows(path) or [[]]
    longer = [row for row in rows if len(row) == len(header) + 1]
    if 2 * len(longer) <= len(rows) or is_numeric(pd.Series(header[-1:])):
        return False
    last = longer[0][-1]  # under a title, it would be a heading
    return is_numeric(pd.Series([last])) or last.casefold() in MISSING


def _with_unnamed_genes(path: Path) -> pd.DataFrame | None:
    """Tables of R's write.table, of STAR, and of genes and a level with no header."""
    first, *others = _first_rows(path) or [[]]
    if any(len(row) == 4 and row[0] == "N_noFeature" for row in others):
        return _star_counts(read_columns(path).astype(str), path)
    if _lacks_a_heading(path):
        rows = dict(itertools.islice(lines(path), 1, None))
        separator = separator_of(next(iter(rows.values())))
        cells = [cells_of(row, separator)[: len(first) + 1] for row in rows.values()]
        table = pd.DataFrame(cells, list(rows), ["", *first], dtype=str).fillna("")
        # Without names of their own, the rows are numbered.
        is_numbered = table[""].str.isdecimal().all() and not is_numeric(table.iloc[:, 1])
        return table.drop(columns="") if is_numbered else table
    numeric = [at for at in range(1, len(first)) if is_numeric(pd.Series(first[at]))]
    if numeric == [len(first) - 1]:
        return read_columns(path).astype(str)[[0, *numeric]].set_axis(["gene", "level"], axis=1)
    if numeric and first[0]:
        raise InputError(
            "it has several columns of numbers, and no header. Add one, with gene_id for the "
            "genes, or give STAR's file whole, with its first four rows.",
            path,
        )
    return None


def _star_counts(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    """STAR counts reads on both strands, then on each. A stranded library has most on one."""
    genes = table[~table[0].str.fullmatch(_NO_GENE)].reindex(columns=range(4), fill_value="0")
    both, *strands = (measurements(genes[at], path, "a count") for at in (1, 2, 3))
    reject(both % 1 > 0, genes[1], path, "a count must be a whole number")
    totals = np.array([each.sum() for each in strands])
    column = 2 + totals.argmax() if totals.max() > _STRANDED * totals.sum() else 1
    return genes[[0, column]].set_axis(["gene", "level"], axis=1)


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
    measured = measured.set_axis(pd.Index(genes))[(genes != "").to_numpy()]
    # A row of totals may go by any name.
    can_tell = (measured > 0).sum() > _ENOUGH_GENES
    has_total = can_tell and np.isclose(2 * measured.iloc[-1], measured.sum(), rtol=1e-4)
    return measured.iloc[:-1] if has_total else measured


def _obvious_column(levels: pd.DataFrame, path: Path) -> str:
    for unit in _UNITS:
        for name in levels.columns:
            if name.casefold() == unit:
                return name
    candidates = (name for name in levels.columns if not _NO_LEVELS.fullmatch(name))
    numeric = [name for name in candidates if is_numeric(levels[name])]
    if len(numeric) != 1:
        choices = ", ".join((numeric or list(levels.columns))[:8])
        raise InputError(f"choose the levels with --expression-column ({choices}).", path)
    return numeric[0]


def by_gene_name(levels: pd.Series, tss: pd.DataFrame | None, path: Path) -> pd.Series:
    """Under the annotation's names. Few matches mean that the two name genes differently."""
    levels = levels.set_axis(pd.Index(gene_names(levels.index, tss)))
    if tss is None:
        return levels
    genes = tss.loc[tss["coding"] | (not tss["coding"].any()), "gene"].drop_duplicates()
    is_matched = genes.isin(levels.index)
    problem = (
        f"it has only {is_matched.sum():,} of the annotation's {len(genes):,} coding genes "
        f"({is_matched.mean():.0%})"
    )
    if is_matched.mean() < _FEWEST_MATCHED:
        unknown = next(iter(levels.index.difference(pd.Index(genes), sort=False)), levels.index[0])
        raise InputError(
            f'{problem}. It names genes like "{unknown}", and the annotation like '
            f'"{genes.iloc[0]}". Give all genes, and the annotation that they were counted with.',
            path,
        )
    if is_matched.mean() < _FEW_MATCHED:
        log.warning("%s: %s. The others' expression is unknown.", path, problem)
    return levels
