"""What a library says of its own background: where it has holes, and its copy number."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.tracks.fold_change import Counts

# A median over this span follows gains and losses of half its length or more. Clusters of
# enhancers are far shorter, and so stand out from it.
_SPAN_BP = 500_000
_LEAST_BLOCKS = 25
_LOWEST = 0.25  # below one copy in four, there is too little to judge


def holes(counts: Counts, least_bins: int) -> NDArray[np.bool_]:
    """The bins in runs of at least `least_bins` without a read."""
    edges = np.flatnonzero(np.diff(counts == 0, prepend=False, append=False)).reshape(-1, 2)
    found = np.zeros(len(counts), bool)
    for start, end in edges[edges[:, 1] - edges[:, 0] >= least_bins]:
        found[start:end] = True
    return found


def local_level(
    counts: Counts, empty: NDArray[np.bool_], block: int, bin_size: int, typical: float
) -> NDArray[np.float64]:
    """The running median of blocks of bins that are not `empty`, over the `typical` block's."""
    blocks = max(_SPAN_BP // (block * bin_size), _LEAST_BLOCKS) | 1
    if 2 * len(counts) < blocks * block:
        return np.ones(len(counts))
    starts = np.arange(0, len(counts), block)
    sums = pd.Series(np.add.reduceat(counts, starts), dtype=float)
    whole = np.add.reduceat(~empty, starts, dtype=np.int64) == block
    medians = sums.where(whole).rolling(blocks, center=True, min_periods=blocks // 4).median()
    levels = (medians / typical).fillna(1).clip(lower=_LOWEST)
    return np.repeat(levels.to_numpy(), block)[: len(counts)]
