"""A trait for each sample, as a study gives it: summary statistics, and credible sets."""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.simulate.genes import targets
from enhound.simulate.truth import PlantedTruth

SETS_IN_ENHANCERS, SETS_ELSEWHERE = 15, 5
PROBABILITIES = (0.7, 0.15, 0.07, 0.03)  # of the causal variant, and of those linked to it
LINKAGE = 8000  # bp
UNRELATED_VARIANTS = 500


def causal_variants(truth: PlantedTruth) -> pd.DataFrame:
    """Each with its `trait` and, if it lies in an enhancer, that enhancer's target as `gene`."""
    rng = truth.stream("causal variants")
    found = []
    for sample in truth.samples:
        acting = targets(truth, sample)
        acting = intervals.centres(acting.iloc[rng.permutation(len(acting))[:SETS_IN_ENHANCERS]])
        elsewhere = _anywhere(truth, rng, SETS_ELSEWHERE)
        found.append(pd.concat([acting, elsewhere]).assign(trait=f"{sample} trait"))
    found.append(_anywhere(truth, rng, SETS_IN_ENHANCERS).assign(trait="unrelated trait"))
    return pd.concat(found, ignore_index=True)[[*PLACE, "trait", "gene"]]


def credible_sets(truth: PlantedTruth) -> pd.DataFrame:
    """A set for each causal variant, in the columns of SuSiE's users."""
    causal = causal_variants(truth)
    shape = len(causal), len(PROBABILITIES)
    offsets = truth.stream("linkage").integers(-LINKAGE, LINKAGE, shape)
    offsets[:, 0] = 0
    members = causal.loc[causal.index.repeat(len(PROBABILITIES))]
    last = truth.genome.lengths_of(members["chrom"])
    return pd.DataFrame(
        {
            "trait": members["trait"],
            "chromosome": members["chrom"],
            "position": np.clip(members["end"] + offsets.ravel(), 1, last),
            "rsid": [f"rs{10_001 + number}" for number in range(len(members))],
            "cs": members.index + 1,
            "pip": np.tile(PROBABILITIES, len(causal)),
        }
    )


def summary_statistics(truth: PlantedTruth) -> pd.DataFrame:
    """The first sample's trait, in GWAS-SSF's columns. Most rows have nothing to do with it."""
    rng = truth.stream("summary statistics")
    sets = credible_sets(truth)
    sets = sets[sets["trait"] == f"{truth.samples[0]} trait"]
    others = _anywhere(truth, rng, UNRELATED_VARIANTS)
    table = pd.DataFrame(
        {
            "chromosome": np.r_[sets["chromosome"], others["chrom"]],
            "base_pair_location": np.r_[sets["position"], others["end"]],
            "p_value": np.r_[1e-9 / sets["pip"], rng.random(len(others)).round(3).clip(0.001)],
            "rsid": [*sets["rsid"], *(f"rs{90_001 + number}" for number in range(len(others)))],
        }
    )
    return table.sort_values(["chromosome", "base_pair_location"])


def _anywhere(truth: PlantedTruth, rng: np.random.Generator, count: int) -> pd.DataFrame:
    places = truth.regions(*truth.anywhere(rng, count), 0)
    return places.assign(end=places["start"] + 1, gene=None)
