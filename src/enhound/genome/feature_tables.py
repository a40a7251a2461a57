"""Each mark's intensity in regions, and in the DMRs inside them."""

from dataclasses import dataclass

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


@dataclass(frozen=True, eq=False)
class FeatureTables:
    """`owners` gives, for each DMR, the row of the region that it lies in."""

    regions: FeatureTable
    dmrs: FeatureTable | None
    owners: NDArray[np.intp]
