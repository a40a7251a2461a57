"""Training on a CRISPR screen: chrom, start, end, `gene` and `regulated` for each tested pair."""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.links.expressed import discounted
from enhound.links.factors import with_enhancer_factors
from enhound.links.features import FEATURES
from enhound.links.inputs import LinkInputs, classifier_name
from enhound.links.landscape import Landscape
from enhound.links.model import Scorer, assemble
from enhound.links.screen import best_per_pair, screen_features
from enhound.models.fitting import cross_validate, fit
from enhound.models.folds import grouped_folds
from enhound.models.linear import Linear
from enhound.models.model import Card, Model
from enhound.models.recipes import LinearRecipe

RECALL = 0.7
PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0)  # scikit-learn's C: smaller is stronger
FOLDS = 5
FEWEST_PAIRS = 10
# Features overlap, so dropping one for a smaller gain in log likelihood would follow noise.
_CLEAR_GAIN = 1
_TINY = 1e-7


def train(name: str, screen: pd.DataFrame, variants: Iterable[LinkInputs], card: Card) -> Model:
    """A model with a classifier for each variant of the inputs that reaches enough of the pairs."""
    scorers, refusals = {}, []
    for inputs in map(with_enhancer_factors, variants):
        rows = screen_features(screen, Landscape(inputs))
        try:
            scorers[classifier_name(inputs.kinds)] = fit_scorer(screen, rows)
        except InputError as refusal:
            refusals.append(refusal)
    if not scorers:
        raise refusals[-1]
    return assemble(name, scorers, card)


def fit_scorer(screen: pd.DataFrame, rows: pd.DataFrame) -> Scorer:
    """Fit to rows of `screen_features`. Penalty, features and cutoff come from held-out folds."""
    # Where a tested region covers several elements, the likeliest one takes its label.
    rows = rows.sort_values(["pair", "abc"]).drop_duplicates("pair", keep="last")
    tested = screen.iloc[rows["pair"].to_numpy()]
    labels = tested["regulated"].to_numpy(bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_PAIRS:
        raise InputError(
            f"training needs {FEWEST_PAIRS} regulated pairs and {FEWEST_PAIRS} others, but of the "
            f"screen's {len(screen):,} pairs only {labels.sum():,} and {(~labels).sum():,} join a "
            "site to a gene of the annotation. Check the assembly and the genes' names."
        )
    folds = screen_folds(tested, FOLDS)

    def held_out(features: list[str], c: float) -> np.ndarray:
        return cross_validate(LinearRecipe(c), rows[features].to_numpy(float).T, labels, folds)

    def loss(features: list[str], c: float) -> float:
        scores = held_out(features, c)
        return -np.log(np.where(labels, scores, 1 - scores) + _TINY).sum()

    features = [name for name in FEATURES if name in rows]
    least, c = min((loss(features, c), c) for c in PENALTIES)
    for name in features[::-1]:
        rest = [other for other in features if other != name]
        if rest and (without := loss(rest, c)) < least - _CLEAR_GAIN:
            features, least = rest, without
    classifier = fit(LinearRecipe(c), rows[features].to_numpy(float).T, labels)
    assert isinstance(classifier, Linear)
    scores = discounted(held_out(features, c), rows["chance_on"].to_numpy())
    # Lowering the cutoff to make up for the doubtful genes too would mostly add false links.
    scores[rows["silent"]] = 0
    return Scorer(features, classifier, recall_cutoff(scores[labels]))


def recall_cutoff(regulated_scores: np.ndarray) -> float:
    """The highest cutoff that keeps `RECALL` of them, or all above 0 if those are fewer."""
    best_first = np.sort(regulated_scores)[::-1]
    kept = best_first[: math.ceil(RECALL * len(best_first))]
    return float(kept[kept > 0].min(initial=1))


def screen_folds(screen: pd.DataFrame, count: int | None) -> np.ndarray:
    """Whole chromosomes, or whole genes where a screen's hits lie on only a few chromosomes."""
    hit = screen.loc[screen["regulated"].astype(bool), "chrom"]
    return grouped_folds(screen["chrom" if hit.nunique() >= FOLDS else "gene"].astype(str), count)


def held_out_scorers(
    screen: pd.DataFrame, rows: pd.DataFrame, folds: np.ndarray
) -> dict[int, Scorer]:
    """For each fold of the screen, a scorer for which every choice was made without it."""
    row_folds = folds[rows["pair"].to_numpy()]
    return {fold: fit_scorer(screen, rows[row_folds != fold]) for fold in np.unique(folds)}


def held_out_scores(
    scorers: dict[int, Scorer], rows: pd.DataFrame, folds: np.ndarray
) -> pd.DataFrame:
    """Each tested pair's `score`, 0 if it has no link, and whether it is `linked` by default."""
    row_folds = folds[rows["pair"].to_numpy()]
    scores, linked = np.zeros(len(rows)), np.zeros(len(rows), bool)
    for fold, scorer in scorers.items():
        held = row_folds == fold
        scores[held] = scorer.score(rows[held])
        linked[held] = (scores[held] >= scorer.cutoff) & rows["likely_on"][held]
    return pd.DataFrame(
        {
            "score": best_per_pair(rows, scores, len(folds)),
            "linked": best_per_pair(rows, linked, len(folds)) > 0,
        }
    )
