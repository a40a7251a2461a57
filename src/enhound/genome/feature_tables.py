"""Each mark's intensity in regions, and in the DMRs inside them."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Columns = dict[str, dict[str, NDArray[np.float32]]]  # by mark, then by sample

# The two samples that stand for the one-sample layout's `Mark` and `Mark` less `Mark_dev`.
OWN, REFERENCES = "sample", "references"


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """`ids` and `labels` are indexed by line number. NaN is a region without coverage."""

    ids: pd.Series
    widths: NDArray[np.int64]
    columns: Columns
    chromosomes: pd.Series | None = None
    labels: pd.Series | None = None
    has_one_sample: bool = False
    starts: NDArray[np.int64] | None = None
    surroundings: dict[str, NDArray[np.float32]] = field(default_factory=dict)  # as below


@dataclass(frozen=True, eq=False)
class Surroundings:
    """The usual methylation around some regions: by sample, its own and the other samples'."""

    places: pd.DataFrame
    levels: dict[str, NDArray[np.float32]]

    def added_to(self, table: FeatureTable) -> FeatureTable:
        """A row that is not among the places gets NaN."""
        if table.chromosomes is None or table.starts is None:
            return table
        wanted = [table.chromosomes.to_numpy(), table.starts, table.starts + table.widths]
        known = pd.MultiIndex.from_frame(self.places.astype({"chrom": str}))
        rows = known.get_indexer(pd.MultiIndex.from_arrays(wanted))
        found = {
            sample: np.where(rows < 0, np.float32("nan"), levels[:, rows])
            for sample, levels in self.levels.items()
        }
        return replace(table, surroundings=found)


@dataclass(frozen=True, eq=False)
class FeatureTables:
    """`owners` gives, for each DMR, the row of the region that it lies in."""

    regions: FeatureTable
    dmrs: FeatureTable | None
    owners: NDArray[np.intp]
