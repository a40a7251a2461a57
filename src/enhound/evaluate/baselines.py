"""What a single kind of data predicts, as in the REPTILE paper's comparison."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.base.marks import Role, marks_with
from enhound.genome import intervals

REPRESSIVE = marks_with(Role.METHYLATION | Role.SILENCING)
WITHIN_DHS = marks_with(Role.ACTIVITY | Role.METHYLATION)
Signals = Mapping[str, np.ndarray]


def mark_baselines(signals: Signals) -> dict[str, np.ndarray]:
    """Each mark's mean in the elements; a repressive mark scores by its absence."""
    return {mark: -means if mark in REPRESSIVE else means for mark, means in signals.items()}


def dhs_baselines(
    elements: pd.DataFrame, dhs: pd.DataFrame, in_dhs: Signals
) -> dict[str, np.ndarray]:
    """The best DHS that overlaps each element, by its own strength and by the marks within it."""
    values = {"DHS": dhs["strength"].to_numpy()} | {
        f"DHS+{mark}": means for mark, means in mark_baselines(in_dhs).items() if mark in WITHIN_DHS
    }
    return {name: intervals.best_overlap(elements, dhs, each) for name, each in values.items()}
