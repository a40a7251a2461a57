"""How much replicates vary in each region, shrunk towards regions of like depth."""

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from enhound.compare.likelihood import adjusted_likelihoods

Floats = NDArray[np.float64]

LOG_DISPERSIONS = np.linspace(np.log(1e-4), np.log(20), 62)
_NODES = 20  # where the likelihood is computed; a polynomial through them gives the rest
_SPREADS = np.geomspace(0.5, 2.5, 9)
_TAIL_DEGREES = 10  # heavy tails let a wild region keep its own dispersion
_MOST_BANDS, _FEWEST_IN_BAND, _MOST_IN_BAND = 20, 50, 2000


def shrunken_dispersions(counts: Floats, means: Floats, design: Floats) -> tuple[Floats, Floats]:
    """Each region's dispersion, and the degrees of freedom that its variance is known with."""
    depths = means.mean(axis=1)
    likelihoods = likelihood_curves(counts, means, design)
    posterior = likelihoods * _prior(*_trend(likelihoods, np.log(depths)))
    posterior /= posterior.sum(axis=1, keepdims=True)
    dispersions = np.exp(LOG_DISPERSIONS)
    # The test divides by the variance, so match the spread of its inverse to a chi-square's.
    precisions = 1 / (1 / depths[:, None] + dispersions)
    precision = np.einsum("ij,ij->i", posterior, precisions)
    spread = np.einsum("ij,ij,ij->i", posterior, precisions, precisions) / precision**2 - 1
    return posterior @ dispersions, 2 / spread.clip(1e-9)


def likelihood_curves(counts: Floats, means: Floats, design: Floats) -> Floats:
    """At LOG_DISPERSIONS, each region's highest being 1."""
    nodes, points = chebyshev.chebpts2(_NODES), np.linspace(-1, 1, len(LOG_DISPERSIONS))
    at_nodes = np.empty((len(counts), _NODES))
    dispersions = np.exp(np.interp(nodes, points, LOG_DISPERSIONS))
    adjusted_likelihoods(counts, means, design, dispersions, at_nodes)
    curves = at_nodes @ chebyshev.chebval(
        points, chebyshev.chebfit(nodes, np.eye(_NODES), _NODES - 1)
    )
    curves -= curves.max(axis=1, keepdims=True)
    return np.exp(curves, out=curves)


def _prior(centres: Floats, spreads: Floats) -> Floats:
    """Student's t over LOG_DISPERSIONS, a row for each centre and spread."""
    distances = (LOG_DISPERSIONS - centres[:, None]) / spreads[:, None]
    density = (1 + distances**2 / _TAIL_DEGREES) ** (-(_TAIL_DEGREES + 1) / 2)
    return density / density.sum(axis=1, keepdims=True)


def _trend(likelihoods: Floats, depths: Floats) -> tuple[Floats, Floats]:
    """The centre and spread that best explain each band of depth, joined by lines."""
    centres, spreads = (grid.ravel() for grid in np.meshgrid(LOG_DISPERSIONS, _SPREADS))
    priors = _prior(centres, spreads)
    count = min(max(len(depths) // _FEWEST_IN_BAND, 1), _MOST_BANDS)
    fitted = []
    for band in np.array_split(np.argsort(depths, kind="stable"), count):
        some = band[:: 1 + len(band) // _MOST_IN_BAND]
        evidence = np.log(likelihoods[some] @ priors.T).sum(axis=0)
        weights = np.exp(evidence - evidence.max())
        weights /= weights.sum()
        centre = weights @ centres
        # Few regions leave the centre unsure, which widens the prior.
        spread = np.sqrt(weights @ (spreads**2 + (centres - centre) ** 2))
        fitted.append((np.median(depths[band]), centre, spread))
    middles, band_centres, band_spreads = np.transpose(fitted)
    return np.interp(depths, middles, band_centres), np.interp(depths, middles, band_spreads)
