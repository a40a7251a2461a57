"""Each library's fragments in regions, and the design that groups the libraries."""

from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.formats.text.cells import measurements
from enhound.formats.text.reading import numbers, positions, reject
from enhound.formats.text.tables import read_table
from enhound.genome.places import PLACE

_NUMBERS = ("size_factor", "background")


def read_design(path: Path) -> pd.DataFrame:
    """A row for each library: `sample`, `condition`, `batch`, `size_factor`, `background`."""
    design = read_table(path, ["sample", "condition"], ["batch", *_NUMBERS])
    for name in "sample", "condition":
        reject(design[name] == "", design[name], path, f"each row needs a {name}")
    return design.assign(**{n: measurements(design[n], path, f"the {n}") for n in _NUMBERS})


def read_region_counts(path: Path, libraries: list[str]) -> pd.DataFrame:
    """`chrom`, `start` and `end`, and these libraries' counts."""
    table = read_table(path, PLACE, aliases={"chr": "chrom"})
    if table.empty:
        raise InputError("it has a header but no regions.", path)
    columns = {edge: positions(table[edge], path, f"the {edge}") for edge in ("start", "end")}
    for name in libraries:
        if name not in table.columns.drop(PLACE):
            raise InputError(f'there is no column "{name}".{suggestion(name, table.columns)}', path)
        counts = columns[name] = numbers(table[name], path, f"a count of {name}")
        rule = f"{name} must hold raw counts: whole numbers, 0 or more"
        reject((counts < 0) | (counts % 1 != 0), table[name], path, rule)
    return table[["chrom"]].assign(**columns)
