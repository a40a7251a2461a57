"""From scored windows and DMRs to enhancer calls, by the paper's rules."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome import intervals
from enhound.reptile.settings import CallSettings


def call_enhancers(
    windows: pd.DataFrame, dmrs: pd.DataFrame, settings: CallSettings
) -> pd.DataFrame:
    """Enhancer-like DMRs, merged, and the peak windows that overlap none of them."""
    cutoff = settings.reptile_cutoff
    enhancer_like = _merge_keeping_best(dmrs[dmrs["score"] > cutoff])
    candidates = windows[windows["score"] > cutoff]
    peaks = candidates.iloc[_peak_rows(candidates, settings.reptile_peak_distance)]
    peaks = peaks[~intervals.overlaps(peaks, enhancer_like)]
    calls = pd.concat([enhancer_like.assign(is_dmr=True), peaks.assign(is_dmr=False)])
    return intervals.sort(calls)


def _merge_keeping_best(regions: pd.DataFrame) -> pd.DataFrame:
    return regions.groupby(intervals.clusters(regions, gap=-1)).agg(
        {"chrom": "first", "start": "min", "end": "max", "score": "max"}
    )


def _peak_rows(windows: pd.DataFrame, distance: int) -> NDArray[np.intp]:
    """Best first, each sorted window that is more than `distance` from every earlier peak."""
    centres = (windows["start"].to_numpy() + windows["end"].to_numpy()) // 2
    chromosomes = windows["chrom"].cat.codes.to_numpy(np.int64)
    places = chromosomes * (centres.max(initial=0) + distance + 1) + centres
    first = np.searchsorted(places, places - distance)
    last = np.searchsorted(places, places + distance, side="right")
    excluded = np.zeros(len(windows), bool)
    peaks = []
    for row in np.argsort(-windows["score"].to_numpy(), kind="stable").tolist():
        if not excluded[row]:
            peaks.append(row)
            excluded[first[row] : last[row]] = True
    return np.array(peaks, np.intp)
