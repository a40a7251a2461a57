"""BED and the peak formats that extend it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.text.reading import positions, read_columns, reject
from enhound.formats.text.tables import write_table
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE, require_shared_chromosomes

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
    start, end = coordinates(table, path, origin=int(from_macs))
    regions = pd.DataFrame({"chrom": table[0], "start": start, "end": end})
    extra = _macs_columns(table, header, path) if from_macs else _bed_columns(table, regions, path)
    absent: dict[str, Any] = {
        "name": ".",
        "score": np.nan,
        "strand": ".",
        "signal": np.nan,
        "summit": np.nan,
    }
    regions = regions.assign(**(absent | extra))
    return (regions if genome is None else genome.place(regions, path)).reset_index(drop=True)


def is_bedgraph(table: pd.DataFrame) -> bool:
    """Whether numbered columns are a signal: a value on rows that mostly touch end to start."""
    if table.shape[1] != 4 or len(table) < 10:
        return False
    valued = pd.to_numeric(table[3], errors="coerce").notna()
    return bool((valued & (table[1] == table[2].shift())).mean() > 0.5)


def coordinates(table: pd.DataFrame, path: Path, origin: int = 0) -> tuple[pd.Series, pd.Series]:
    """Columns 2 and 3 of rows indexed by line number, as regions at least one base wide."""
    start = positions(table[1], path, "the start (column 2)") - origin
    end = positions(table[2], path, "the end (column 3)")
    reject(start < 0, table[1], path, f"the start (column 2) must be at least {origin}")
    reject(end < start, table[2], path, "the end must not be before the start")
    return start, end.where(end > start, start + 1)


def _bed_columns(table: pd.DataFrame, regions: pd.DataFrame, path: Path) -> dict[str, pd.Series]:
    width = table.shape[1]
    columns = {}
    if width > 3:
        columns["name"] = table[3].astype(str).str.strip()
    if width > 4:
        columns["score"] = _optional_numbers(table[4])
    if width < 6:
        return columns
    strand = table[5].astype("category").map(lambda cell: str(cell).strip()).astype(str)
    # One odd or short row must not cost all the others their strand and signal.
    is_strand = strand.isin(["+", "-", ".", "*"])
    if is_strand.mean() < 0.5:
        return columns
    columns["strand"] = strand.where(is_strand, ".")
    if width in _SIGNAL_COLUMN and (width == 15 or not _has_thick_part(table, regions)):
        columns["signal"] = _signal(table[_SIGNAL_COLUMN[width]], path)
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


def _macs_columns(table: pd.DataFrame, header: list[str], path: Path) -> dict[str, pd.Series]:
    columns = {"signal": _signal(table[header.index("fold_enrichment")], path)}
    if "abs_summit" in header:
        columns["summit"] = _optional_numbers(table[header.index("abs_summit")]) - 1
    return columns


def _signal(column: pd.Series, path: Path) -> pd.Series:
    values = _optional_numbers(column)
    unread = column[values.isna()].astype(str)
    reject(unread.str.fullmatch(r"-?\d+,\d+"), unread, path, "the signal needs a decimal point")
    return values


def _optional_numbers(column: pd.Series) -> pd.Series:
    values = pd.to_numeric(column, errors="coerce").astype(float)
    return values.where(np.isfinite(values))


def write_bed(regions: pd.DataFrame, path: Path) -> None:
    """Every column of the frame, in its order, with no header."""
    write_table(regions, path, header=False)


def read_blacklist(path: Path | None, genome: Genome) -> pd.DataFrame | None:
    """Not placed on the genome, so a whole assembly's list also serves one chromosome."""
    if path is None:
        return None
    blacklist = read_regions(path)
    require_shared_chromosomes({"the genome": genome.regions(), str(path): blacklist})
    return blacklist


def write_bed6(calls: pd.DataFrame, path: Path) -> None:
    """Calls with an `id` and a `score` from 0 to 1000."""
    write_bed(calls[[*PLACE, "id", "score"]].assign(strand="."), path)


def write_numbered_calls(calls: pd.DataFrame, stems: Iterable[str], path: Path) -> None:
    """BED6 of calls with a `score` from 0 to 1, each named by its stem and its number."""
    names = [f"{stem}_{number}" for number, stem in enumerate(stems, 1)]
    scores = np.rint(1000 * calls["score"].to_numpy(float)).astype(int)
    write_bed6(calls.assign(id=names, score=scores), path)
