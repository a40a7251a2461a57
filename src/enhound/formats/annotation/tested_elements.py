"""Tables of elements that were tested for enhancer activity, and tables of their scores."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.formats.text.cells import MISSING, is_numeric, measurements, plain_cells
from enhound.formats.text.reading import positions, reject
from enhound.formats.text.tables import read_table
from enhound.genome.chromosomes import Genome, plain_name
from enhound.genome.places import UNDERSCORED, region_ids

log = logging.getLogger(__name__)

_LABEL_NAMES = ("label", "class", "active", "regulated")
_ID_NAMES = ("id", "name", "position", "element", "region")
_PLACE = r"^(?P<chrom>.+)(?P<mark>[_:])(?P<start>[\d,]+)[_-](?P<end>[\d,]+)$"
_COORDINATES = [
    r"#?\s*(?:chr|chrom|chromosome|seqnames?)",
    r"(?:chrom)?_?start",
    r"(?:chrom)?_?(?:end|stop)",
]


@dataclass(frozen=True)
class LabelledElements:
    """Everything is indexed by the elements' ids. `columns` are the table's own predictions."""

    labels: pd.Series
    regions: pd.DataFrame | None
    columns: pd.DataFrame


def read_elements(
    path: Path,
    label_column: str | None = None,
    sample: str | None = None,
    where: Mapping[str, str] | None = None,
    score_columns: Sequence[str] | None = (),
    genome: Genome | None = None,
) -> LabelledElements:
    """The rows with a label that match `where`. `score_columns=None` reads every numeric column."""
    table, label = _read_labelled(path, label_column, sample)
    for name, wanted in (where or {}).items():
        table = table[
            plain_cells(table[_column(table, name, path)]) == plain_cells(pd.Series([wanted]))[0]
        ]
    outcomes = zeros_and_ones(table[label], path)
    tested = outcomes.notna()
    if not tested.all():
        log.info("%s: %d rows have no label, and are skipped", path, (~tested).sum())
    if not tested.any():
        raise InputError("no row has a label" + (" and matches --where." if where else "."), path)
    labels, table = outcomes[tested] == 1, table[tested].drop(columns=label)

    coordinates = _coordinate_columns(table)
    others = table.drop(columns=coordinates)
    id_column = _find(others, *_ID_NAMES) or (None if coordinates else next(iter(others), None))
    regions: pd.DataFrame | None
    if coordinates:
        regions = _regions(table[coordinates], path)
        keys = pd.Series(region_ids(regions, UNDERSCORED), regions.index)
    elif id_column:
        regions, keys = _regions_in_names(table[id_column], path), table[id_column]
    else:
        raise InputError("it needs a column id, or columns chrom, start and end.", path)
    if genome and regions is not None:
        regions = genome.place(regions, path)
        table, labels, keys = table.loc[regions.index], labels[regions.index], keys[regions.index]
    ids = table[id_column] if id_column else keys
    reject(ids == "", ids, path, "each element needs an id")

    if score_columns is None:
        score_columns = [
            name for name in others.columns if name != id_column and is_numeric(others[name])
        ]
    columns = pd.DataFrame(
        {
            name: measurements(table[_column(table, name, path)], path, name)
            for name in score_columns
        },
        index=table.index,
    )
    return _one_row_each(ids, keys, labels, regions, columns, path)


def read_scores(path: Path, places: pd.DataFrame | None = None) -> pd.Series:
    """Scores by id, as `reptile-score` and `gep-predict` write them.

    Where its ids are not those of the `places`, a table with coordinates is matched by place.
    """
    table = read_table(path, ["id", "score"], aliases=dict.fromkeys(["name", "position"], "id"))
    scores, ids = measurements(table["score"], path, "the score"), table["id"]
    coordinates = _coordinate_columns(table)
    if places is not None and coordinates and not ids.isin(places.index).any():
        by_place = scores.groupby(_place_keys(_regions(table[coordinates], path))).max()
        wanted = _place_keys(places)
        return wanted[wanted.isin(by_place.index)].map(by_place)
    reject(ids.duplicated(), ids, path, "an id must not repeat an earlier one")
    return scores.set_axis(pd.Index(ids))


def _place_keys(regions: pd.DataFrame) -> pd.Series:
    return pd.Series(region_ids(regions), regions.index).map(plain_name)


def read_places(path: Path) -> pd.DataFrame:
    """The regions of a feature table, by id."""
    table = read_table(path, ["id"])
    if not (coordinates := _coordinate_columns(table)):
        raise InputError("it has no columns chr, start and end to place its regions.", path)
    return _regions(table[coordinates], path).set_axis(pd.Index(table["id"]))


def zeros_and_ones(cells: pd.Series, path: Path) -> pd.Series:
    """Labels as 1, 0, or NaN for an element that was not tested."""
    outcomes = plain_cells(cells)
    reject(~outcomes.isin(["0", "1", *MISSING]), cells, path, "a label must be 1, 0 or NA")
    return outcomes.map({"0": 0.0, "1": 1.0}).astype(float)


def _read_labelled(path: Path, column: str | None, sample: str | None) -> tuple[pd.DataFrame, str]:
    if column:
        return read_table(path, [column]), column
    names = [*_LABEL_NAMES, *filter(None, [sample])]
    try:
        return read_table(path, ["label"], aliases=dict.fromkeys(names, "label")), "label"
    except InputError as error:
        if '"label"' not in str(error):
            raise
        raise InputError(
            f"exactly one column must be called {', '.join(names[:-1])} or {names[-1]}. "
            "Or name the column of labels with --label-column.",
            path,
        ) from error


def _one_row_each(
    ids: pd.Series,
    keys: pd.Series,
    labels: pd.Series,
    regions: pd.DataFrame | None,
    columns: pd.DataFrame,
    path: Path,
) -> LabelledElements:
    """A screen lists an element once for each gene; it is active if it regulates any."""
    first = ~keys.duplicated()
    if not first.all():
        log.warning(
            "%s: %d rows repeat an element, which counts once, as active if any of its rows is",
            path,
            (~first).sum(),
        )
    reject(ids[first].duplicated(), ids[first], path, "an id must not name two places")
    index = pd.Index(ids[first])
    return LabelledElements(
        labels.groupby(keys, sort=False).any().set_axis(index),
        None if regions is None else regions[first].set_axis(index),
        columns.groupby(keys, sort=False).max().set_axis(index),
    )


def _find(table: pd.DataFrame, *patterns: str) -> str | None:
    """The column that matches the earliest pattern, in any letter case."""
    found = (name for p in patterns for name in table.columns if re.fullmatch(p, name, re.I))
    return next(found, None)


def _column(table: pd.DataFrame, name: str, path: Path) -> str:
    if found := name if name in table else _find(table, re.escape(name)):
        return found
    raise InputError(f'there is no column "{name}".{suggestion(name, table.columns)}', path)


def _coordinate_columns(table: pd.DataFrame) -> list[str]:
    """Chrom, start and end, or the first such three with one ending, like chrTarget."""
    endings = [name[5:] for name in table.columns if name.casefold().startswith("start")]
    for ending in ["", *map(re.escape, endings)]:
        found = [name for pattern in _COORDINATES if (name := _find(table, pattern + ending))]
        if len(found) == len(_COORDINATES):
            return found
    return []


def _regions(cells: pd.DataFrame, path: Path) -> pd.DataFrame:
    chrom, first, last = (cells[name] for name in cells.columns)
    reject(chrom == "", chrom, path, "each element needs a chromosome")
    start, end = (
        positions(column.str.replace(r",(?=\d{3}(?:,|$))", "", regex=True), path, what)
        for column, what in ((first, "the start"), (last, "the end"))
    )
    reject(end < start, last, path, "the end must not be before the start")
    return pd.DataFrame(
        {"chrom": chrom.astype("category"), "start": start, "end": end.clip(lower=start + 1)}
    )


def _regions_in_names(names: pd.Series, path: Path) -> pd.DataFrame | None:
    """chr1_100_200 counts from 0, as BED does; chr1:101-200 from 1, as browsers do."""
    parts = names.str.extract(_PLACE)
    unplaced = parts["chrom"].isna()
    if unplaced.mean() >= 0.5:
        return None
    reject(unplaced, names, path, "a position must look like chr1_100_200 or chr1:101-200")
    regions = _regions(parts[["chrom", "start", "end"]], path)
    return regions.assign(start=(regions["start"] - (parts["mark"] == ":")).clip(lower=0))
