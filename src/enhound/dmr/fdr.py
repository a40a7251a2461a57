"""The p-value cutoff for a false discovery rate, by the histogram method of the paper."""

import numpy as np
from numpy.typing import NDArray

# The histogram has the resolution of the paper's 3,000 simulations and stops where they do. Null
# p-values of sparse tables crowd the middle of the range, and would pass for signal there.
HISTOGRAM_BINS, HISTOGRAM_END = 30, 0.01


def true_nulls(smallest: NDArray[np.float64], tests: int) -> float:
    """How many tests are null: all but the excess in the bins before the first that has none."""
    observed, _ = np.histogram(smallest, HISTOGRAM_BINS, (0, HISTOGRAM_END))
    nulls = float(tests)
    while True:
        excess = observed - nulls * HISTOGRAM_END / HISTOGRAM_BINS
        estimate = tests - float(excess[np.logical_and.accumulate(excess > 0)].sum())
        if abs(estimate - nulls) <= 0.01:
            return estimate
        nulls = estimate


def cutoff(smallest: NDArray[np.float64], nulls: float, fdr: float) -> float:
    """The largest p-value, up to `fdr` itself, at which the estimated rate holds; 0 if none."""
    ordered = np.sort(smallest[smallest <= fdr])
    allowed = ordered[ordered * nulls <= fdr * np.arange(1, len(ordered) + 1)]
    return float(allowed.max(initial=0))
