"""Scoring a region that lacks a mark as a sample without that mark would be scored."""

import logging
from collections.abc import Callable, Collection
from functools import cache

import numpy as np
from numpy.typing import NDArray

from enhound.base.marks import METH
from enhound.models.model import Candidates, Model
from enhound.reptile.choice import DEVIATION, compared_marks, marks_of, stand_in
from enhound.reptile.features import Intensities, Values
from enhound.reptile.normalising import Curve
from enhound.reptile.scoring import Scorer
from enhound.reptile.settings import WindowSettings
from enhound.reptile.target import Target
from enhound.tracks.survey import LEAST_WINDOWS

log = logging.getLogger(__name__)

Score = Callable[[Intensities, int], Values]

CALIBRATION_WINDOWS = 30_000
WINDOWS_PER_KNOT = 30
NOTABLE_SHARE = 0.1  # whole-genome data leaves a few windows in a hundred without a mark


class GapScorer(Scorer):
    """A Scorer that never takes a mark's absence for its background level.

    Default models share a scale, so the one for the remaining marks stands in. Any other model
    gives the score that it gives on average, in this sample, to windows that look the same in the
    remaining marks. Where neither can be done, the score is NaN.
    """

    def __init__(self, model: Model, target: Target, models: Candidates) -> None:
        super().__init__(model, target)
        self._models = models
        self._scorer = cache(lambda name: Scorer(models.load(name), target))
        self._without = cache(self._score_without)

    def score(self, intensities: Intensities, kind: str, threads: int = 1) -> Values:
        gaps = self.features.gaps(intensities)
        incomplete = np.logical_or.reduce(gaps)
        if kind not in self.model.classifiers or not incomplete.any():
            return super().score(intensities, kind, threads)
        scores = np.full(len(incomplete), np.nan, np.float32)
        scores[~incomplete] = super().score(intensities[~incomplete], kind, threads)
        left = np.flatnonzero(incomplete)
        while len(left):
            pattern = gaps[:, left[0]]
            alike = (gaps[:, left] == pattern[:, None]).all(axis=0)
            rows, left = left[alike], left[~alike]
            absent = frozenset(np.array(self.features.names)[pattern].tolist())
            if score := self._without(absent, kind):
                scores[rows] = score(intensities[rows], threads)
        return scores

    def warn_of_gaps(self, intensities: Intensities, what: str) -> dict[str, float]:
        """Gives, of the regions that have any mark, the share that lacks each."""
        gaps = dict(zip(self.features.names, self.features.gaps(intensities), strict=True))
        marks = marks_of(self.model)
        reached = ~np.logical_and.reduce([gaps[mark] for mark in marks])
        shares = {m: round(float(gaps[m][reached].mean()), 3) for m in marks if reached.any()}
        for mark, share in shares.items():
            if share >= NOTABLE_SHARE:
                log.warning(
                    "%s of %s has no data in %.0f%% of the %s. Those are scored from the "
                    "other marks, or not at all if no model can read them.",
                    *(mark, self.target.sample, 100 * share, what),
                )
        return shares

    def surveyed(self) -> Intensities:
        """The sample of the genome's windows. The target must have a background."""
        background, sample = self.target.background, self.target.sample
        own = {m: background[m][sample].means.astype(np.float32) for m in marks_of(self.model)}
        references = {m: self.target.pooled(m).means for m in compared_marks(self.model)}
        return Intensities(
            np.full(len(next(iter(own.values()))), WindowSettings().reptile_window), own, references
        )

    def _score_without(self, absent: frozenset[str], kind: str) -> Score | None:
        if set(marks_of(self.model)) - absent <= {METH}:
            return None
        if not self.model.settings.get("default") and (curve := self._calibration(absent, kind)):
            return lambda rows, threads: curve(Scorer.score(self, rows, kind, threads))
        if model := stand_in(self.model, absent, self._models):
            scorer = self._scorer(model.name)
            return lambda rows, threads: scorer.score(rows, kind, threads)
        return None

    def _calibration(self, absent: Collection[str], kind: str) -> Curve | None:
        """From a window's score with the features hidden to the mean of such windows' real ones."""
        if not self.target.background:
            return None
        windows = self.surveyed()
        complete = np.flatnonzero(~self.features.gaps(windows).any(axis=0))
        if len(complete) < 2 * LEAST_WINDOWS:
            return None
        windows = windows[complete[:: -(-len(complete) // CALIBRATION_WINDOWS)]]
        nothing = np.full(len(windows.widths), np.nan, np.float32)
        hidden = Intensities(
            windows.widths,
            {m: nothing if m in absent else v for m, v in windows.own.items()},
            {m: nothing if m + DEVIATION in absent else v for m, v in windows.references.items()},
        )
        return _mean_curve(super().score(hidden, kind), super().score(windows, kind))


def _mean_curve(source: Values, target: Values) -> Curve:
    """The mean of `target` as a rising function of `source`."""
    _, value, counts = np.unique(source, return_inverse=True, return_counts=True)
    # Counted from the top, where the calls are. Equal values share a knot.
    groups = ((len(source) - np.cumsum(counts)) // WINDOWS_PER_KNOT)[value]
    sizes = np.bincount(groups)

    def means(values: Values) -> NDArray[np.float64]:
        return np.sort(np.bincount(groups, values)[sizes > 0] / sizes[sizes > 0])

    return Curve(means(source), means(target))
