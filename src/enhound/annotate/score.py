"""One sample's score at any site, on a scale that does not depend on what was measured.

A model weighs the evidence at a site, and the score says where that stands among the sample's
own candidates. Where a mark is missing, the site and the candidates are both read without it.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from enhound.annotate.placing import REPTILE, with_flanks
from enhound.annotate.score_features import design_of, promoter_flank, site_features
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked, bases_with, ranks_among
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN
from enhound.models.checks import require
from enhound.models.linear import Linear
from enhound.models.model import Model

SCORE_MODEL = "score"
# Log odds for each unit of a call's strength. No labels cover both peaks and tracks, so these are
# set and not learnt. Without open chromatin REPTILE has seen all that the peaks show, and leads.
REPTILE_WEIGHT, LEADING_WEIGHT = 0.5, 10.0
# The share of the evidence beside a promoter that is put down to the promoter, if no open site
# tells the two apart. It is set and not learnt, as CAGE and CRISPRi there also see the promoter.
PROMOTERS_SHARE = 0.15
LEAST_OPEN_WEIGHT = 0.25  # the few peaks of a very shallow library still tell something

Scale = tuple[np.ndarray, np.ndarray]  # levels of evidence, and their scores


def classifier_name(design: Collection[str]) -> str:
    return "+".join(design)


def score_of_share(share: np.ndarray) -> np.ndarray:
    """From the share of the expected enhancers that are better: 823 at 1%, 500 for the last.

    The root spreads the best calls over many scores, where their order matters most.
    """
    return 1000 / (1 + np.cbrt(share))


@dataclass(frozen=True, eq=False)
class SampleScore:
    """Call it with any sites. The sample's distal `candidates` set the scale."""

    model: Model
    marks: dict[str, Ranked]
    calls: dict[str, Ranked]
    candidates: pd.DataFrame
    genome: Genome
    settings: CombineSettings
    density: float  # the enhancers expected for each base with data
    promoters: pd.DataFrame | None
    open_sensitivity: float | None
    _scales: dict[frozenset[str], Scale] = field(default_factory=dict)  # by what was measured

    def __call__(self, sites: pd.DataFrame) -> np.ndarray:
        """From 0, where nothing marks the site, to 1000. Not rounded."""
        scores = np.zeros(len(sites))
        sources = self.marks | self.calls
        looked = pd.DataFrame({name: ranked.measured(sites) for name, ranked in sources.items()})
        for _, pattern in looked.drop_duplicates().iterrows():
            here = (looked == pattern).all(axis="columns").to_numpy()
            measured = {name: ranked for name, ranked in sources.items() if pattern[name]}
            if measured:
                scores[here] = self._scaled(sites[here], measured)
        return scores

    def _scaled(self, sites: pd.DataFrame, sources: dict[str, Ranked]) -> np.ndarray:
        measured = frozenset(sources)
        if measured not in self._scales:
            self._scales[measured] = self._scale(sources)
        return np.interp(self._evidence(sites, measured), *self._scales[measured])

    def _scale(self, sources: dict[str, Ranked]) -> Scale:
        shared = np.all([ranked.measured(self.candidates) for ranked in sources.values()], axis=0)
        reference = self.candidates[shared]
        holes = intervals.merge(pd.concat(ranked.holes for ranked in sources.values()))
        holes = holes[holes["chrom"].isin(reference["chrom"].unique())]
        bases = bases_with(reference, self.genome) - (holes["end"] - holes["start"]).sum()
        expected = self.density * bases
        weights = self._evidence(reference, frozenset(sources))
        levels = np.unique(weights[weights > 0])
        scores = score_of_share(ranks_among(levels, weights) / expected)
        return np.append(0, levels), np.append(0, scores)

    def _evidence(self, sites: pd.DataFrame, measured: frozenset[str]) -> np.ndarray:
        """Open chromatin counts in proportion to the share of active places that it finds."""
        with_all = self._log_odds(sites, measured)
        if OPEN not in measured or measured == {OPEN} or self.open_sensitivity is None:
            return with_all
        weight = max(self.open_sensitivity, LEAST_OPEN_WEIGHT)
        return weight * with_all + (1 - weight) * self._log_odds(sites, measured - {OPEN})

    def _log_odds(self, sites: pd.DataFrame, measured: frozenset[str]) -> np.ndarray:
        """Above those of a site with no peak and no call."""
        evidence = np.zeros(len(sites))
        if design := design_of(measured):
            name = classifier_name(design)
            classifier = self.model.classifiers.get(name)
            marks = {mark: self.marks[mark] for mark in design}
            features = site_features(sites, marks, self.promoters)
            require(
                isinstance(classifier, Linear)
                and self.model.settings.get("inputs", {}).get(name) == list(features),
                f"it cannot score peaks of {', '.join(design)}",
            )
            assert isinstance(classifier, Linear)
            for weight, column in zip(classifier.weights, features, strict=True):
                evidence += weight * features[column].to_numpy()
        # GEP reads the same peaks as the model does, so it counts only in their absence.
        for method in sorted(measured & self.calls.keys()):
            if method == REPTILE or not design:
                weight = REPTILE_WEIGHT if OPEN in design else LEADING_WEIGHT
                core = intervals.resize(sites[PLACE], self.settings.site_width)
                # A call on the flank counts for half as much as one on the centre.
                for around in core, with_flanks(sites, self.settings):
                    evidence += weight / 2 * self.calls[method].best(around)
        if OPEN not in design:
            evidence *= 1 - PROMOTERS_SHARE * promoter_flank(sites, self.promoters)
        return evidence
