"""A sample's tracks and peaks, sampled in bins around chosen calls."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.formats.bigwig.reader import BigWig
from enhound.genome import intervals


@dataclass(frozen=True)
class Lane:
    """One row of a genome browser."""

    name: str
    kind: Literal["score", "methylation", "signal", "peaks"]
    source: BigWig | pd.DataFrame

    def around(self, calls: pd.DataFrame, reach: int, bins: int) -> NDArray[np.float64]:
        """A row of bins for each call: the track's mean, or the share of bases in a peak."""
        centres = intervals.centres(calls)["start"].to_numpy()
        edges = np.maximum(centres[:, None] + np.linspace(-reach, reach, bins + 1, dtype=int), 0)
        starts, ends = edges[:, :-1], edges[:, 1:]
        if isinstance(self.source, pd.DataFrame):
            chrom = calls["chrom"].array.repeat(bins)
            pieces = pd.DataFrame({"chrom": chrom, "start": starts.ravel(), "end": ends.ravel()})
            covered = intervals.covered_bases(pieces, self.source).reshape(starts.shape)
            return covered / np.where(ends > starts, ends - starts, np.nan)
        values = np.empty(starts.shape)
        for name, rows in calls.groupby("chrom", observed=True).indices.items():
            steps = self.source.steps(str(name), near=(edges[rows, 0], edges[rows, -1]))
            values[rows] = steps.means(starts[rows].ravel(), ends[rows].ravel()).reshape(-1, bins)
        in_percent = self.kind == "methylation" and self.source.value_range[1] > 1
        return values / 100 if in_percent else values
