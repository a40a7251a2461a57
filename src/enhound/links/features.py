"""What a model knows of a pair of an element and a gene."""

from collections.abc import Callable, Collection

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.genes import are_promoters, listed
from enhound.links.inputs import CHROMATIN, pooled
from enhound.links.landscape import Landscape
from enhound.links.loops import Loops
from enhound.links.strength import FLOOR, Ruler

NEIGHBOURHOOD = 5_000
CLUSTER = 10_000
GENE_NEIGHBOURHOOD = 250_000
_CLOSEST = 1_000
# Screens keep a weakly expressed gene only if it responded, so lower levels would mislead.
_MEASURABLE_TPM = 10
_PEAKS = "peaks"  # of either kind

# Each feature's unit, and the kind of input that it needs.
FEATURES = {
    "distance": ("log bp", None),
    "abc": ("log share", None),
    "gene_share": ("log share", None),
    "promoters_between": ("log count", None),
    "downstream": ("yes or no", None),
    "promoters_near_gene": ("log activity", None),
    "sites_nearby": ("log count, above the usual", None),
    "activity_nearby": ("log activity", _PEAKS),
    "promoter_activity": ("log activity", _PEAKS),
    "openness": ("log strength", "open"),
    "promoter_openness": ("strength", "open"),
    "acetylation": ("log strength", "acetylated"),
    "acetylation_domain": ("log strength", "acetylated"),
    "promoter_acetylation": ("strength", "acetylated"),
    "ctcf_between": ("log strength", "ctcf"),
    "factors_bound": ("share of files, above the usual", "factors"),
    "loop_joins": ("yes or no", "loops"),
    "loops_part": ("share of loops", "loops"),
    "ubiquitous": ("yes or no", "ubiquitous"),
    "expression": ("log TPM", "expression"),
}
PairFeature = Callable[[np.ndarray, np.ndarray], np.ndarray]


def feature_names(kinds: Collection[str]) -> list[str]:
    """Those that these kinds of input allow."""
    have = {None, *kinds, *(_PEAKS for kind in kinds if kind in CHROMATIN)}
    return [name for name, (_, needs) in FEATURES.items() if needs in have]


def pair_features(landscape: Landscape) -> dict[str, PairFeature]:
    """By name, a function of rows of the elements and rows of the genes."""
    inputs, elements, genes = landscape.inputs, landscape.elements, landscape.genes
    promoter = elements["promoter"].to_numpy()
    # Genes that share a promoter make one barrier, and silent ones none.
    barriers = are_promoters(elements, genes[genes["active"]])
    promoters = landscape.centres[barriers & elements["site"].to_numpy()]
    promoter_activity = landscape.site_activity * promoter
    other_activity = landscape.site_activity - promoter_activity
    nearby = _sum_around(landscape, other_activity, landscape.centres, NEIGHBOURHOOD)
    cluster = _sum_around(landscape, other_activity > 0, landscape.centres, CLUSTER)
    near_gene = _sum_around(landscape, promoter_activity, landscape.tss, GENE_NEIGHBOURHOOD)

    def distance(element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        return np.log(landscape.distance(element, gene) / landscape.scale + _CLOSEST)

    strand = genes.get("strand", pd.Series(".", genes.index))
    direction = np.select([strand == "+", strand == "-"], [1, -1], 0)

    def downstream(element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """A half for a gene with no strand."""
        side = np.sign(landscape.centres[element] - landscape.tss[gene])
        return (1 + side * direction[gene]) / 2

    def above_usual(values: np.ndarray) -> PairFeature:
        """Centred on the active sites, so that longer peak lists do not raise every score."""
        weights = other_activity**2
        return _of_element(values - (values * weights).sum() / (weights.sum() or 1))

    features = {
        "distance": distance,
        "abc": lambda element, gene: np.log(landscape.abc(element, gene)),
        "gene_share": lambda element, gene: np.log(landscape.gene_share(element, gene)),
        "promoters_between": _between(landscape, promoters, np.ones(len(promoters))),
        "downstream": downstream,
        "promoters_near_gene": _of_gene(np.log1p(near_gene)),
        "sites_nearby": above_usual(np.log1p(cluster)),
        "activity_nearby": _of_element(np.log(nearby - other_activity + 5 * FLOOR)),
        "promoter_activity": _of_gene(np.log(landscape.gene_activity + FLOOR)),
    }
    for name in elements.columns.intersection(["openness", "acetylation", "acetylation_domain"]):
        features[name] = _of_element(np.log(elements[name] + FLOOR))
    if inputs.open:
        features["promoter_openness"] = _of_gene(genes["openness"])
    if inputs.acetylated:
        features["promoter_acetylation"] = _of_gene(genes["acetylation_height"])
    if inputs.ctcf:
        features["ctcf_between"] = _between(landscape, *_ctcf_sites(landscape))
    if inputs.factors:
        # One factor says less than several that agree.
        trust = len(inputs.factors) / (len(inputs.factors) + 1)
        features["factors_bound"] = above_usual(trust * elements["factors"].to_numpy())
    if inputs.loops is not None and "loops" in inputs.kinds:
        loops = Loops(inputs.loops, landscape)
        features |= {"loop_joins": loops.join, "loops_part": loops.part}
    if "ubiquitous" in inputs.kinds:
        names = sorted(set(inputs.ubiquitous))
        features["ubiquitous"] = _of_gene(listed(genes, names, "the list of ubiquitous genes") >= 0)
    if "expression" in inputs.kinds:
        levels = np.log(genes["tpm"].clip(lower=_MEASURABLE_TPM))
        features["expression"] = _of_gene(
            levels.fillna(levels[~genes["silent"]].median()).fillna(0)
        )
    return {name: features[name] for name in feature_names(inputs.kinds)}


def _of_element(values: "np.ndarray | pd.Series") -> PairFeature:
    array = np.asarray(values, np.float32)
    return lambda element, _: array[element]


def _of_gene(values: "np.ndarray | pd.Series") -> PairFeature:
    array = np.asarray(values, np.float32)
    return lambda _, gene: array[gene]


def _running_total(values: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(values))


def _sum_around(
    landscape: Landscape, values: np.ndarray, positions: np.ndarray, distance: int
) -> np.ndarray:
    firsts, lasts = landscape.around(positions, distance)
    total = _running_total(values)
    return total[lasts] - total[firsts]


def _between(landscape: Landscape, positions: np.ndarray, weights: np.ndarray) -> PairFeature:
    """The log of 1 plus the weight that lies between the two, clear of both."""
    order = np.argsort(positions, kind="stable")
    positions, total = positions[order], _running_total(weights[order])
    before_element, after_element, before_gene, after_gene = (
        total[np.searchsorted(positions, places + margin)]
        for places in (landscape.centres, landscape.tss)
        for margin in (-_CLOSEST, _CLOSEST)
    )

    def between(element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        rightwards = before_element[element] - after_gene[gene]
        leftwards = before_gene[gene] - after_element[element]
        return np.log1p(np.maximum(np.maximum(rightwards, leftwards), 0))

    return between


def _ctcf_sites(landscape: Landscape) -> tuple[np.ndarray, np.ndarray]:
    """Their places on the axis, and their strengths."""
    files = landscape.inputs.ctcf
    sites = intervals.merge(pooled(files))
    ruler = Ruler(sites, np.ones(len(sites), bool), landscape.scale)
    starts, ends = intervals.on_axis(sites, landscape.elements)
    return (starts + ends) // 2, np.mean([ruler.height(peaks) for peaks in files], axis=0)
