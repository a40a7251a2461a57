"""Poisson tails and the false discovery rate, as -log10 so that strong peaks stay distinct."""

import math

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel

Floats = NDArray[np.float64]


@kernel
def poisson_scores(counts: Floats, means: Floats) -> Floats:
    """The chance of at least each count, which need not be whole; 0 unless it is above its mean.

    scipy's tail underflows at 1e-308, which real peaks pass.
    """
    scores = np.zeros(len(counts))
    for index in range(len(counts)):
        count, mean = counts[index], means[index]
        if count <= mean:
            continue
        term = total = 1.0
        beyond = count
        while term > 1e-6 * total:
            beyond += 1
            term *= mean / beyond
            total += term
        exactly = count * math.log(mean) - mean - math.lgamma(count + 1)
        scores[index] = -(exactly + math.log(total)) / math.log(10)
    return scores


def adjusted(scores: Floats, tests: float) -> Floats:
    """Benjamini and Hochberg's q-values for the best few of many `tests`."""
    order = np.argsort(scores, kind="stable")
    ranks = np.arange(len(scores), 0, -1)
    result = np.empty(len(scores))
    result[order] = np.maximum.accumulate(scores[order] - np.log10(tests / ranks))
    return result.clip(min=0)
