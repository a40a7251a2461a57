"""BED and the peak formats that extend it."""

from pathlib import Path

import numpy as np
import pandas as pd

from enhound.errors import InputError
from enhound.formats.tables import write_table
from enhound.formats.text import positions, read_columns, reject
from enhound.genome.chromosomes import Genome

_SIGNAL_COLUMN = {9: 6, 10: 6, 15: 12}  # by the width of broadPeak, narrowPeak and gappedPeak


def read_regions(
    path: Path, genome: Genome | None = None, *, rows: int | None = None
) -> pd.DataFrame:
    """BED, narrowPeak, broadPeak, gappedPeak or MACS's peaks.xls, in the file's order.

    The columns are chrom, start, end, name, score, strand, signal and summit (a position). A
    file that lacks one has "." for text and NaN for numbers. A row of no width is one base wide.
    """
    table = read_columns(path, rows=rows, as_text=[3])
    if table.empty:
        table = pd.DataFrame({0: pd.Categorical([]), 1: [], 2: []})
    if table.shape[1] < 3:
        raise InputError("a BED file needs three columns: chrom, start, end.", path, table.index[0])
    header = table.attrs.get("header", [])
    from_macs = "fold_enrichment" in header and len(header) == table.shape[1]
    start = positions(table[1], path, "the start (column 2)") - from_macs
    end = positions(table[2], path, "the end (column 3)")
    reject((end < start) | (start < 0), table[2], path, "the end must not be before the start")
    regions = pd.DataFrame({"chrom": table[0], "start": start, "end": end.clip(lower=start + 1)})
    extra = _macs_columns(table, header) if from_macs else _bed_columns(table, regions)
    absent = {"name": ".", "score": np.nan, "strand": ".", "signal": np.nan, "summit": np.nan}
    regions = regions.assign(**(absent | extra))
    return (regions if genome is None else genome.place(regions, path)).reset_index(drop=True)


def _bed_columns(table: pd.DataFrame, regions: pd.DataFrame) -> dict[str, pd.Series]:
    width = table.shape[1]
    columns = {}
    if width > 3:
        columns["name"] = table[3].astype(str)
    if width > 4:
        columns["score"] = _optional_numbers(table[4])
    if width < 6 or not table[5].isin(["+", "-", ".", "*"]).all():
        return columns
    columns["strand"] = table[5].astype(str)
    if width in _SIGNAL_COLUMN and (width == 15 or not _has_thick_part(table, regions)):
        columns["signal"] = _optional_numbers(table[_SIGNAL_COLUMN[width]])
        if width == 10:
            offset = _optional_numbers(table[9])
            summit = regions["start"] + offset
            columns["summit"] = summit.where((offset >= 0) & (summit < regions["end"]))
    return columns


def _has_thick_part(table: pd.DataFrame, regions: pd.DataFrame) -> bool:
    """BED9 is as wide as broadPeak, but has positions in columns 7 and 8."""
    thick_start, thick_end = _optional_numbers(table[6]), _optional_numbers(table[7])
    return bool(
        ((thick_start >= regions["start"]) & thick_end.between(thick_start, regions["end"])).all()
    )


def _macs_columns(table: pd.DataFrame, header: list[str]) -> dict[str, pd.Series]:
    named = table.set_axis(header, axis="columns")
    columns = {"signal": _optional_numbers(table[header.index("fold_enrichment")])}
    if "abs_summit" in named:
        columns["summit"] = _optional_numbers(table[header.index("abs_summit")]) - 1
    return columns


def _optional_numbers(column: pd.Series) -> pd.Series:
    values = pd.to_numeric(column, errors="coerce").astype(float)
    return values.where(np.isfinite(values))


def write_bed(regions: pd.DataFrame, path: Path) -> None:
    """Every column of the frame, in its order, with no header."""
    write_table(regions, path, header=False)
