"""GEP's training tables, in the original tool's layout: Position, Class, then the features."""

import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.tested_elements import zeros_and_ones
from enhound.formats.text.reading import numbers, reject
from enhound.formats.text.tables import read_table, write_table
from enhound.genome.places import UNDERSCORED, region_ids

log = logging.getLogger(__name__)
_LARGEST = float(np.finfo(np.float32).max)


def read_gep_table(path: Path, feature_name: Callable[[str], str]) -> pd.DataFrame:
    """`chrom`, a boolean `label`, and each feature under the name that `feature_name` gives."""
    cells = read_table(path, ["Position", "Class"])
    classes = zeros_and_ones(cells["Class"], path)
    reject(classes.isna(), cells["Class"], path, "Class must be 1 (enhancer) or 0")
    chrom = cells["Position"].str.replace(r"[_:]\d+[_-]\d+$", "", regex=True)
    columns: dict[str, pd.Series] = {"chrom": chrom, "label": classes == 1}
    for heading in cells.columns.drop(["Position", "Class"]):
        if not cells[heading].str.match(r"[-+.\d]").any():
            log.info('%s: the column "%s" holds no numbers, so it is not a feature', path, heading)
            continue
        name = feature_name(heading)
        if name in columns:
            raise InputError(f'the column "{heading}" repeats {name}. Remove it.', path)
        columns[name] = numbers(cells[heading], path, f"the feature {heading}").astype(float)
        reject(columns[name].abs() > _LARGEST, cells[heading], path, f"{heading} must be smaller")
    return pd.DataFrame(columns).reset_index(drop=True)


def write_gep_table(regions: pd.DataFrame, features: pd.DataFrame, path: Path) -> None:
    """`regions` have a `label`, and a row of `features` each."""
    position = region_ids(regions, UNDERSCORED)
    known = pd.DataFrame({"Position": position, "Class": regions["label"].to_numpy(int)})
    write_table(known.join(features), path)
