"""Fold changes between two groups of libraries, and which of them are beyond chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.compare import likelihood, scale
from enhound.compare.design import Design
from enhound.compare.dispersion import shrunken_dispersions

Floats = NDArray[np.float64]

# Added to each scaled count, so that a group without fragments has a finite fold change. With no
# test to tell which are sure, the fold changes of sparse regions are damped more.
_TESTED_PSEUDOCOUNT, _UNTESTED_PSEUDOCOUNT = 0.125, 2.0
_FIRST_DISPERSION = 0.05
_COLUMNS = ["mean_count", "log2_fold_change", "pvalue", "fdr", "mean_b", "mean_a"]


@dataclass(frozen=True, eq=False)
class Changes:
    table: pd.DataFrame  # with the counts' index
    size_factors: Floats  # of the design's libraries


def find_changes(counts: pd.DataFrame, design: Design) -> Changes:
    """B over A, from a row a region and a column a library."""
    if counts.empty:
        return Changes(pd.DataFrame(columns=_COLUMNS, dtype=float), np.ones(len(design.libraries)))
    raw = _library_counts(counts, design.libraries)
    given = design.size_factors
    factors = scale.size_factors(raw) if given is None else scale.centred(given)
    scaled, seen = raw / factors, raw.any(axis=1)
    changes, pvalues, fdr = np.zeros(len(raw)), *np.full((2, len(raw)), np.nan)
    if design.why_untestable:
        levels = np.log2(scaled + _UNTESTED_PSEUDOCOUNT)
        changes = levels @ np.linalg.pinv(design.matrix)[-1]
    else:
        pvalues[:] = fdr[:] = 1
        changes[seen], pvalues[seen] = _test(raw[seen], factors, design.matrix)
        fdr[seen] = false_discovery_rates(pvalues[seen])
    in_b, in_a = (scaled[:, group].mean(axis=1) for group in (design.in_b, ~design.in_b))
    columns = scaled.mean(axis=1), changes, pvalues, fdr, in_b, in_a
    return Changes(pd.DataFrame(dict(zip(_COLUMNS, columns, strict=True)), counts.index), factors)


def _library_counts(counts: pd.DataFrame, libraries: list[str]) -> Floats:
    if empty := [name for name in libraries if not counts[name].any()]:
        raise InputError(f'"{empty[0]}" has no fragments in any region.')
    return np.ascontiguousarray(counts[libraries], float)


def _test(counts: Floats, factors: Floats, design: Floats) -> tuple[Floats, Floats]:
    """The likelihood ratio of the model with and without B, its root read as Student's t."""
    padded = counts + _TESTED_PSEUDOCOUNT * factors
    _, means = fit_means(padded, factors, design, np.full(len(counts), _FIRST_DISPERSION))
    dispersions, degrees = shrunken_dispersions(counts, means, design)
    coefficients, means = fit_means(padded, factors, design, dispersions)
    _, unchanged = fit_means(padded, factors, design[:, :-1].copy(), dispersions)
    sizes = 1 / dispersions[:, None]
    gains = padded * np.log(means / unchanged)
    gains -= (padded + sizes) * np.log1p((means - unchanged) / (unchanged + sizes))
    roots = np.sqrt(2 * gains.sum(axis=1).clip(0))
    return coefficients[:, -1] / np.log(2), 2 * special.stdtr(degrees, -roots)


def fit_means(
    counts: Floats, factors: Floats, design: Floats, dispersions: Floats
) -> tuple[Floats, Floats]:
    """Each region's most likely coefficients, and the means that they give."""
    coefficients = np.log(counts / factors) @ np.linalg.pinv(design).T
    likelihood.fit(counts, factors, design, dispersions, coefficients)
    return coefficients, factors * np.exp(coefficients @ design.T)
