"""GEP's recipe, set up for cross-validation."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enhound.evaluate.trials import FULL, Trial
from enhound.gep.scoring import feature_matrix
from enhound.gep.training import choose_features, fit_table
from enhound.models.folds import Mask
from enhound.models.model import Classifier
from enhound.models.recipes import Recipe


def gep_trial(
    tables: Mapping[str, pd.DataFrame], features: Sequence[str], recipe: Recipe, seed: int
) -> Trial:
    """`tables` has a training table for each cell type. Only the features that all share count."""
    table = pd.concat(tables.values(), join="inner", ignore_index=True)
    inputs = choose_features(table, features)
    samples = np.repeat(list(tables), [len(each) for each in tables.values()])

    def predict(train: Mask, test: Mask) -> np.ndarray:
        classifier = fit_table(recipe, table[train], inputs, seed).classifier
        return classifier.score(feature_matrix(table[test], inputs))

    def fit(threads: int) -> dict[str, tuple[Classifier, list[str]]]:
        return {"enhancer": (fit_table(recipe, table, inputs, seed, threads).classifier, inputs)}

    examples = table[["label", "chrom"]].assign(sample=samples, element=table.index)
    return Trial(examples, {FULL: predict}, fit)
