"""Scores every element against every gene within reach."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.factors import with_enhancer_factors
from enhound.links.features import FEATURES, PairFeature, pair_features
from enhound.links.inputs import CHROMATIN, LinkInputs, pooled
from enhound.links.landscape import Landscape
from enhound.links.model import Scorer, choose_scorer
from enhound.links.promoters import with_telling_marks
from enhound.models.model import Model

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Links:
    """`element` and `gene` in these tables are rows of the landscape's elements and genes."""

    landscape: Landscape
    pairs: pd.DataFrame  # element, gene and score, sorted by element, the best first
    likely: pd.DataFrame  # the same for the default links, whatever the lowest score asked for
    score: PairFeature  # of any pair
    shown: np.ndarray  # the elements that get links
    cutoff: float  # the model's default
    evidence: list[str]  # the kinds of input that fed the scores, or said which genes are on


def link_genes(
    inputs: LinkInputs,
    model: Model,
    min_score: float | None = None,
    blacklist: pd.DataFrame | None = None,
) -> Links:
    """The links that reach `min_score`; by default, the model's cutoff.

    Links to genes that are not likely to be on count as weaker than the cutoff.
    """
    inputs = with_enhancer_factors(with_telling_marks(inputs))
    kinds, scorer = choose_scorer(model, inputs.kinds)
    if unused := [kind for kind in inputs.kinds if kind not in kinds]:
        log.warning("%s was trained without %s, and leaves it out.", model.name, ", ".join(unused))
    landscape = Landscape(inputs.only(kinds))
    if landscape.scale != 1:
        log.info(
            "Genes lie %.0f times closer than in human, so distances are scaled to match. "
            "A model trained on human ranks such links, but its probabilities are untested.",
            1 / landscape.scale,
        )
    score = pair_scores(landscape, scorer)
    least = scorer.cutoff if min_score is None else min_score
    likely_on = landscape.genes["likely_on"].to_numpy()
    shown = _shown(landscape, blacklist)
    found = []
    for element, gene in landscape.pairs(np.flatnonzero(likely_on | (least < scorer.cutoff))):
        linkable = landscape.linkable(element, gene) & shown[element]
        element, gene = element[linkable], gene[linkable]
        scores = score(element, gene)
        kept = scores >= min(least, scorer.cutoff)
        found.append((element[kept].astype(np.int32), gene[kept].astype(np.int32), scores[kept]))
    element, gene, scores = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-scores, element))
    pairs = pd.DataFrame({"element": element[order], "gene": gene[order], "score": scores[order]})
    used = {*CHROMATIN, "expression", *(FEATURES[name][1] for name in scorer.features)}
    return Links(
        landscape,
        pairs[pairs["score"] >= least].reset_index(drop=True),
        pairs[(pairs["score"] >= scorer.cutoff) & likely_on[pairs["gene"]]],
        score,
        shown,
        scorer.cutoff,
        list(dict.fromkeys([*inputs.only(kinds).promoter_marks, *(k for k in kinds if k in used)])),
    )


def pair_scores(landscape: Landscape, scorer: Scorer) -> PairFeature:
    features, chances = pair_features(landscape), landscape.genes["chance_on"].to_numpy()

    def score(element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        values = {name: features[name](element, gene) for name in scorer.features}
        return scorer.score(values | {"chance_on": chances[gene]})

    return score


def _shown(landscape: Landscape, blacklist: pd.DataFrame | None) -> np.ndarray:
    """The elements that get links. A promoter that is only assumed to be active gets none."""
    inputs, elements = landscape.inputs, landscape.elements
    shown = np.ones(len(elements), bool)
    if landscape.assumes_promoters:
        regions = [] if inputs.regions is None else [inputs.regions]
        shown = intervals.overlaps(elements, pooled([*inputs.open, *inputs.acetylated, *regions]))
    return shown if blacklist is None else shown & ~intervals.overlaps(elements, blacklist)
