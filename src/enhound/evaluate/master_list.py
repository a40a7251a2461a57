"""One list of open sites from replicates' peaks, by the BEDOPS master-list procedure."""

from collections.abc import Sequence

import pandas as pd

from enhound.evaluate.call_sets import pooled
from enhound.genome import intervals
from enhound.genome.pieces import strongest
from enhound.genome.strength import strengths


def master_list(replicates: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Peaks that do not overlap, each the strongest of those it did overlap, with a `strength`.

    The published procedure keeps each cluster's best peak, drops what that overlaps, and repeats.
    Ties go to the leftmost.
    """
    peaks = intervals.sort(pooled([each.assign(strength=strengths(each)) for each in replicates]))
    return peaks.iloc[strongest(peaks, peaks["strength"])].reset_index(drop=True)
