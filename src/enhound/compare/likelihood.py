"""Kernels that fit a negative binomial model to each region's counts.

`counts` has a row a region. A count's mean is its library's size factor times
exp(design @ coefficients), and its variance is mean + dispersion * mean².
"""

import math

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel

Floats = NDArray[np.float64]

_MOST_STEPS = 100
_LONGEST_STEP = 2.0
_CONVERGED = 1e-7


@kernel
def fit(
    counts: Floats, factors: Floats, design: Floats, dispersions: Floats, coefficients: Floats
) -> None:
    """Move `coefficients` to the most likely ones, by Newton's method."""
    libraries, unknowns = design.shape
    weights, step = np.empty(libraries), np.empty(unknowns)
    lower = np.empty((unknowns, unknowns))
    for region in range(len(counts)):
        dispersion = dispersions[region]
        for _ in range(_MOST_STEPS):
            step[:] = 0
            for library in range(libraries):
                level = 0.0
                for column in range(unknowns):
                    level += design[library, column] * coefficients[region, column]
                count, mean = counts[region, library], factors[library] * math.exp(level)
                damping = 1 / (1 + dispersion * mean)
                # The larger of the observed and the expected curvature, so as not to overshoot.
                weights[library] = mean * damping * max(1.0, (1 + dispersion * count) * damping)
                for column in range(unknowns):
                    step[column] += design[library, column] * (count - mean) * damping
            _factorise(design, weights, lower)
            _solve(lower, step)
            longest = 0.0
            for column in range(unknowns):
                longest = max(longest, abs(step[column]))
            for column in range(unknowns):
                coefficients[region, column] += step[column] / max(1.0, longest / _LONGEST_STEP)
            if longest < _CONVERGED:
                break


@kernel
def adjusted_likelihoods(
    counts: Floats, means: Floats, design: Floats, dispersions: Floats, likelihoods: Floats
) -> None:
    """Each region's log likelihood at each dispersion, up to a constant.

    Cox and Reid's adjustment makes up for the means having been fitted to the same counts.
    """
    libraries, unknowns = design.shape
    weights, lower = np.empty(libraries), np.empty((unknowns, unknowns))
    for point in range(len(dispersions)):
        size = 1 / dispersions[point]
        constant = libraries * (size * math.log(size) - math.lgamma(size))
        for region in range(len(counts)):
            total = constant
            for library in range(libraries):
                count, mean = counts[region, library], means[region, library]
                total += math.lgamma(count + size) - (count + size) * math.log(mean + size)
                weights[library] = mean * size / (mean + size)
            _factorise(design, weights, lower)
            for column in range(unknowns):
                total -= math.log(lower[column, column])
            likelihoods[region, point] = total


@kernel
def _factorise(design: Floats, weights: Floats, lower: Floats) -> None:
    """The Cholesky factor of design.T @ diag(weights) @ design. LAPACK is slow at this size."""
    for row in range(len(lower)):
        for column in range(row + 1):
            total = 0.0
            for library in range(len(weights)):
                total += design[library, row] * weights[library] * design[library, column]
            for before in range(column):
                total -= lower[row, before] * lower[column, before]
            lower[row, column] = total / lower[column, column] if column < row else math.sqrt(total)


@kernel
def _solve(lower: Floats, values: Floats) -> None:
    for row in range(len(values)):
        for column in range(row):
            values[row] -= lower[row, column] * values[column]
        values[row] /= lower[row, row]
    for row in range(len(values) - 1, -1, -1):
        for column in range(row + 1, len(values)):
            values[row] -= lower[column, row] * values[column]
        values[row] /= lower[row, row]
