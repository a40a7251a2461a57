"""Scores every element against every gene within reach."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.best import eligible, merit
from enhound.links.factors import with_enhancer_factors
from enhound.links.features import FEATURES, pair_features
from enhound.links.inputs import CHROMATIN, LinkInputs, pooled
from enhound.links.landscape import Landscape
from enhound.links.model import choose_scorer
from enhound.links.promoters import with_telling_marks
from enhound.models.model import Model

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Links:
    """`element` and `gene` in these tables are rows of the landscape's elements and genes."""

    landscape: Landscape
    pairs: pd.DataFrame  # element, gene and score, sorted by element, the best first
    best: pd.DataFrame  # each element's best gene, or -1, and that link's score
    cutoff: float  # the model's default
    evidence: list[str]  # the kinds of input that fed the scores, or said which genes are silent


def link_genes(
    inputs: LinkInputs,
    model: Model,
    min_score: float | None = None,
    blacklist: pd.DataFrame | None = None,
) -> Links:
    """The links that reach `min_score`; by default, the model's cutoff.

    Screens test only expressed genes, so a score assumes that the gene is. Links to genes that
    look silent therefore count as weaker than the cutoff, whatever their score.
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
    features = pair_features(landscape)
    least = scorer.cutoff if min_score is None else min_score
    genes = landscape.genes
    silent = genes["silent"].to_numpy()
    wanted = ~silent | (least < scorer.cutoff)
    may_be_best = eligible(genes)
    best_gene = np.full(len(landscape.elements), -1)
    best_score = np.zeros(len(landscape.elements), np.float32)
    best_merit = np.zeros(len(landscape.elements))
    shown = _shown(landscape, blacklist)
    found = []
    for element, gene in landscape.pairs(np.flatnonzero(wanted)):
        linkable = landscape.linkable(element, gene) & shown[element]
        element, gene = element[linkable], gene[linkable]
        scores = scorer.score({name: features[name](element, gene) for name in scorer.features})
        kept = scores >= least
        found.append((element[kept].astype(np.int32), gene[kept].astype(np.int32), scores[kept]))
        element, gene, scores = (each[may_be_best[gene]] for each in (element, gene, scores))
        merits = merit(scores, landscape.gene_activity[gene])
        np.maximum.at(best_merit, element, merits)
        won = merits == best_merit[element]
        best_gene[element[won]], best_score[element[won]] = gene[won], scores[won]
    element, gene, scores = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-scores, element))
    used = {*CHROMATIN, "expression", *(FEATURES[name][1] for name in scorer.features)}
    return Links(
        landscape,
        pd.DataFrame({"element": element[order], "gene": gene[order], "score": scores[order]}),
        pd.DataFrame({"gene": best_gene, "score": best_score}),
        scorer.cutoff,
        [kind for kind in kinds if kind in used],
    )


def _shown(landscape: Landscape, blacklist: pd.DataFrame | None) -> np.ndarray:
    """The elements that get links. A promoter that is only assumed to be active gets none."""
    inputs, elements = landscape.inputs, landscape.elements
    shown = np.ones(len(elements), bool)
    if landscape.assumes_promoters:
        regions = [] if inputs.regions is None else [inputs.regions]
        shown = intervals.overlaps(elements, pooled([*inputs.open, *inputs.acetylated, *regions]))
    return shown if blacklist is None else shown & ~intervals.overlaps(elements, blacklist)
