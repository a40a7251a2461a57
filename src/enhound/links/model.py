"""A link model: for each set of inputs, a logistic regression and its default cutoff."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.links.expressed import discounted
from enhound.links.features import FEATURES, feature_names
from enhound.links.inputs import CHROMATIN, classifier_kinds
from enhound.models.checks import require
from enhound.models.linear import Linear
from enhound.models.model import Card, Feature, Method, Model

METHOD: Method = "links"
DEFAULT_MODEL = "links"


@dataclass(frozen=True, eq=False)
class Scorer:
    features: list[str]
    classifier: Linear
    cutoff: float

    def score(self, features: Mapping[str, np.ndarray] | pd.DataFrame) -> np.ndarray:
        """From its own features, and the gene's `chance_on`."""
        values = np.array([features[name] for name in self.features], np.float32)
        return discounted(self.classifier.score(values), np.asarray(features["chance_on"]))


def assemble(name: str, scorers: Mapping[str, Scorer], card: Card) -> Model:
    """Every classifier spans all features, with no weight on those that it does not use."""

    def spread_out(scorer: Scorer) -> Linear:
        own = scorer.classifier
        weights, spreads = (
            pd.Series(values, scorer.features, float).reindex(list(FEATURES)).fillna(0).to_numpy()
            for values in (own.weights, own.spreads)
        )
        return Linear(weights, own.intercept, spreads)

    return Model(
        name,
        METHOD,
        tuple(Feature(feature, unit) for feature, (unit, _) in FEATURES.items()),
        {inputs: spread_out(scorer) for inputs, scorer in scorers.items()},
        settings={"cutoffs": {inputs: scorer.cutoff for inputs, scorer in scorers.items()}},
        card=card,
    )


def choose_scorer(model: Model, kinds: Collection[str]) -> tuple[list[str], Scorer]:
    """The one that uses most of these kinds of input, chromatin first, and the kinds it uses."""
    if model.method != METHOD:
        raise InputError(f"{model.name} is a {model.method} model, and does not link genes.")
    needs = {name: classifier_kinds(name) for name in model.classifiers}
    usable = [name for name in needs if set(needs[name]) <= set(kinds)]
    if not usable:
        missing = [kind for kind in min(needs.values(), key=len) if kind not in kinds]
        raise InputError(f"{model.name} needs inputs that are missing: {', '.join(missing)}.")
    name = max(usable, key=lambda n: (len(set(needs[n]) & set(CHROMATIN)), len(needs[n])))
    return needs[name], _scorer(model, name)


def _scorer(model: Model, name: str) -> Scorer:
    whole, cutoffs = cast(Linear, model.classifiers[name]), model.settings.get("cutoffs")
    require(
        isinstance(whole, Linear) and whole.feature_count == len(model.features),
        f"{name} is not a logistic regression on its features",
    )
    cutoff = cutoffs.get(name) if isinstance(cutoffs, dict) else None
    require(isinstance(cutoff, int | float) and 0 <= cutoff <= 1, f"{name} has no valid cutoff")
    used = np.flatnonzero(whole.weights)
    features = [model.feature_names[place] for place in used]
    unknown = sorted(set(features) - set(feature_names(classifier_kinds(name))))
    require(not unknown, f"{name} uses features that its inputs do not give: {', '.join(unknown)}")
    return Scorer(features, Linear(whole.weights[used], whole.intercept), cast(float, cutoff))
