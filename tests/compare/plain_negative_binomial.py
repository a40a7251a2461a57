"""The test of changes, a region at a time, with SciPy's distributions and optimiser."""

import numpy as np
from scipy import optimize, special, stats


def fit(counts, factors, matrix, dispersion):
    """The coefficients, means and log likelihood (less a constant) at the maximum."""

    def means(coefficients):
        return factors * np.exp(matrix @ coefficients)

    def score(coefficients):
        return matrix.T @ ((counts - means(coefficients)) / (1 + dispersion * means(coefficients)))

    start = np.linalg.lstsq(matrix, np.log(counts / factors))[0]
    best = optimize.root(score, start, method="lm", tol=1e-13).x
    success = 1 / (1 + dispersion * means(best))
    return best, means(best), sum(np.log(success) / dispersion + special.xlog1py(counts, -success))


def cox_reid(counts, means, matrix, dispersion):
    information = matrix.T @ np.diag(means / (1 + dispersion * means)) @ matrix
    likelihood = stats.nbinom.logpmf(counts, 1 / dispersion, 1 / (1 + dispersion * means)).sum()
    return likelihood - np.linalg.slogdet(information)[1] / 2
