"""Chromatin loops as BEDPE or a HiCCUPS list, which share their first six columns."""

from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.text.reading import positions, read_columns, reject
from enhound.genome.chromosomes import Genome

LONGEST_FRAGMENT = 1_000
_ENOUGH_TO_JUDGE = 100
_UNKNOWN = (".", "-1")


def read_loops(
    path: Path, genome: Genome | None = None, *, rows: int | None = None
) -> pd.DataFrame:
    """One row for each anchor: chrom, start, end, `loop` (its line) and `side` (0 or 1).

    An anchor whose place is unknown is left out, and its partner kept.
    """
    table = read_columns(path, rows=rows)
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
    return (anchors if genome is None else genome.place(anchors, path)).reset_index(drop=True)


def _anchors(table: pd.DataFrame, side: int, path: Path) -> pd.DataFrame:
    first = 3 * side
    chrom = table[first].astype(str).str.strip()
    known = table[~chrom.isin(_UNKNOWN) & ~table[first + 1].isin([-1, *_UNKNOWN])]
    start = positions(known[first + 1], path, f"an anchor's start (column {first + 2})")
    end = positions(known[first + 2], path, f"an anchor's end (column {first + 3})")
    reject(end < start, end, path, "an anchor's end must not be before its start")
    columns = {"chrom": chrom[known.index], "start": start, "end": end.clip(lower=start + 1)}
    return pd.DataFrame(columns).assign(loop=known.index, side=side)


def _reject_read_pairs(left: pd.DataFrame, right: pd.DataFrame, path: Path) -> None:
    pairs = left.merge(right, on=["loop", "chrom"])
    close = int(((pairs["start_x"] - pairs["start_y"]).abs() < LONGEST_FRAGMENT).sum())
    if len(left) >= _ENOUGH_TO_JUDGE and 2 * close > len(left):
        raise InputError(
            f"in {close:,} of {len(left):,} rows the two ends are within {LONGEST_FRAGMENT:,} bp, "
            "so these are read pairs. Give the loops that a loop caller found.",
            path,
        )
