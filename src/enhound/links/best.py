"""Which of an element's links names its best gene."""

import numpy as np
import pandas as pd

ACTIVITY_POWER = 0.5  # chosen on K562's screens, with chromosomes held out


def eligible(genes: pd.DataFrame) -> np.ndarray:
    """The genes that may be named.

    A non-coding neighbour, often transcribed from the enhancer itself, would hide its target.
    So would a gene with an inactive promoter that has RNA from reading through.
    """
    return (genes["coding"] & ~genes["silent"] & ~genes["inactive_promoter"]).to_numpy()


def merit(scores: np.ndarray, activity: np.ndarray, power: float = ACTIVITY_POWER) -> np.ndarray:
    """Ranks the links of one element: their scores, weighed by the activity of their promoters.

    A score assumes that the gene is expressed, and rises as the promoter weakens. Alone, it would
    favour the genes that are least likely to be on.
    """
    return scores * activity**power
