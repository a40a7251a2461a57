"""Logistic regression."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.models.checks import feature_matrix, require_array, require_feature_count


def logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float32]:
    """The probability for each log odds."""
    with np.errstate(over="ignore"):  # infinite odds against are a probability of 0
        return (1 / (1 + np.exp(-log_odds))).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Linear:
    """Weights on the features' own scale. `spreads` are their training standard deviations."""

    weights: NDArray[np.float64]
    intercept: float
    spreads: NDArray[np.float64] | None = None

    def __post_init__(self) -> None:
        require_array(self.weights, "weights", np.float64, None)
        require_feature_count(self.feature_count)
        require_array(np.asarray(self.intercept, float), "intercept", np.float64)
        if self.spreads is not None:
            require_array(self.spreads, "spreads", np.float64, self.feature_count)

    @property
    def feature_count(self) -> int:
        return len(self.weights)

    @property
    def importances(self) -> NDArray[np.float64]:
        """Each feature's share of the absolute standardised weights."""
        effects = np.abs(self.weights if self.spreads is None else self.weights * self.spreads)
        return effects / (effects.sum() or 1)

    def score(self, values: ArrayLike, threads: int = 1) -> NDArray[np.float32]:
        """The probability for each row. Memory, not the processor, bounds it: one thread runs."""
        matrix = feature_matrix(values, self.feature_count)
        log_odds = np.full(matrix.shape[1], float(self.intercept))
        # Not a BLAS product, whose rounding depends on a row's place in the array.
        for weight, feature in zip(self.weights, matrix, strict=True):
            log_odds += weight * feature
        return logistic(log_odds)
