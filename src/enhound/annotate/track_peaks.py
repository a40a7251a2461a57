"""Peaks from a finished track, so that a mark is scored alike as a bigWig and as a peak file."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import ChromosomeSignal

STEP = 100
BROAD, SHARP = 1000, 300  # the bases averaged, for a histone mark and for open chromatin
# A summit clears the background by both. That is lenient, as the score goes by the peaks' order.
LEAST_DEVIATIONS, LEAST_LOG2_FOLD = 2.0, 1.5
EDGE = 2 / 3  # of the least summit
JOINED_WITHIN = 500
_NORMAL_SCALE = 1.4826  # from the median absolute deviation to the standard one
_COLUMNS = ["chrom", "start", "end", "strength", "summit"]


def track_peaks(
    track: Iterable[tuple[str, ChromosomeSignal]], genome: Genome, smoothing: int = BROAD
) -> pd.DataFrame:
    """The peaks of a log2 fold change, given a chromosome at a time.

    Each chromosome is judged against its own background, so that one has no say in another's.
    """
    found = [
        _peaks(steps, genome.sizes[chrom], smoothing).assign(chrom=chrom)
        for chrom, steps in track
        if len(steps)
    ]
    peaks = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=_COLUMNS)
    peaks["chrom"] = pd.Categorical(peaks["chrom"], genome.names)
    return intervals.sort(peaks[_COLUMNS])


def _smoothed(values: np.ndarray, bins: int) -> np.ndarray:
    padded = np.pad(values, (bins // 2, (bins - 1) // 2), "symmetric")
    return np.convolve(padded, np.full(bins, 1 / bins), "valid")


def _peaks(steps: ChromosomeSignal, length: int, smoothing: int) -> pd.DataFrame:
    starts = np.arange(0, length, STEP)
    values = steps.means(starts, starts + STEP)
    # Exactly 0 is how tracks write a bin that no read maps to.
    known = np.isfinite(values) & (values != 0)
    height, least = np.zeros(len(starts)), LEAST_LOG2_FOLD
    if known.any():
        level = _smoothed(np.where(known, values, values[known].mean()), smoothing // STEP)
        height = level - np.median(level[known])
        deviation = _NORMAL_SCALE * np.median(np.abs(height[known]))
        least = max(least, LEAST_DEVIATIONS * deviation)
    raised = np.flatnonzero(height > EDGE * least)
    bins = pd.DataFrame({"start": starts[raised], "signal": height[raised]})
    runs = bins.groupby(np.cumsum(np.diff(raised, prepend=0) > JOINED_WITHIN // STEP))
    summits = bins.loc[runs["signal"].idxmax()]
    peaks = pd.DataFrame(
        {
            "start": runs["start"].min().to_numpy(),
            "end": np.minimum(runs["start"].max().to_numpy() + STEP, length),
            "signal": summits["signal"].to_numpy(),
            "summit": np.minimum(summits["start"].to_numpy() + STEP // 2, length - 1).astype(float),
        }
    )
    clear = peaks[peaks["signal"] >= least]
    return clear.assign(strength=2 ** clear["signal"])  # a fold, as peak callers give it
