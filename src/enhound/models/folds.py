"""Cross-validation: which rows are held out together, and the loop that holds them out."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map

Mask = NDArray[np.bool_]


def stratified_folds(labels: ArrayLike, count: int = 10, seed: int = 0) -> NDArray[np.int64]:
    """A random fold for each row, such that each class is spread evenly over the folds."""
    labels = np.asarray(labels)
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    by_class = shuffled[np.argsort(labels[shuffled], kind="stable")]
    folds = np.empty(len(labels), np.int64)
    folds[by_class] = np.arange(len(labels)) % count
    return folds


def grouped_folds(groups: ArrayLike, count: int | None = None) -> NDArray[np.int64]:
    """Folds of about equal size that keep each group whole. By default a group is a fold."""
    _, members, sizes = np.unique(np.asarray(groups), return_inverse=True, return_counts=True)
    if count is None:
        return members
    totals = np.zeros(count, np.int64)
    folds = np.empty(len(sizes), np.int64)
    for group in np.argsort(-sizes, kind="stable"):
        folds[group] = totals.argmin()
        totals[folds[group]] += sizes[group]
    return folds[members]


def out_of_fold(
    predict: Callable[[Mask, Mask], ArrayLike], folds: NDArray[np.int64], threads: int = 1
) -> NDArray[np.float64]:
    """Each row's score from `predict(train, test)`, called with its fold as the test rows."""
    tests = [folds == fold for fold in np.unique(folds)]
    if len(tests) < 2:
        raise InputError("cross-validation needs at least two folds, but all rows fall in one")
    scores = np.empty(len(folds))
    predictions = ordered_map(lambda test: predict(~test, test), tests, threads)
    for test, prediction in zip(tests, predictions, strict=True):
        scores[test] = prediction
    return scores
