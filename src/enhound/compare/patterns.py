"""Sorting the regions that change into a few patterns across the groups."""

import warnings

import numpy as np
import pandas as pd

from enhound.compare.model import Codes, Floats
from enhound.compare.scale import spaced

_MOST_PATTERNS, _FEWEST_IN_PATTERN = 8, 4
_MOST_REGIONS, _STARTS = 2000, 4
_LEAST_SHARE = 0.04  # so that the false discoveries make no pattern of their own
_ALIKE = 0.8  # the correlation at which two patterns are one


def find_patterns(profiles: Floats) -> Codes:
    """Numbers from 1, in the order of the patterns' peaks. `profiles` has a row a region.

    Regions are clustered by the shape of their log levels, into as many patterns as stay distinct.
    """
    shapes = _shapes(profiles)
    some = shapes[spaced(np.arange(len(shapes)), _MOST_REGIONS)]
    most = min(
        _MOST_PATTERNS, len(some) // _FEWEST_IN_PATTERN, len(np.unique(some.round(6), axis=0))
    )
    tried = (_large(_means(some, count), some) for count in range(2, most + 1))
    centres = max(filter(_are_distinct, tried), key=len, default=some[:0])
    if len(centres) < 2:
        return np.ones(len(profiles), np.intp)
    weights = np.exp(4 * centres)
    centres = centres[np.argsort(weights @ np.arange(centres.shape[1]) / weights.sum(axis=1))]
    return np.unique((shapes @ centres.T).argmax(axis=1), return_inverse=True)[1] + 1


def _shapes(profiles: Floats) -> Floats:
    centred = profiles - profiles.mean(axis=1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-12)


def _means(shapes: Floats, count: int) -> Floats:
    """The best of a few runs of k-means."""
    from scipy.cluster.vq import kmeans2  # most comparisons have no patterns to load it for

    with warnings.catch_warnings(action="ignore"):  # of a run that empties a cluster
        runs = [kmeans2(shapes, count, minit="++", seed=seed)[0] for seed in range(_STARTS)]
    return max(map(_shapes, runs), key=lambda centres: (shapes @ centres.T).max(axis=1).sum())


def _large(centres: Floats, shapes: Floats) -> Floats:
    sizes = np.bincount((shapes @ centres.T).argmax(axis=1), minlength=len(centres))
    return centres[sizes >= max(_FEWEST_IN_PATTERN, _LEAST_SHARE * len(shapes))]


def _are_distinct(centres: Floats) -> bool:
    return bool(np.triu(centres @ centres.T, 1).max(initial=0) < _ALIKE)


def pattern_table(profiles: pd.DataFrame | None, patterns: pd.Series | None) -> pd.DataFrame:
    """A row for each pattern and group: the quartiles of its regions' levels about their means."""
    names = [
        "pattern",
        "sites",
        "highest_in",
        "group",
        "median",
        "lower_quartile",
        "upper_quartile",
    ]
    if profiles is None or patterns is None:
        return pd.DataFrame(columns=names)
    centred = profiles.sub(profiles.mean(axis=1), axis=0)
    rows = [
        (pattern, len(own), own.median().idxmax(), group, *own[group].quantile([0.5, 0.25, 0.75]))
        for pattern, own in centred.groupby(patterns)
        for group in profiles.columns
    ]
    return pd.DataFrame(rows, columns=names)
