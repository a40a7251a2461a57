"""One sample's peaks, in a form that does not depend on the peak caller's scale."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE

# By mark, named as `feature_names.gep_mark` names it. Each frame comes from `pool_peaks`.
Peaks = Mapping[str, pd.DataFrame]
_COLUMNS = [*PLACE, "strength", "summit", "log_rank"]


def pool_peaks(files: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """A mark's replicates as one sorted frame, each peak with its `log_rank` in its own file."""
    ranked = [peaks.assign(log_rank=_log_rank(peaks))[_COLUMNS] for peaks in files]
    return intervals.sort(pd.concat(ranked))


def _log_rank(peaks: pd.DataFrame) -> np.ndarray:
    """Minus the log of the share of peaks that are stronger: 0.7 at the median, 4.6 at the top 1%.

    Without strengths, every peak is a median one. Width would be a worse guess.
    """
    ranks = peaks["strength"].rank(ascending=False, na_option="bottom").to_numpy()
    return -np.log((ranks - 0.5) / max(len(peaks), 1))


def top_percent(log_rank: np.ndarray) -> np.ndarray:
    """1 for the strongest hundredth of the peaks, and 100 for the weakest."""
    return np.ceil(100 * np.exp(-log_rank))


def covered_by(peaks: Peaks, marks: Iterable[str]) -> pd.DataFrame:
    """The merged peaks of those of these marks that the sample has; it must have one."""
    return intervals.merge(pd.concat(peaks[mark][PLACE] for mark in marks if mark in peaks))
