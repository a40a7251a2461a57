"""BED and the peak formats that extend it."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.peak_layouts import Layout, layout_of, rejected_rows, unused_numbers
from enhound.formats.text.cells import MISSING, is_numeric, measurements
from enhound.formats.text.reading import positions, read_columns, reject
from enhound.formats.text.tables import write_table
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE, require_shared_chromosomes

log = logging.getLogger(__name__)
_ABSENT = {"name": ".", "score": np.nan, "strand": ".", "signal": np.nan, "summit": np.nan}
_STRANDS = ("+", "-", ".", "*")
_ENOUGH_TO_JUDGE, _SAMPLE_ROWS = 20, 100
_HEIGHT_DECIMALS = 9
_ATTRIBUTES = {"signal": "signal_?value|signal|fold_enrichment", "offset": "peak|summit"}


def read_regions(
    path: Path, genome: Genome | None = None, *, rows: int | None = None, variants: bool = False
) -> pd.DataFrame:
    """BED, bigBed, GFF or any peak caller's table, in the file's order.

    The columns are chrom, start, end, name, score, strand, signal and summit (a position). The
    signal is a height: a total is divided by the width. A file that lacks a column has "." for
    text and NaN for numbers. A row of no width is one base wide:
    the base after it or, for `variants`, the base that its number names when counting from 1.
    Variants are indexed by line number.
    """
    table = read_columns(path, rows=rows, as_text=[3])
    if table.empty:
        table = pd.DataFrame({0: pd.Categorical([]), 1: [], 2: []})
    if table.shape[1] < 3:
        raise InputError("a BED file needs three columns: chrom, start, end.", path, table.index[0])
    layout = layout_of(table)
    if layout.repeats_rows:
        table = table.drop_duplicates()
    given = {role: table[place] for role, place in layout.columns.items()}
    if "attributes" in given:
        given |= _attributes(given["attributes"])
    start, end = coordinates(table, path, layout.origin, (given["start"].name, given["end"].name))
    if layout.counts_windows:
        end += 1
    if variants:
        shift = (end > positions(given["end"], path, "the end")) & (start > 0)
        start, end = start - shift, end - shift
    chrom = given["chrom"] if given["chrom"].name == 0 else _words(given["chrom"])
    regions = pd.DataFrame(
        {"chrom": chrom.astype("category"), "start": start, "end": end} | _ABSENT
    )
    if "name" in given:
        regions["name"] = given["name"].astype(str).str.strip(' "')
    if "score" in given:
        regions["score"] = _optional_numbers(given["score"])
        if "signal" not in given and is_numeric(given["score"].head(_SAMPLE_ROWS).astype(str)):
            regions["score"] = _measured(given["score"], path, "score")
    elif (
        "name" in given
        and "signal" not in given
        and not variants
        and _are_strengths(regions["name"])
    ):
        regions["score"] = _measured(regions["name"], path, "strength")
    if "strand" in given:
        strand = _words(given["strand"])
        regions["strand"] = strand.map(lambda cell: cell if cell in _STRANDS else ".").astype(str)
    regions["signal"] = _heights(given, layout, end - start, path)
    regions["summit"] = _summits(given, regions, layout.origin)
    if rows is None and (rejected := rejected_rows(table, layout)).any():
        log.info("%s: %s rows are not significant, and are left out", path, f"{rejected.sum():,}")
        regions = regions[~rejected]
    if genome is not None:
        regions = genome.place(regions, path)
        regions["summit"] = regions["summit"].where(regions["summit"] < regions["end"])
    return regions if variants else regions.reset_index(drop=True)


def warn_of_unread_strengths(path: Path) -> None:
    """For peaks that came out with none."""
    table = read_columns(path, rows=_SAMPLE_ROWS)
    if len(table) and (unused := unused_numbers(table)):
        log.warning(
            "%s: no column is known to hold the peaks' strengths, so all rank alike. If one of the "
            'columns %s does, give the file a header with "chrom", "start", "end" and "signal".',
            *(path, ", ".join(unused[:8])),
        )


def is_bedgraph(table: pd.DataFrame) -> bool:
    """Whether numbered columns are a signal: a value on rows that mostly touch end to start."""
    if table.shape[1] != 4 or len(table) < 10:
        return False
    valued = pd.to_numeric(table[3], errors="coerce").notna()
    return bool((valued & (table[1] == table[2].shift())).mean() > 0.5)


def coordinates(
    table: pd.DataFrame, path: Path, origin: int = 0, places: tuple[Any, Any] = (1, 2)
) -> tuple[pd.Series, pd.Series]:
    """Two columns of rows indexed by line number, as regions at least one base wide."""
    first, last = places
    start = positions(table[first], path, f"the start (column {first + 1})")
    end = positions(table[last], path, f"the end (column {last + 1})")
    if origin:  # tools that count from 1 pass on the 0 of a BED that they were given
        start = (start - origin).clip(lower=0)
    reject(end < start, table[last], path, "the end must not be before the start")
    return start, end.where(end > start, start + 1)


def _words(column: pd.Series) -> pd.Series:
    return column.astype("category").map(lambda cell: str(cell).strip(' "'))


def _attributes(cells: pd.Series) -> dict[str, pd.Series]:
    """Those that every row has, and that are numbers."""
    found = {
        role: cells.astype(str).str.extract(rf'(?i)(?:^|;) ?(?:{keys})[= ]"?([^;"]*)')[0]
        for role, keys in _ATTRIBUTES.items()
    }
    return {role: each for role, each in found.items() if each.notna().all() and is_numeric(each)}


def _are_strengths(names: pd.Series) -> bool:
    """Column 4 may be the strength. Unlike names, such numbers have decimals or recur."""
    values = pd.to_numeric(names.head(_SAMPLE_ROWS), errors="coerce")
    numbers = values.dropna()
    return values.notna().mean() > 0.5 and bool((numbers % 1 > 0).any() or not numbers.is_unique)


def _summits(given: dict[str, pd.Series], regions: pd.DataFrame, origin: int) -> pd.Series | float:
    """The reading of a summit's column that falls inside most of the peaks, if any does."""
    start, end = regions["start"], regions["end"]
    if "plateau" in given:
        bounds = given["plateau"].astype(str).str.extract(r":(\d{1,15})-(\d{1,15})").astype(float)
        readings = [(bounds[0] + bounds[1]) // 2]
    elif "summit" in given:
        values = _optional_numbers(given["summit"])
        readings = [values - origin, start + values.where(values >= 0)]
    elif "offset" in given:
        values = _optional_numbers(given["offset"])
        values = values.where(values >= 0)
        readings = [start + values, values - origin]
    else:
        return np.nan
    for summit in readings:
        inside = summit.where((summit >= start) & (summit < end) & (summit == summit.round()))
        # Counts and zeros would put every summit at its peak's very start.
        at_start = (inside - start < 0.02 * (end - start)).sum()
        is_filler = inside.count() >= _ENOUGH_TO_JUDGE and at_start > 0.8 * inside.count()
        if 2 * inside.count() >= summit.count() and not is_filler:
            return inside
    return np.nan


def _heights(
    given: dict[str, pd.Series], layout: Layout, widths: pd.Series, path: Path
) -> pd.Series | float:
    if "rank" in given:  # heights fall off with rank about as its logarithm does
        ranks = _measured(given["rank"], path, "rank").clip(lower=1)
        return pd.Series(np.log((ranks.max() + 1) / ranks))
    signal = _measured(given["signal"], path, "signal") if "signal" in given else None
    # IDR, for one, writes -1 as the signal of peaks that it ranked by p-value.
    if "log_p" in given and (signal is None or not (layout.is_log2 or (signal > 0).any())):
        logs = _optional_numbers(given["log_p"])
        if logs.max() > 1:
            return logs
    if signal is None:
        return _significance(given["p"], path) if "p" in given else np.nan
    if "control" in given:
        signal = (signal - _measured(given["control"], path, "control")).clip(lower=0)
    if layout.is_log2:
        signal = 2 ** signal.clip(upper=100)
    if layout.is_total:
        signal = signal / widths
    is_worked_out = layout.is_log2 or layout.is_total  # then peaks of one height must still tie
    return signal.round(_HEIGHT_DECIMALS) if is_worked_out else signal


def _significance(cells: pd.Series, path: Path) -> pd.Series:
    """-log10 of p-values, unless they are that already. A 0 ties with the smallest."""
    p = measurements(cells.astype(str).str.strip(' "'), path, "the p-value")
    return p if p.max() > 1 else pd.Series(-np.log10(p.mask(p <= 0, p[p > 0].min())))


def _measured(column: pd.Series, path: Path, what: str) -> pd.Series:
    """NaN only where a cell says that it is missing. An infinite value ties with the highest."""
    values = pd.to_numeric(column, errors="coerce").astype(float)
    unread = column[values.isna()].astype(str).str.strip(' "')
    has_commas = unread.str.fullmatch(r"-?[\d.]+(,[\d.]+)+")
    reject(has_commas, unread, path, f"the {what} needs a decimal point, and no commas")
    reject(~unread.str.casefold().isin(MISSING), unread, path, f"the {what} must be a number")
    finite = values.where(np.isfinite(values))
    return finite.mask(values == np.inf, finite.max())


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
