"""Fits classifiers. With `growing`, this is the only code that needs scikit-learn.

It is imported only to fit, so that a run can be planned where it is not installed.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.base.errors import InputError
from enhound.models.checks import feature_matrix, require_feature_count
from enhound.models.folds import Mask, out_of_fold, stratified_folds
from enhound.models.growing import grow_forest
from enhound.models.linear import Linear
from enhound.models.model import Classifier
from enhound.models.recipes import ForestRecipe, LinearRecipe, Recipe, SvmRecipe
from enhound.models.svm import Svm

Floats = NDArray[np.float64]
PLATT_FOLDS = 3


def fit(
    recipe: Recipe,
    values: ArrayLike,
    labels: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Classifier:
    """Fit to values (features by rows). The result is the same at any thread count."""
    matrix = feature_matrix(values, np.shape(values)[0])
    require_feature_count(len(matrix))
    classes = np.asarray(labels, bool)
    _require_each_class(classes, 2 if isinstance(recipe, SvmRecipe) else 1)
    row_weights = None if weights is None else np.asarray(weights, np.float64)
    match recipe:
        case ForestRecipe():
            return grow_forest(recipe, matrix, classes, row_weights, seed, threads)
        case LinearRecipe():
            return _fit_linear(recipe, matrix, classes, row_weights)
        case SvmRecipe():
            return _fit_svm(recipe, matrix, classes, row_weights, seed, threads)


def cross_validate(
    recipe: Recipe,
    values: ArrayLike,
    labels: ArrayLike,
    folds: NDArray[np.int64],
    *,
    weights: ArrayLike | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Floats:
    """Each row's score from a classifier fitted to the other folds."""
    matrix, classes = np.asarray(values), np.asarray(labels)

    def predict(train: Mask, test: Mask) -> NDArray[np.float32]:
        kept = None if weights is None else np.asarray(weights)[train]
        classifier = fit(recipe, matrix[:, train], classes[train], weights=kept, seed=seed)
        return classifier.score(matrix[:, test])

    return out_of_fold(predict, folds, threads)


def _require_each_class(labels: Mask, least: int) -> None:
    positives = int(labels.sum())
    if min(positives, len(labels) - positives) < least:
        raise InputError(
            f"training needs at least {least} positive and {least} negative rows, but has "
            f"{positives} and {len(labels) - positives}: add labelled regions"
        )


def _standardise(values: NDArray[np.float32]) -> tuple[Floats, Floats, Floats]:
    """Standardised rows by features, with each feature's mean and spread."""
    rows = values.T.astype(np.float64)
    means = rows.mean(axis=0)
    spreads = np.where(np.ptp(rows, axis=0) > 0, rows.std(axis=0), 1)
    return (rows - means) / spreads, means, spreads


def _fit_linear(
    recipe: LinearRecipe, values: NDArray[np.float32], labels: Mask, weights: Floats | None
) -> Linear:
    from sklearn.linear_model import LogisticRegression

    rows, means, spreads = _standardise(values)
    fitted = LogisticRegression(C=recipe.c, solver="newton-cholesky").fit(rows, labels, weights)
    slopes = fitted.coef_[0] / spreads
    return Linear(slopes, float(fitted.intercept_[0] - slopes @ means), spreads)


def _fit_svm(
    recipe: SvmRecipe,
    values: NDArray[np.float32],
    labels: Mask,
    weights: Floats | None,
    seed: int,
    threads: int,
) -> Svm:
    from sklearn.svm import SVC

    rows, means, spreads = _standardise(values)
    gamma = recipe.gamma or 1 / len(values)

    def machine(train: Mask) -> SVC:
        kept = None if weights is None else weights[train]
        return SVC(C=recipe.c, gamma=gamma).fit(rows[train], labels[train], kept)

    # Platt's sigmoid is fitted to held-out margins: a machine's own are too confident.
    margins = out_of_fold(
        lambda train, test: machine(train).decision_function(rows[test]),
        stratified_folds(labels, PLATT_FOLDS, seed),
        threads,
    )
    sigmoid = _fit_linear(LinearRecipe(), margins[None].astype(np.float32), labels, weights)
    whole = machine(np.ones(len(labels), bool))
    slope = sigmoid.weights[0]
    return Svm(
        centres=means,
        scales=np.sqrt(gamma) / spreads,
        vectors=np.sqrt(gamma) * whole.support_vectors_,
        weights=slope * whole.dual_coef_[0],
        intercept=float(slope * whole.intercept_[0] + sigmoid.intercept),
    )
