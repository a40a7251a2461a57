"""How much replicates vary in each region, shrunk towards regions of like depth."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from enhound.compare.likelihood import adjusted_likelihoods
from enhound.compare.model import Codes, Floats, Model, averaging, basis, batches, residuals

LOG_DISPERSIONS = np.linspace(np.log(1e-4), np.log(20), 62)
DISPERSIONS = np.exp(LOG_DISPERSIONS)
_NODES = 20  # where the likelihood is computed; a polynomial through them gives the rest
_SPREADS = np.geomspace(0.25, 2.5, 10)
_TAIL_DEGREES = 10  # heavy tails let a wild region keep its own dispersion
_MOST_BANDS, _FEWEST_IN_BAND, _MOST_IN_BAND = 20, 50, 1000
_TREND_POINTS = 200
_UNDERSTATED = 1.2  # how far one dispersion for all groups may understate an effect's variance
_UNLIKE = 3  # a group this much more variable leaves the others little to say of the variance


class Dispersions(NamedTuple):
    typical: Floats  # at the posterior's geometric mean of the variance
    mean: Floats
    degrees: Floats  # of freedom, that each region's variance is known with


def shrunken_dispersions(
    counts: Floats, means: Floats, leverages: Floats, depths: Floats
) -> Dispersions:
    """`depths` are over all libraries: one group's own may be low by the very chance at issue."""
    nodes, points = chebyshev.chebpts2(_NODES), np.linspace(-1, 1, len(DISPERSIONS))
    at_nodes = adjusted_likelihoods(
        counts, means, leverages, np.exp(np.interp(nodes, points, LOG_DISPERSIONS))
    )
    through = chebyshev.chebval(points, chebyshev.chebfit(nodes, np.eye(_NODES), _NODES - 1))
    return shrunken(at_nodes, through.T, np.log(depths), 1 / depths)


def shrunken(statistics: Floats, to_curve: Floats, depths: Floats, noise: Floats) -> Dispersions:
    """`to_curve @ statistics` is each region's log likelihood at DISPERSIONS.

    A region's variance is its dispersion plus its `noise`, which comes from counting.
    """

    def likelihoods(regions: slice | Codes) -> Floats:
        curves = to_curve @ statistics[:, regions]
        curves -= curves.max(axis=0)
        return np.exp(curves.clip(-300, None, out=curves), out=curves)

    count = min(max(len(depths) // _FEWEST_IN_BAND, 1), _MOST_BANDS)
    bands = np.array_split(np.argsort(depths, kind="stable"), count)
    middles = [np.median(depths[band]) for band in bands]
    fitted = [_best_prior(likelihoods(band[:: 1 + len(band) // _MOST_IN_BAND])) for band in bands]
    points = np.linspace(middles[0], middles[-1], _TREND_POINTS)
    priors = _prior(*(np.interp(points, middles, each) for each in np.transpose(fitted)))
    nearest = np.searchsorted((points[1:] + points[:-1]) / 2, depths)

    found = Dispersions(*np.empty((3, len(depths))))
    for some in batches(np.broadcast_to(0, (len(DISPERSIONS), len(depths)))):
        posterior = likelihoods(some) * priors.take(nearest[some], axis=1)
        posterior /= posterior.sum(axis=0)
        variances = noise[some] + DISPERSIONS[:, None]
        typical = np.exp(np.einsum("dr,dr->r", posterior, np.log(variances)))
        found.mean[some] = DISPERSIONS @ posterior
        found.typical[some] = (typical - noise[some]).clip(DISPERSIONS[0])
        found.degrees[some] = _degrees(posterior, variances)
    return found


def _degrees(posterior: Floats, variances: Floats) -> Floats:
    """Those of the inverse chi-square that is as unsure of the variance as the posterior is.

    Of two ways to match it the more cautious counts, since small p-values hang on its upper tail.
    """
    weighted = posterior * variances
    mean = weighted.sum(axis=0)
    over_harmonic = mean * (posterior / variances).sum(axis=0)
    spread = np.einsum("dr,dr->r", weighted, variances) / mean**2 - 1
    return np.minimum(2 + 2 / (over_harmonic - 1).clip(1e-9), 4 + 2 / spread.clip(1e-9))


def _prior(centres: Floats, spreads: Floats) -> Floats:
    """Student's t over LOG_DISPERSIONS, a column for each centre and spread."""
    distances = (LOG_DISPERSIONS[:, None] - centres) / spreads
    density = (1 + distances**2 / _TAIL_DEGREES) ** (-(_TAIL_DEGREES + 1) / 2)
    return density / density.sum(axis=0)


_CENTRES, _WIDTHS = (grid.ravel() for grid in np.meshgrid(LOG_DISPERSIONS, _SPREADS))
_PRIORS = _prior(_CENTRES, _WIDTHS)


def _best_prior(likelihoods: Floats) -> tuple[float, float]:
    """The centre and spread of log dispersions that best explain these regions."""
    evidence = np.log(likelihoods.T @ _PRIORS).sum(axis=0)
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    centre = weights @ _CENTRES
    # Few regions leave the centre unsure, which widens the prior.
    return centre, np.sqrt(weights @ (_WIDTHS**2 + (_CENTRES - centre) ** 2))


def sets_that_vary_alike(levels: Floats, groups: Codes, model: Model) -> Codes:
    """For each library, the set that shares a dispersion: all are one, unless that misleads.

    It does when a small group varies more than a large one, as tumours do beside normal tissue.
    `levels` are on a scale where their variance depends little on their mean.
    """
    together = np.zeros_like(groups)
    spare = 1 - (basis(model.matrix) ** 2).sum(axis=1)
    mean_of = averaging(groups)
    is_replicated = np.bincount(groups, spare) > 0.75
    if is_replicated.sum() < 2 or levels.shape[1] < _FEWEST_IN_BAND:
        return together
    squares = (residuals(model.matrix, levels) ** 2).mean(axis=1)
    variances = (mean_of @ squares) / (mean_of @ spare).clip(1e-9)
    widest = np.argmax(variances * is_replicated)
    sets = np.where(is_replicated[groups], groups, widest)
    directions = basis(model.tested_alone)
    true = np.linalg.eigvalsh(directions.T * variances[sets] @ directions)
    misleads = true.max() > _UNDERSTATED * squares.sum() / spare.sum()
    misleads |= variances[sets].max() > _UNLIKE * variances[sets].min()
    return np.unique(sets, return_inverse=True)[1] if misleads else together


def of_libraries(found: list[Dispersions], sets: Codes) -> Floats:
    """Each library's dispersions. Satterthwaite's rule is rough, so several sets get the higher."""
    return np.array([each.mean if len(found) > 1 else each.typical for each in found])[sets]


def combined_degrees(variances: Floats, degrees: Floats, sets: Codes, model: Model) -> Floats:
    """Satterthwaite's degrees of freedom of the tested effects. `degrees` has a row a set."""
    parts = variances * (basis(model.tested_alone) ** 2).sum(axis=1, keepdims=True)
    of_sets = np.array([parts[sets == each].sum(axis=0) for each in range(len(degrees))])
    return of_sets.sum(axis=0) ** 2 / (of_sets**2 / degrees).sum(axis=0)
