"""A support vector machine with a Gaussian (RBF) kernel and Platt's probabilities."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.base.threads import ordered_map
from enhound.models.checks import feature_matrix, require_array, require_feature_count
from enhound.models.linear import logistic

CACHED_CELLS = 1 << 17


@dataclass(frozen=True, eq=False)
class Svm:
    """Log odds = intercept + sum of weight * exp(-|(x - centres) * scales - vector|^2).

    The kernel's width is folded into `scales`, and Platt's sigmoid into `weights`.
    """

    centres: NDArray[np.float64]
    scales: NDArray[np.float64]
    vectors: NDArray[np.float64]
    weights: NDArray[np.float64]
    intercept: float

    def __post_init__(self) -> None:
        require_array(self.centres, "centres", np.float64, None)
        require_feature_count(self.feature_count)
        require_array(self.scales, "scales", np.float64, self.feature_count)
        require_array(self.vectors, "vectors", np.float64, None, self.feature_count)
        require_array(self.weights, "weights", np.float64, len(self.vectors))
        require_array(np.asarray(self.intercept, float), "intercept", np.float64)

    @property
    def feature_count(self) -> int:
        return len(self.centres)

    @property
    def importances(self) -> None:
        """A kernel machine does not rank its features."""

    def score(self, values: ArrayLike, threads: int = 1) -> NDArray[np.float32]:
        """The probability for each row."""
        rows = feature_matrix(values, self.feature_count).T
        vector_norms = np.square(self.vectors).sum(axis=1)
        doubled = 2 * self.vectors.T

        def score_block(block: NDArray[np.float32]) -> NDArray[np.float32]:
            points = (block - self.centres) * self.scales
            exponents = points @ doubled
            exponents -= vector_norms
            exponents -= np.square(points).sum(axis=1, keepdims=True)
            np.minimum(exponents, 0, out=exponents)  # rounding can leave a distance below zero
            return logistic(np.exp(exponents, out=exponents) @ self.weights + self.intercept)

        blocks = np.array_split(rows, len(rows) * len(self.vectors) // CACHED_CELLS + 1)
        return np.concatenate(list(ordered_map(score_block, blocks, threads)))
