"""How strong a peak or a call is, whichever tool made it."""

import numpy as np
import pandas as pd

_ENOUGH_TO_JUDGE = 20


def strengths(regions: pd.DataFrame) -> pd.Series:
    """The signal, else the score, else a number in the name column: the first that varies.

    A bedGraph, and many a home-made list of peaks, has its values where a BED has names.
    """
    for column in regions["signal"], regions["score"]:
        if column.nunique() > 1:
            return column
    values = pd.to_numeric(regions["name"], errors="coerce")
    values = values.where(np.isfinite(values))
    return values if values.nunique() > 1 and not _is_numbering(values) else regions["signal"]


def _is_numbering(values: pd.Series) -> bool:
    """Rows' numbers, perhaps since filtered or sorted."""
    if len(values) < _ENOUGH_TO_JUDGE or not values.is_unique or (values % 1 != 0).any():
        return False
    return values.is_monotonic_increasing or values.max() - values.min() < 2 * len(values)


def ranking_strengths(calls: pd.DataFrame) -> np.ndarray:
    """A call without one is the weakest. Where none varies, all get 0."""
    values = strengths(calls)
    return values.fillna(-np.inf).to_numpy(float) if values.nunique() > 1 else np.zeros(len(calls))


def heights(peaks: pd.DataFrame) -> pd.Series:
    """Strengths that can be summed. A peak with none above 0 is as high as the weakest."""
    positive = peaks["strength"].where(peaks["strength"] > 0)
    return positive.fillna(positive.min()).fillna(1.0)
