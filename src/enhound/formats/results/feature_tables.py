"""REPTILE's tables: each mark's intensity in regions and in their DMRs, and the regions' labels.

One layout has `chr start end id` and a `Mark_Sample` column for each track. The other, for one
sample, has `id label`, and a `Mark` and a `Mark_dev` column for each mark.
"""

import logging
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError, suggestion
from enhound.base.marks import KNOWN_MARKS, METH, canonical_mark
from enhound.formats.annotation.tested_elements import zeros_and_ones
from enhound.formats.text.reading import numbers, positions, reject
from enhound.formats.text.tables import read_table, write_table
from enhound.genome.feature_tables import OWN, REFERENCES, Columns, FeatureTable, FeatureTables

log = logging.getLogger(__name__)

# For tables without coordinates: the paper's regions, and its mean DMR.
REGION_WIDTH, DMR_WIDTH = 2000, 600
_PLACE = ("chr", "start", "end")
_MISSING = ("NA", "NaN", "nan", "N/A", "n/a", ".")
_LARGEST_VALUE = 1e30


def read_feature_tables(
    regions_path: Path, dmrs_path: Path | None, *, zero_is_missing: bool = True
) -> FeatureTables:
    """`zero_is_missing` is for the original tool's tables, where no coverage reads as 0% Meth."""
    regions = _read_features(regions_path, REGION_WIDTH)
    if regions.ids.empty:
        raise InputError("it has a header but no regions.", regions_path)
    reject(regions.ids.duplicated(), regions.ids, regions_path, "each id must be new")
    dmrs, owners = None, np.empty(0, np.intp)
    if dmrs_path:
        dmrs = _read_features(dmrs_path, DMR_WIDTH)
        if absent := sorted(_column_names(regions) - _column_names(dmrs)):
            raise InputError(f"it lacks {absent[0]}, which the regions' table has.", dmrs_path)
        owners = pd.Index(regions.ids).get_indexer(dmrs.ids.str.replace("^[^:]*:", "", regex=True))
        reject(owners < 0, dmrs.ids, dmrs_path, "an id must be DMR:REGION, with a listed region")
    _to_levels([regions, dmrs] if dmrs else [regions], zero_is_missing, regions_path)
    return FeatureTables(regions, dmrs if owners.size else None, owners)


def write_feature_table(regions: pd.DataFrame, columns: Columns, path: Path) -> None:
    """`regions` has chrom, start, end and id."""
    values = {
        f"{mark}_{sample}": means for mark in columns for sample, means in columns[mark].items()
    }
    places = regions[["chrom", "start", "end", "id"]].rename(columns={"chrom": "chr"})
    write_table(pd.concat([places, pd.DataFrame(values, index=places.index)], axis=1), path)


def read_labels(path: Path, ids: pd.Series, samples: list[str]) -> dict[str, NDArray[np.float64]]:
    """For each sample, 1, 0 or NaN (untested) for each of `ids`. One sample may use `label`."""
    table = read_table(path, ["id"])
    reject(table["id"].duplicated(), table["id"], path, "each id must be new")
    unknown = ~table["id"].isin(ids)
    if 2 * unknown.sum() > len(table):
        reject(unknown, table["id"], path, "an id must be one of the regions'")
    if unknown.any():
        log.warning("%s: %d labelled ids are not among the regions.", path, unknown.sum())
    named = {name.casefold(): name for name in table.columns}
    labels = {}
    for sample in samples:
        column = sample if sample in table else named.get(sample.casefold())
        column = column or (named.get("label") if len(samples) == 1 else None)
        if column is None:
            hint = suggestion(sample, table.columns)
            raise InputError(f'there is no column for sample "{sample}".{hint}', path)
        by_id = zeros_and_ones(table[column], path).set_axis(table["id"])
        labels[sample] = by_id.reindex(ids).to_numpy(np.float64)
    return labels


def _read_features(path: Path, usual_width: int) -> FeatureTable:
    table = read_table(path, ["id"], [*_PLACE, "label"], aliases={"chrom": "chr"})
    reject(table["id"] == "", table["id"], path, "each row needs an id")
    names = [name for name in table.columns if name not in (*_PLACE, "id", "label")]
    has_one_sample = any(canonical_mark(name) in KNOWN_MARKS for name in names)
    columns = (_one_sample if has_one_sample else _by_sample)(table[names], path)
    if not columns:
        raise InputError("it has no Mark_Sample column, such as H3K27ac_heart.", path)
    widths, chromosomes, starts = np.full(len(table), usual_width), None, None
    if (table["start"] != "").any():
        start, end = (positions(table[name], path, f"the {name}") for name in ("start", "end"))
        reject(end <= start, table["end"], path, "the end must be after the start")
        widths, chromosomes, starts = (end - start).to_numpy(), table["chr"], start.to_numpy()
    labels = zeros_and_ones(table["label"], path) if (table["label"] != "").any() else None
    return FeatureTable(table["id"], widths, columns, chromosomes, labels, has_one_sample, starts)


def _by_sample(table: pd.DataFrame, path: Path) -> Columns:
    columns: Columns = {}
    for name in table.columns:
        mark, _, sample = name.partition("_")
        if sample:
            if sample in (samples := columns.setdefault(canonical_mark(mark), {})):
                raise InputError(f"two columns hold {canonical_mark(mark)} of {sample}.", path)
            samples[sample] = _intensities(table[name], path)
    return columns


def _one_sample(table: pd.DataFrame, path: Path) -> Columns:
    columns: Columns = {}
    for name in table.columns:
        if not name.endswith("_dev"):
            own = _intensities(table[name], path)
            samples = columns[canonical_mark(name)] = {OWN: own}
            if f"{name}_dev" in table:
                samples[REFERENCES] = own - _intensities(table[f"{name}_dev"], path)
    return columns


def _intensities(cells: pd.Series, path: Path) -> NDArray[np.float32]:
    known = ~cells.isin(_MISSING)
    given = numbers(cells[known], path, f"{cells.name}, unless it is NA,")
    reject(given.abs() > _LARGEST_VALUE, cells[known], path, f"{cells.name} must be a signal")
    return given.reindex(cells.index).to_numpy(np.float32, copy=True)


def _to_levels(tables: list[FeatureTable], zero_is_missing: bool, path: Path) -> None:
    """Put methylation on the scale of 0 to 1, in place."""
    for sample in tables[0].columns.get(METH, {}):
        parts = [table.columns[METH][sample] for table in tables]
        levels = np.nan_to_num(np.concatenate(parts))
        # The references' mean is a difference of rounded numbers.
        if levels.min() < -0.01 or levels.max() > 100.01:
            raise InputError(f"{METH} of {sample} must run from 0 to 1, or to 100.", path)
        for part in parts:
            part /= 100 if levels.max() > 1.01 else 1
            if zero_is_missing:
                part[part == 0] = np.nan


def _column_names(table: FeatureTable) -> set[str]:
    return {f"{mark}_{sample}" for mark, samples in table.columns.items() for sample in samples}
