"""Enhancer scores from a REPTILE model.

The paper's model is a classifier for regions and one for DMRs, which know the signature of an
enhancer. A default model adds a logistic model of activity in a reporter assay. That ranks
enhancer-like regions better, but has never seen background, so the signature holds a veto.
There the signature reads only the sample's own marks, which come first among the features.
"""

import logging
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.genome.feature_tables import FeatureTables
from enhound.models.model import Model
from enhound.reptile.choice import compared_marks, marks_of
from enhound.reptile.features import TYPICAL, Features, Intensities, Values, background_key
from enhound.reptile.normalising import MEDIAN
from enhound.reptile.target import Target
from enhound.tracks.survey import LEVELS
from enhound.tracks.units import Unit

log = logging.getLogger(__name__)

REGIONS, DMRS, ACTIVITY = "regions", "dmrs", "activity"
# A default model's odds are SCALE * (signature + 0.02) ** 2 * (odds of activity + 0.5). The last
# term lets a clear signature through where the references share it.
SCALE, LEAST_SIGNATURE, LEAST_ACTIVITY = 1.5, 0.02, 0.5
# The widths that reporter assays test; the trend is not followed beyond them.
WIDTH_RANGE = (300, 5000)
BLOCK_ROWS = 65_536
UNUSUAL_METHYLATION_GAP = 0.2


class Scorer:
    """Scores regions and DMRs of one target with one model."""

    def __init__(self, model: Model, target: Target) -> None:
        check_model(model)
        self.model, self.target = model, target
        self.features = Features(model, target)

    def score(self, intensities: Intensities, kind: str, threads: int = 1) -> Values:
        """Scores from 0 to 1 of REGIONS or of DMRS; all 0 if the model knows no DMRs."""
        scores = np.zeros(len(intensities.widths), np.float32)
        if kind in self.model.classifiers:
            for first in range(0, len(scores), BLOCK_ROWS):
                rows = slice(first, first + BLOCK_ROWS)
                scores[rows] = self._score_block(intensities[rows], kind, threads)
        return scores

    def score_tables(self, tables: FeatureTables, threads: int = 1) -> Values:
        """For each region, the highest of its own score and its DMRs'."""
        scores = self.score(Intensities.from_table(tables.regions, self.target), REGIONS, threads)
        if tables.dmrs is not None:
            inside = self.score(Intensities.from_table(tables.dmrs, self.target), DMRS, threads)
            np.fmax.at(scores, tables.owners, inside)
        return scores

    def score_among_windows(self, dmrs: Intensities, window_scores: Values, width: int) -> Values:
        """DMRs' scores in a genome scan, given the score of the window centred on each.

        A default model averages the two in log odds, since a DMR holds few reads, and does not
        count its narrowness against it, since it competes with that window for the same call.
        """
        if not {ACTIVITY, DMRS} <= self.model.classifiers.keys():
            return self.score(dmrs, DMRS)
        own = self.score(replace(dmrs, widths=np.full(len(dmrs.widths), width)), DMRS)
        around = np.where(np.isnan(window_scores), own, window_scores)
        favour = np.sqrt(own * around)
        return favour / (favour + np.sqrt((1 - own) * (1 - around)))

    def warn_of_mismatches(self, has_dmrs: bool) -> None:
        if has_dmrs and DMRS not in self.model.classifiers:
            log.warning("Model %s was trained without DMRs, so they are unused.", self.model.name)
        for number, feature in enumerate(self.model.features):
            if feature.unit != Unit.LEVEL or feature.name not in self.target.references:
                continue
            survey = self.target.survey(feature.name)
            trained = self.model.arrays.get(background_key(number))
            if survey is None or trained is None:
                continue
            own = survey.quantiles[MEDIAN]
            if abs(own - trained[MEDIAN]) > UNUSUAL_METHYLATION_GAP:
                log.warning(
                    "Methylation in %s is unlike the model's training data: typically %.0f%% "
                    "against %.0f%%. It was rescaled, but treat the calls with more caution.",
                    *(self.target.sample, 100 * own, 100 * trained[MEDIAN]),
                )

    def _score_block(self, intensities: Intensities, kind: str, threads: int) -> Values:
        values = self.features.of(intensities)
        classifier = self.model.classifiers[kind]
        signature = classifier.score(values[: classifier.feature_count], threads)
        if ACTIVITY not in self.model.classifiers:
            return signature
        activity = self.model.classifiers[ACTIVITY].score(with_width(values, intensities.widths))
        against = 1 - activity
        favour = SCALE * (signature + LEAST_SIGNATURE) ** 2 * (activity + LEAST_ACTIVITY * against)
        return np.divide(favour, favour + against, dtype=np.float32)


def with_width(values: Values, widths: NDArray[np.int64]) -> Values:
    """The activity model's inputs. A wide region dilutes its enhancer, so its means say more."""
    return np.vstack([values, np.log(np.clip(widths, *WIDTH_RANGE), dtype=np.float32)])


def check_model(model: Model) -> None:
    """Refuse a model file whose parts do not fit together."""
    count, marks = len(model.features), marks_of(model)
    inputs = {REGIONS: (count, len(marks)), DMRS: (count, len(marks)), ACTIVITY: (count + 1,)}
    shapes = {TYPICAL: (len(marks),)} | {background_key(n): (len(LEVELS),) for n in range(count)}
    if not (
        REGIONS in model.classifiers
        and TYPICAL in model.arrays
        and len(set(model.feature_names)) == count
        and set(compared_marks(model)) <= set(marks)
        and all(
            each.feature_count in inputs.get(kind, ()) for kind, each in model.classifiers.items()
        )
        and all(
            shapes.get(key) == array.shape and np.isfinite(array).all()
            for key, array in model.arrays.items()
        )
    ):
        raise InputError(f"model {model.name} is damaged: its parts do not fit its features.")
