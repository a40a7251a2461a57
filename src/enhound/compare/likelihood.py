"""Fitting a negative binomial model to each region's counts.

A count's mean is its size factor times exp(level), and its variance is mean + dispersion * mean².
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from enhound.compare.model import Floats, Model, batches

_MOST_STEPS = 100
_LONGEST_STEP = 2.0
_CONVERGED = 1e-3  # the step after one this short would be about its square


class Fit(NamedTuple):
    means: Floats
    effects: Floats  # natural logs, a row for each tested column


def fit(counts: Floats, factors: Floats, dispersions: Floats, model: Model) -> Fit:
    """The most likely means. All three arrays have one shape, and no count is 0."""
    found = Fit(np.empty(counts.shape), np.empty((model.tested.shape[1], counts.shape[1])))
    for some in batches(counts):
        found.means[:, some], found.effects[:, some] = _newton(
            counts[:, some], factors[:, some], dispersions[:, some], model
        )
    return found


def _newton(counts: Floats, factors: Floats, dispersions: Floats, model: Model) -> Fit:
    weights = counts / (1 + dispersions * counts)
    levels, effects = model.solve(weights, weights * np.log(counts / factors))
    means = factors * np.exp(levels)
    found, moving = Fit(means, effects), np.arange(counts.shape[1])
    for _ in range(_MOST_STEPS):
        damping = 1 / (1 + dispersions * means)
        curvatures = means * (1 + dispersions * counts) * damping**2
        step = model.solve(curvatures, (counts - means) * damping)
        longest = np.abs(step.levels).max(axis=0)
        share = 1 / np.maximum(1, longest / _LONGEST_STEP)
        means, effects = means * np.exp(share * step.levels), effects + share * step.effects
        going = longest > _CONVERGED
        if going.mean() < 0.5:  # setting the finished regions aside costs about a step
            found.means[:, moving], found.effects[:, moving] = means, effects
            moving, counts, dispersions, means, effects = (
                each.compress(going, axis=-1)
                for each in (moving, counts, dispersions, means, effects)
            )
            if not len(moving):
                break
    found.means[:, moving], found.effects[:, moving] = means, effects
    return found


def likelihood_ratios(counts: Floats, dispersions: Floats, full: Floats, reduced: Floats) -> Floats:
    """Twice the log of how much likelier each region's counts are under the `full` means."""
    sizes = 1 / dispersions
    gains = counts * np.log(full / reduced)
    gains -= (counts + sizes) * np.log1p((full - reduced) / (reduced + sizes))
    return 2 * gains.sum(axis=0).clip(0)


def leverages(means: Floats, dispersions: Floats, model: Model) -> Floats:
    weights = means / (1 + dispersions * means)
    return np.hstack([model.leverages(weights[:, some]) for some in batches(means)])


def adjusted_likelihoods(
    counts: Floats, means: Floats, leverages: Floats, dispersions: Floats
) -> Floats:
    """Each region's log likelihood, up to a constant, with a row for each of the dispersions.

    Cox and Reid's adjustment makes up for the means having been fitted to the same counts. It is
    taken to first order, where it is a sum over libraries and so can be split between groups.
    """
    likelihoods = np.empty((len(dispersions), counts.shape[1]))
    sizes = 1 / dispersions[:, None]
    distinct = np.unique(counts)
    gammas = special.gammaln(distinct + sizes) - special.gammaln(sizes) + sizes * np.log(sizes)
    for some in batches(counts):
        places = np.searchsorted(distinct, counts[:, some])
        halves = leverages[:, some] / 2
        powers, spent = counts[:, some] - halves, halves.sum(axis=0)
        for row, size in enumerate(sizes.flat):
            terms = gammas[row].take(places) - (powers + size) * np.log(means[:, some] + size)
            likelihoods[row, some] = terms.sum(axis=0) - spent * np.log(size)
    return likelihoods
