"""Chromatin loops as BEDPE, or as a loop caller's table."""

import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.formats.text.cells import measurements
from enhound.formats.text.reading import (
    header_names,
    named_columns,
    positions,
    read_columns,
    reject,
)
from enhound.genome.chromosomes import Genome

log = logging.getLogger(__name__)
LONGEST_FRAGMENT = 1_000
MAX_FDR = 0.05
_ENOUGH_TO_JUDGE = 100
_UNKNOWN = (".", "-1")
# HiCCUPS lists only the loops that passed its own four FDRs, so those are not among these.
_TESTS = {
    "verdict": "significant issignificant",
    "q": "qvaluebias qvalue qval q fdr padj padjust adjpvalue adjustedpvalue",
    "p": "pvaluebias pvalue pval",
}


def read_loops(
    path: Path, genome: Genome | None = None, *, rows: int | None = None
) -> pd.DataFrame:
    """One row for each anchor: chrom, start, end, `loop` (its line) and `side` (0 or 1).

    An anchor whose place is unknown is left out, and its partner kept. Of a table of
    tested pairs, only the significant rows are loops.
    """
    table = read_columns(path, rows=rows)
    header = header_names(table)
    tests = {role: table[place] for role, place in named_columns(header, _TESTS).items()}
    table = _as_bedpe(table, header, path)
    if table.empty:
        table = pd.DataFrame(columns=range(6))
    elif table.shape[1] < 6 or table[5].isin(["+", "-", "."]).all():
        raise InputError(
            "loops need two anchors on a row, as in BEDPE or a HiCCUPS list: "
            "chrom1, start1, end1, chrom2, start2, end2.",
            path,
            table.index[0],
        )
    left, right = (_anchors(table, side, path) for side in (0, 1))
    _reject_read_pairs(left, right, path)
    anchors = pd.concat([left, right]).astype({"chrom": "category"})
    is_pair = table[3] != ""  # unlike a spreadsheet's row of totals
    tests = {role: column[is_pair] for role, column in tests.items()}
    if (kept := _significant(tests, path)) is not None:
        anchors = anchors[anchors["loop"].isin(kept.index[kept])]
        if rows is None:
            level = logging.INFO if kept.any() else logging.WARNING
            log.log(level, "%s: %s", path, f"{kept.sum():,} of {len(kept):,} rows are significant")
    return (anchors if genome is None else genome.place(anchors, path)).reset_index(drop=True)


def _as_bedpe(table: pd.DataFrame, header: list[str], path: Path) -> pd.DataFrame:
    """The two anchors in columns 0 to 5, wherever the header has them."""
    chroms = [
        at for at, name in enumerate(header) if re.search("chr(?!omstart|omend)|seqnames", name)
    ]
    if len(chroms) < 2 or chroms[1] + 1 >= len(header):
        return table
    if "mid" in header[chroms[0] + 1]:  # Fit-Hi-C gives the middles of bins
        middles = [_places(table[at + 1], path, "an anchor's middle") for at in chroms[:2]]
        half = np.gcd.reduce(np.concatenate(middles))
        anchors = [(table[at], m - half, m + half) for at, m in zip(chroms, middles, strict=False)]
    elif chroms[1] + 2 < len(header):
        anchors = [(table[at], table[at + 1], table[at + 2]) for at in chroms[:2]]
        if "seqnames" in header[chroms[0]]:  # Bioconductor counts from 1
            anchors = [(c, _places(s, path, "an anchor's start") - 1, e) for c, s, e in anchors]
    else:
        return table
    return pd.DataFrame(dict(enumerate([*anchors[0], *anchors[1]])))


def _significant(tests: dict[str, pd.Series], path: Path) -> pd.Series | None:
    """By the table's own verdict, or else its FDR, or else the FDR of its p-values."""
    for role, column in tests.items():
        is_numeric = pd.api.types.is_numeric_dtype(column)
        values = (
            column.astype(float) if is_numeric else measurements(column, path, "the significance")
        )
        if not (values >= 0).any():  # left blank
            continue
        if role == "verdict":
            return values > 0
        if values.max() > 1:  # as -log10
            values = 10 ** -values.clip(lower=0)
        if role == "p":
            values[values.notna()] = false_discovery_rates(np.array(values.dropna(), float))
        return values <= MAX_FDR
    return None


def _anchors(table: pd.DataFrame, side: int, path: Path) -> pd.DataFrame:
    first = 3 * side
    chrom = table[first].astype(str).str.strip()
    known = table[~chrom.isin(_UNKNOWN) & ~table[first + 1].isin([-1, *_UNKNOWN])]
    start = _places(known[first + 1], path, f"an anchor's start (column {first + 2})")
    end = _places(known[first + 2], path, f"an anchor's end (column {first + 3})")
    reject(end < start, end, path, "an anchor's end must not be before its start")
    columns = {"chrom": chrom[known.index], "start": start, "end": end.clip(lower=start + 1)}
    return pd.DataFrame(columns).assign(loop=known.index, side=side)


def _places(column: pd.Series, path: Path, what: str) -> pd.Series:
    """Positions, unless a spreadsheet wrote ten thousand as 10.000, which reads as ten."""
    values = positions(column, path, what)
    if 0 < values.max() < 1000 and column.astype(str).str.contains(".", regex=False).any():
        raise InputError(
            f"{what} seems to have a dot between its thousands, as in 10.000. "
            "Save the positions as plain digits.",
            path,
            column.index[int(values.argmax())],
        )
    return values


def _reject_read_pairs(left: pd.DataFrame, right: pd.DataFrame, path: Path) -> None:
    pairs = left.merge(right, on=["loop", "chrom"])
    close = int(((pairs["start_x"] - pairs["start_y"]).abs() < LONGEST_FRAGMENT).sum())
    if len(left) >= _ENOUGH_TO_JUDGE and 2 * close > len(left):
        raise InputError(
            f"in {close:,} of {len(left):,} rows the two ends are within {LONGEST_FRAGMENT:,} bp, "
            "so these are read pairs. Give the loops that a loop caller found.",
            path,
        )
