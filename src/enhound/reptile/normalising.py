"""Maps a sample's intensities onto the genome-wide distribution that a model was trained on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.tracks.failed_experiment import LEAST_METHYLATION
from enhound.tracks.survey import LEVELS, Floats
from enhound.tracks.units import Unit

MEDIAN, UPPER_QUARTILE = LEVELS.index(0.5), LEVELS.index(0.75)
MOST_STRETCH = 1.5
MOST_SQUEEZE = 0.85
FAR = 1e9


@dataclass(frozen=True)
class Curve:
    """An increasing map made of straight lines."""

    source: Floats
    target: Floats

    def __call__(self, values: NDArray[np.floating]) -> NDArray[np.float32]:
        return np.interp(values, self.source, self.target).astype(np.float32)


def matching_curve(own: Floats, trained: Floats, unit: str) -> Curve:
    """The map from a sample's quantiles to the training data's."""
    if unit == Unit.FOLD_CHANGE:
        return _match_quantiles(own, trained)
    ratio = trained[MEDIAN] / own[MEDIAN] if min(own[MEDIAN], trained[MEDIAN]) > 0 else 1.0
    if unit == Unit.LEVEL:
        ratio = min(ratio, MOST_STRETCH)
        return Curve(np.array([0, 1 / ratio]), np.array([0.0, 1.0]))
    return Curve(np.array([-FAR, FAR]), np.array([-FAR, FAR]) * ratio)


def against_surroundings(
    levels: NDArray[np.floating], surroundings: NDArray[np.floating], trained_median: float
) -> NDArray[np.float32]:
    """Methylation as it would be if its surroundings had the training data's usual level."""
    scaled = levels * trained_median / np.maximum(surroundings, LEAST_METHYLATION)
    return np.minimum(scaled, 1, dtype=np.float32)


def _match_quantiles(own: Floats, trained: Floats) -> Curve:
    """Quantile normalisation alone would give every genome the same share of enhancers.

    So heights above the median are stretched only so far, lest noise become peaks, and squeezed
    little further than the sample's noise is wider, lest many true peaks become background.
    """
    heights, wanted = own - own[MEDIAN], trained - trained[MEDIAN]
    squeeze = MOST_SQUEEZE * min(1, wanted[UPPER_QUARTILE] / max(heights[UPPER_QUARTILE], 1e-6))
    lowest, highest = np.sort([heights * squeeze, heights * MOST_STRETCH], axis=0)
    return Curve(_extended(own), _extended(trained[MEDIAN] + np.clip(wanted, lowest, highest)))


def _extended(knots: Floats) -> Floats:
    return np.concatenate([[knots[0] - 1000], knots, [knots[-1] + 1000]])
