"""How strong a peak or a call is, whichever tool made it."""

import numpy as np
import pandas as pd


def strengths(calls: pd.DataFrame) -> np.ndarray:
    """What ranks the calls: a peak's signal, else the score, else a number in the name column.

    Calls with none that varies all get 0.
    """
    # A bedGraph has its values where a BED has names, and no score column.
    unscored = calls["score"].isna().all()
    values = pd.to_numeric(calls["name"], errors="coerce") if unscored else calls["score"]
    for column in calls["signal"], values:
        if column.nunique() > 1:
            return column.fillna(-np.inf).to_numpy(float)
    return np.zeros(len(calls))
