"""Scores regions with a GEP model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.gep.choice import ENHANCER, RANKING
from enhound.gep.features import feature_table
from enhound.gep.peaks import Peaks
from enhound.models.model import Model

_DECIMALS = 5  # so that a score is the same after a trip through a text file


def score_regions(
    model: Model,
    regions: pd.DataFrame,
    peaks: Peaks,
    tss: pd.DataFrame,
    least_width: int,
    threads: int = 1,
) -> np.ndarray:
    """A score from 0 to 1 for each region. Narrow ones are read at the width of a window."""
    features = feature_table(widen(regions, least_width), peaks, tss, model.feature_names)
    return score_features(model, features, threads)


def widen(regions: pd.DataFrame, least_width: int) -> pd.DataFrame:
    window = intervals.resize(regions[PLACE], least_width)
    return window.assign(
        start=np.minimum(window["start"], regions["start"]),
        end=np.maximum(window["end"], regions["end"]),
    )


def score_features(model: Model, features: pd.DataFrame, threads: int = 1) -> np.ndarray:
    """Above 0.5 for what the paper's classifier accepts; a ranking orders each side."""

    def chance(role: str) -> np.ndarray:
        values = feature_matrix(features, model.settings["inputs"][role])
        return model.classifiers[role].score(values, threads).astype(float)

    scores = chance(ENHANCER)
    if RANKING in model.classifiers:
        scores = ((scores > 0.5) + scores * chance(RANKING)) / 2
    return scores.round(_DECIMALS)


def feature_matrix(features: pd.DataFrame, names: Sequence[str]) -> np.ndarray:
    """The named columns as classifiers take them: features by rows."""
    return np.array([features[name] for name in names], dtype=np.float32)
