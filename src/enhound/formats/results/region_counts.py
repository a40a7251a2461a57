"""Each library's fragments in regions, and the design that groups the libraries."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import SAMPLES_SHOWN, InputError, suggestion
from enhound.formats.text.cells import measurements
from enhound.formats.text.reading import numbers, positions, reject
from enhound.formats.text.tables import find_header, read_table
from enhound.genome.places import PLACE

COPY_RATIO = "{}.copy_ratio"  # the column of a library's relative copy number
_NUMBERS = ("size_factor", "background")
_ALIASES = {"chr": "chrom", "seqnames": "chrom", "chromosome": "chrom"}
_QUOTED = {"'chr'": "chrom", "'start'": "start", "'end'": "end"}  # by multiBamSummary
_READS_ENDING = re.compile(
    r"(\.(mLb|mRp|clN|sorted|markdup|dedup|nodup|filtered))*\.(bam|cram|sam)$"
)


class RegionValues(NamedTuple):
    """The arrays have a row a library."""

    places: pd.DataFrame
    values: NDArray[np.float64]
    copy_ratios: NDArray[np.float64] | None = None


def read_design(path: Path, has_formula: bool = False) -> pd.DataFrame:
    """A row for each library, which `sample` names. `size_factor` and `background` are numbers."""
    # A formula names its own batches, so a column such as batch2 is then no slip.
    optional = ["condition", *(() if has_formula else ("batch",)), *_NUMBERS]
    aliases = {} if find_header(path, "sample") else {"SampleID": "sample"}
    design = read_table(path, ["sample"], optional, aliases=aliases)
    reject(design["sample"] == "", design["sample"], path, "each row needs a sample")
    if (lacking := design["condition"] == "").any() and not lacking.all():
        reject(lacking, design["condition"], path, "each row needs a condition")
    return design.assign(**{n: measurements(design[n], path, f"the {n}") for n in _NUMBERS})


def read_region_counts(path: Path, libraries: Sequence[str]) -> RegionValues:
    """From our own table, or that of featureCounts, multiBamSummary or DiffBind."""
    places, table = _read(path)
    counts = []
    for name in libraries:
        cells = table[_column_of(name, table.columns, path)]
        counts.append(found := numbers(cells, path, f"a count of {name}").to_numpy(float))
        rule = f"{name} must hold raw counts (DiffBind's DBA_SCORE_READS): whole numbers, 0 or more"
        reject((found < 0) | (found != np.floor(found)), cells, path, rule)
    names = [COPY_RATIO.format(name) for name in libraries]
    if not any(name in table for name in names):
        return RegionValues(places, np.array(counts))
    table = table.assign(**{name: "1" for name in names if name not in table})
    ratios = [numbers(table[name], path, name) for name in names]
    for name, ratio in zip(names, ratios, strict=True):
        reject(ratio <= 0, table[name], path, f"{name} must be above 0")
    return RegionValues(places, np.array(counts), np.array(ratios, float))


def read_region_methylation(path: Path, samples: Sequence[str]) -> RegionValues:
    """Levels from 0 to 1, with NaN where a sample has none. The table may hold percentages."""
    places, table = _read(path)
    levels = []
    for name in samples:
        cells = table[_column_of(name, table.columns, path)]
        levels.append(found := measurements(cells, path, f"a level of {name}"))
        reject((found < 0) | (found > 100), cells, path, f"{name} must hold levels from 0 to 1")
    in_percent = [name for name, own in zip(samples, levels, strict=True) if own.max() > 1]
    units = np.array([[100 if name in in_percent else 1] for name in samples])
    return RegionValues(places, np.array(levels, float) / units)


def _read(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The regions, 0-based, and the other columns as text."""
    table = read_table(path, PLACE, aliases=_ALIASES | _QUOTED, row_names=True)
    start, end = (positions(table[edge], path, f"the {edge}") for edge in ("start", "end"))
    reject(table["chrom"] == "", table["chrom"], path, "each row needs a chromosome")
    reject(end < start, table["end"], path, "the end must not lie before the start")
    if _starts_at_one(path, table, end - start):
        start = (start - 1).clip(lower=0)
    places = table[["chrom"]].assign(start=start, end=end).reset_index(drop=True)
    return places, table.drop(columns=PLACE)


def _starts_at_one(path: Path, table: pd.DataFrame, spans: pd.Series) -> bool:
    """featureCounts and R's ranges show it by a length, and DiffBind by its header."""
    for name in (name for name in table if str(name).casefold() in ("length", "width")):
        lengths = pd.to_numeric(table[name], errors="coerce")
        for counts_both_ends in True, False:
            if (lengths == spans + counts_both_ends).all():
                return counts_both_ends
    header = find_header(path, "start", "end", spaces=True)
    cells = set(header.cells if header else ())
    return "seqnames" in cells or {"CHR", "START", "END"} <= cells or {"Geneid", "Chr"} <= cells


def _column_of(library: str, columns: pd.Index, path: Path) -> str:
    """Other tools name a column by its file's path, and R rewrites what is no letter or digit."""
    if library in columns:
        return library
    found = [column for column in columns if _bare(column) == _bare(library)]
    found = found or [column for column in columns if library in _parts_of_path(column)]
    if len(found) > 1:
        raise InputError(
            f'"{library}" could be "{found[0]}" or "{found[1]}". Name it in full.', path
        )
    if not found:
        hint = suggestion(library, columns) or f" It has {', '.join(columns[:SAMPLES_SHOWN])}."
        raise InputError(f'there is no column "{library}".{hint}', path)
    return found[0]


def _parts_of_path(column: str) -> list[str]:
    """A BAM's folder, and its name up to the first dot."""
    reads = PurePosixPath(column.strip("'"))
    return [reads.parent.name, reads.name.split(".")[0]] if _READS_ENDING.search(reads.name) else []


def _bare(name: str) -> str:
    stem = _READS_ENDING.sub("", name.strip("'").rpartition("/")[2])
    return re.sub(r"\W", ".", re.sub(r"^X(?=\d)", "", stem))
