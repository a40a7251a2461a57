"""The features of regions, from peaks and start sites."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.gep.feature_names import LOG_TSS_DISTANCE, NEARBY, RATIOS, STRENGTH, TSS_DISTANCE
from enhound.gep.peaks import Peaks

NEARBY_RADIUS = 10_000
FAR_FROM_TSS = 20_000_000  # stands for the distance on a contig with no gene
_WEIGHT_STEPS = 10_000  # whole-number weights keep running sums exact


def feature_table(
    regions: pd.DataFrame, peaks: Peaks, tss: pd.DataFrame, names: Sequence[str]
) -> pd.DataFrame:
    """A column for each name and a row for each region."""
    distance = np.minimum(intervals.nearest(regions, tss)[1], FAR_FROM_TSS)

    def feature(name: str) -> np.ndarray:
        if name == TSS_DISTANCE:
            return distance
        if name == LOG_TSS_DISTANCE:
            return np.log(distance + 1000)
        if name in RATIOS:
            return _ratio(regions, peaks, name)
        if name.endswith(STRENGTH):
            own = peaks[name.removesuffix(STRENGTH)]
            return np.log1p(intervals.best_overlap(regions, own, own["log_rank"].to_numpy(), 0))
        if name.endswith(NEARBY):
            return _nearby(regions, peaks[name.removesuffix(NEARBY)])
        return intervals.overlaps(regions, peaks[name])

    return pd.DataFrame({name: feature(name).astype(np.float32) for name in names})


def all_features(peaks: Peaks) -> list[str]:
    """Every feature that these peaks can give."""
    ratios = [
        name
        for name, marks in RATIOS.items()
        if all(mark in peaks and _has_signal(peaks[mark]) for mark in marks)
    ]
    graded = [mark + kind for mark in peaks for kind in (STRENGTH, NEARBY)]
    return [*peaks, *ratios, TSS_DISTANCE, *graded, LOG_TSS_DISTANCE]


def _has_signal(peaks: pd.DataFrame) -> bool:
    return bool((peaks["strength"] >= 0).all() and peaks["strength"].any())


def _ratio(regions: pd.DataFrame, peaks: Peaks, name: str) -> np.ndarray:
    signals = []
    for mark in RATIOS[name]:
        if not _has_signal(peaks[mark]):
            raise InputError(
                f"the model uses {name}, a ratio of signal values, but the {mark} peaks have "
                "none. Give narrowPeak or broadPeak files, or choose another model."
            )
        signal = peaks[mark]["strength"].to_numpy()
        signals.append(intervals.best_overlap(regions, peaks[mark], signal, missing=0))
    above, below = signals
    return np.divide(above, below, out=np.zeros(len(regions)), where=below > 0)


def _nearby(regions: pd.DataFrame, peaks: pd.DataFrame) -> np.ndarray:
    """Peak bases close by, weighted by rank, against what surrounds the average peak base."""
    weights = np.ceil(peaks["log_rank"].to_numpy() * _WEIGHT_STEPS).astype(np.int64)

    def around(middles: pd.DataFrame) -> np.ndarray:
        surroundings = intervals.resize(middles[PLACE], 2 * NEARBY_RADIUS)
        return _weighted_bases(surroundings, peaks, weights)

    usual = np.average(around(peaks), weights=peaks["end"] - peaks["start"])
    return np.log1p(10 * around(regions) / usual)


def _weighted_bases(regions: pd.DataFrame, peaks: pd.DataFrame, weights: np.ndarray) -> np.ndarray:
    """For each region, the sum over peaks of their weight times the bases that they share."""
    edges = np.concatenate([[-1], *intervals.on_axis(peaks, regions)])
    order = np.argsort(edges, kind="stable")
    edges, depth = edges[order], np.cumsum(np.concatenate([[0], weights, -weights])[order])
    totals = np.append(0, np.cumsum(depth[:-1] * np.diff(edges)))

    def before(positions: np.ndarray) -> np.ndarray:
        last = np.searchsorted(edges, positions, side="right") - 1
        return totals[last] + depth[last] * (positions - edges[last])

    starts, ends = intervals.on_axis(regions)
    return before(ends) - before(starts)
