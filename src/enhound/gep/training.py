"""Fits GEP models to feature tables, which have a `label` column beside the features."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.base.marks import ACTIVITY_MARK, Role, main_mark
from enhound.gep import feature_names as names
from enhound.gep.scoring import feature_matrix
from enhound.models.fitting import cross_validate, fit
from enhound.models.folds import stratified_folds
from enhound.models.model import Card, Classifier, Feature, Model
from enhound.models.recipes import ForestRecipe, LinearRecipe, Recipe, SvmRecipe

log = logging.getLogger(__name__)

# Screens hold few positives, so the ranking's weights are shrunk hard.
RANKING_RECIPE = LinearRecipe(c=0.003)
_RANKING_FEATURES = (
    names.OPEN + names.STRENGTH,
    names.OPEN + names.NEARBY,
    ACTIVITY_MARK + names.STRENGTH,
    ACTIVITY_MARK + names.NEARBY,
    main_mark(Role.COACTIVATOR) + names.STRENGTH,
)


@dataclass(frozen=True)
class Fitted:
    classifier: Classifier
    inputs: Sequence[str]


def candidates(classifier: str, trees: int) -> list[Recipe]:
    """The parameters that cross-validation chooses among, simplest first."""
    if classifier == "svm":
        return [SvmRecipe(c=c) for c in (0.1, 1, 10)]
    return [ForestRecipe(trees=trees, leaf_size=size) for size in (10, 3, 1)]


def accuracies(
    recipes: Sequence[Recipe],
    table: pd.DataFrame,
    features: Sequence[str],
    folds: int,
    seed: int = 0,
    threads: int = 1,
) -> list[float]:
    """Each recipe's cross-validated accuracy, with the two classes weighing the same."""
    labels = table["label"].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < max(folds, 4):
        raise InputError(
            f"{folds}-fold cross-validation needs {max(folds, 4)} rows of each class, but there "
            f"are {labels.sum()} positive and {(~labels).sum()} negative. Add labelled regions."
        )
    values, weights = feature_matrix(table, features), _balance(labels)
    split = stratified_folds(labels, folds, seed)
    scores = (
        cross_validate(recipe, values, labels, split, weights=weights, seed=seed, threads=threads)
        for recipe in recipes
    )
    return [float(np.average((score > 0.5) == labels, weights=weights)) for score in scores]


def fit_table(
    recipe: Recipe, table: pd.DataFrame, features: Sequence[str], seed: int = 0, threads: int = 1
) -> Fitted:
    labels = table["label"].to_numpy(bool)
    values = feature_matrix(table, features)
    classifier = fit(recipe, values, labels, weights=_balance(labels), seed=seed, threads=threads)
    return Fitted(classifier, features)


def _balance(labels: np.ndarray) -> np.ndarray:
    return len(labels) / (2 * np.bincount(labels)[labels.astype(int)])


def assemble(name: str, parts: Mapping[str, Fitted], card: Card, default: bool = False) -> Model:
    """A model from its classifiers by role. A `default` one may be chosen unasked."""
    inputs = {role: list(part.inputs) for role, part in parts.items()}
    features = dict.fromkeys(feature for listed in inputs.values() for feature in listed)
    return Model(
        name,
        "gep",
        tuple(Feature(feature, names.unit_of(feature)) for feature in features),
        {role: part.classifier for role, part in parts.items()},
        settings={"inputs": inputs, "default": default},
        card=card,
    )


def choose_features(table: pd.DataFrame, asked: Sequence[str] = ()) -> list[str]:
    """Those `asked` for, or "all"; by default the paper's nine and the user's own marks."""
    present = [name for name in table.columns if name not in ("chrom", "label")]
    plain = [name for name in present if not names.is_graded(name)]
    if list(asked) == ["all"]:
        chosen = plain
    elif asked:
        chosen = list(dict.fromkeys(map(names.canonical_feature, asked)))
    else:
        has_nine = set(names.PAPER_FEATURES) <= set(present)
        chosen = [name for name in plain if not (has_nine and name in names.SPARE_FEATURES)]
    for name in chosen:
        if name not in present:
            raise InputError(
                f"not every table has the feature {name}.{suggestion(name, present)} "
                f"They share {', '.join(present)}."
            )
    for name in filter(lambda name: _is_foreign_ratio(table, name), list(chosen)):
        problem = f"{name} is set where one of its marks is absent, so it is not a signal ratio"
        if asked:
            log.warning("%s. The model will misread peaks; use it only on such tables.", problem)
        else:
            log.info("%s, and is left out", problem)
            chosen.remove(name)
    if not chosen:
        raise InputError("the tables share no feature. Make them with gep-training-set.")
    return chosen


def _is_foreign_ratio(table: pd.DataFrame, name: str) -> bool:
    """The original tool's tables hold an undocumented quantity under the ratios' names."""
    marks = [mark for mark in names.RATIOS.get(name, ()) if mark in table]
    return any(((table[name] != 0) & (table[mark] == 0)).any() for mark in marks)


def ranking_features(screen: pd.DataFrame, marks: Sequence[str]) -> list[str]:
    """The graded features of the marks that predict activity best, or else of all `marks`."""
    graded = [mark + kind for mark in marks for kind in (names.STRENGTH, names.NEARBY)]
    graded = [name for name in graded if name in screen]
    if not graded or names.LOG_TSS_DISTANCE not in screen:
        raise InputError(
            f"the screen's table holds no peak strengths for {', '.join(marks)}. "
            "Make it with gep-training-set."
        )
    best = [name for name in _RANKING_FEATURES if name in graded]
    return [*(best or graded), names.LOG_TSS_DISTANCE]
