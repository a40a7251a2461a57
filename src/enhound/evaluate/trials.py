"""Cross-validation of any recipe: held-out metrics, a learning curve and feature importances."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.evaluate.results import Judge, chance, rows
from enhound.models.folds import Mask, grouped_folds, out_of_fold, stratified_folds
from enhound.models.model import Classifier

Split = Literal["stratified", "chromosome", "sample"]
COLUMNS = ["variant", "held_out", "training_share", "metric", "value", "low", "high"]
CURVE_SHARES = (0.1, 0.25, 0.5, 0.75)
FULL = "full"


@dataclass(frozen=True)
class Trial:
    """Labelled examples, and ways to predict some of them from others.

    `examples` has a `label`, a `sample`, an `element` that its rows in other samples share, and
    a `chrom` if it is known. `variants` map masks of training and test rows to the test scores.
    `fit` gives each classifier, with the names of its inputs, fitted to all the rows.
    """

    examples: pd.DataFrame
    variants: Mapping[str, Callable[[Mask, Mask], np.ndarray]]
    fit: Callable[[int], Mapping[str, tuple[Classifier, list[str]]]]


def assign_folds(examples: pd.DataFrame, split: Split, count: int, seed: int) -> np.ndarray:
    """Each row's fold, by name. Within a split by element or chromosome, samples move together."""
    if split == "sample":
        if examples["sample"].nunique() < 2:
            raise InputError("holding out a sample needs labels for at least two samples.")
        return examples["sample"].to_numpy(str)
    if split == "chromosome":
        if "chrom" not in examples:
            raise InputError("the table gives no chromosomes to hold out. Use --split stratified.")
        numbers = grouped_folds(examples["chrom"].to_numpy(str), count)
    else:
        active = examples.groupby("element")["label"].any()
        element = active.index.get_indexer(pd.Index(examples["element"]))
        numbers = stratified_folds(active, count, seed)[element]
    return np.char.add("fold ", (numbers + 1).astype(str))


def cross_validation(
    trial: Trial, folds: np.ndarray, learning_curve: bool, judge: Judge, threads: int = 1
) -> pd.DataFrame:
    labels = trial.examples["label"].to_numpy(bool)
    numbers, names = pd.factorize(folds)
    draws = _training_draws(labels, judge.seed)

    def measure(variant: str, share: float) -> Iterator[dict[str, Any]]:
        predict = trial.variants[variant]
        scores = out_of_fold(
            lambda train, test: predict(train & (draws < share), test), numbers, threads
        )
        keys = {"variant": variant, "training_share": share}
        yield from rows(judge.predictions(labels, scores), held_out="all", **keys)
        for name in sorted(names, key=lambda name: (len(name), name)) if share == 1 else ():
            test = folds == name
            if len(set(labels[test])) == 2:
                yield from rows(
                    judge.predictions(labels[test], scores[test]), held_out=name, **keys
                )

    runs = [(variant, 1.0) for variant in trial.variants]
    runs += [(FULL, share) for share in CURVE_SHARES if learning_curve]
    results = [row for run in runs for row in measure(*run)]
    results += rows(chance(labels), variant="chance", held_out="all", training_share=0)
    return pd.DataFrame(results, columns=COLUMNS)


def _training_draws(labels: Mask, seed: int) -> np.ndarray:
    """Each row's random place in its class, from 0 to 1: smaller training sets nest in larger."""
    noise = pd.Series(np.random.default_rng(seed).random(len(labels))).groupby(labels)
    return ((noise.rank(method="first") - 1) / noise.transform("size")).to_numpy()


def feature_importances(trial: Trial, threads: int = 1) -> pd.DataFrame:
    tables = [
        pd.DataFrame(
            {"classifier": role, "feature": inputs, "importance": classifier.importances}
        ).sort_values("importance", ascending=False, kind="stable")
        for role, (classifier, inputs) in trial.fit(threads).items()
    ]
    return pd.concat(tables, ignore_index=True)
