"""Allowing for many tests."""

import numpy as np
from numpy.typing import NDArray


def false_discovery_rates(pvalues: NDArray[np.float64]) -> NDArray[np.float64]:
    """Benjamini and Hochberg's. Importing scipy.stats for it would take as long as most tests."""
    order = np.argsort(-pvalues)
    rates = np.empty(len(pvalues))
    rates[order] = np.minimum.accumulate(pvalues[order] * len(order) / np.arange(len(order), 0, -1))
    return rates
