"""One list of open sites from replicates' peaks, by the BEDOPS master-list procedure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enhound.evaluate.call_sets import pooled, strengths
from enhound.genome import intervals


def master_list(replicates: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Peaks that do not overlap, each the strongest of those it did overlap, with a `strength`.

    The published procedure keeps each cluster's best peak, drops what that overlaps, and repeats.
    One pass from the strongest peak down gives the same list. Ties go to the leftmost.
    """
    peaks = intervals.sort(pooled([each.assign(strength=strengths(each)) for each in replicates]))
    first, second = intervals.overlap_pairs(peaks, peaks)
    bounds = np.searchsorted(first, np.arange(len(peaks) + 1)).tolist()
    beaten = np.zeros(len(peaks), bool)
    kept = []
    for peak in np.argsort(-peaks["strength"].to_numpy(), kind="stable").tolist():
        if not beaten[peak]:
            kept.append(peak)
            beaten[second[bounds[peak] : bounds[peak + 1]]] = True
    return peaks.iloc[sorted(kept)].reset_index(drop=True)
