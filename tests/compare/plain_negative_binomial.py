"""The test of changes, a region at a time, with SciPy's distributions and optimiser."""

import numpy as np
from scipy import optimize, special, stats

from enhound.compare import dispersion

DISPERSIONS = np.exp(dispersion.LOG_DISPERSIONS)


def fit(counts, factors, design, dispersion):
    """The coefficients, means and log likelihood (less a constant) at the maximum."""

    def means(coefficients):
        return factors * np.exp(design @ coefficients)

    def score(coefficients):
        return design.T @ ((counts - means(coefficients)) / (1 + dispersion * means(coefficients)))

    start = np.linalg.lstsq(design, np.log(counts / factors))[0]
    best = optimize.root(score, start, method="lm", tol=1e-13).x
    success = 1 / (1 + dispersion * means(best))
    return best, means(best), sum(np.log(success) / dispersion + special.xlog1py(counts, -success))


def likelihood_curve(counts, means, design):
    curve = []
    for alpha in DISPERSIONS:
        information = design.T @ np.diag(means / (1 + alpha * means)) @ design
        likelihood = stats.nbinom.logpmf(counts, 1 / alpha, 1 / (1 + alpha * means)).sum()
        curve.append(likelihood - np.linalg.slogdet(information)[1] / 2)
    return np.exp(curve - np.max(curve))


def changes(counts, factors, design):
    """Log2 fold changes and p-values. Only the trend across regions is the package's own."""
    padded = counts + factors / 8
    means = np.array([fit(row, factors, design, 0.05)[1] for row in padded])
    curves = np.array([likelihood_curve(*pair, design) for pair in zip(counts, means, strict=True)])
    depths = means.mean(axis=1)
    centres, spreads = dispersion._trend(curves, np.log(depths))
    results = []
    for row, curve, depth, *prior in zip(padded, curves, depths, centres, spreads, strict=True):
        weights = curve * stats.t.pdf(np.log(DISPERSIONS), 10, *prior)
        alpha = np.average(DISPERSIONS, weights=weights)
        precisions = 1 / (1 / depth + DISPERSIONS)
        precision = np.average(precisions, weights=weights)
        degrees = 2 * precision**2 / np.average((precisions - precision) ** 2, weights=weights)
        coefficients, _, full = fit(row, factors, design, alpha)
        ratio = 2 * (full - fit(row, factors, design[:, :-1], alpha)[2])
        results.append((coefficients[-1] / np.log(2), stats.f.sf(ratio, 1, degrees)))
    return np.transpose(results)
