"""Enrichment of regions for traits' variants, other regions and expressed genes.

Every test returns the same tidy table, with q-values by Benjamini and Hochberg within the test.
"""

import logging
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

log = logging.getLogger(__name__)


def results_table(
    test: str,
    names: Sequence[str],
    *,
    size: ArrayLike,
    background_size: ArrayLike,
    observed: ArrayLike,
    expected: ArrayLike,
    pvalue: ArrayLike,
) -> pd.DataFrame:
    """One test's rows, the most significant first."""
    pvalue = np.clip(pvalue, 0, 1)
    table = pd.DataFrame({"test": test, "name": names, "size": size, "observed": observed})
    table = table.assign(expected=np.asarray(expected))
    table = table.assign(
        fold=table["observed"] / table["expected"],
        pvalue=pvalue,
        qvalue=stats.false_discovery_control(pvalue),
        background_size=pd.Series(background_size, table.index, "Int64"),
    )
    return table.sort_values(
        ["pvalue", "fold", "name"], ascending=[True, False, True], ignore_index=True
    )


def hypergeometric_tail(
    observed: ArrayLike, drawn: ArrayLike, marked: ArrayLike, total: ArrayLike
) -> np.ndarray:
    """The chance of `observed` or more marked items among those drawn."""
    return np.asarray(stats.hypergeom.sf(np.asarray(observed) - 1, total, marked, drawn))


def trait_enrichment(
    regions: pd.DataFrame, variants: pd.DataFrame, *, min_variants: int = 5, locus_gap: int = 0
) -> pd.DataFrame:
    """Whether a trait's variants fall in the regions more often than all traits' variants do."""
    leads = _lead_variants(variants, locus_gap)
    leads = leads.assign(inside=intervals.overlaps(leads, regions))
    population = leads.drop_duplicates(PLACE)["inside"]
    traits = leads.groupby("trait")["inside"].agg(["size", "sum"])
    traits = traits[traits["size"] >= min_variants]
    if traits.empty:
        raise InputError(
            f"no trait has {min_variants} variants to test, among {len(population):,} in all. "
            "Lower --min-variants."
        )
    _warn_of_linked_variants(leads, regions)
    size, observed = traits["size"].to_numpy(), traits["sum"].to_numpy()
    return results_table(
        "gwas",
        traits.index.tolist(),
        size=size,
        background_size=len(population),
        observed=observed,
        expected=size * population.mean(),
        pvalue=hypergeometric_tail(observed, size, population.sum(), len(population)),
    )


def _lead_variants(variants: pd.DataFrame, gap: int) -> pd.DataFrame:
    """Of each run of a trait's variants under `gap` apart, the strongest; a repeat counts once."""
    coded = variants.assign(code=pd.factorize(variants["trait"])[0])
    ordered = coded.sort_values(["code", "chrom", "start"], ignore_index=True)
    before = ordered[["code", "chrom", "start"]].shift()
    opens = (ordered["code"] != before["code"]) | (ordered["chrom"] != before["chrom"])
    opens |= ordered["start"] - before["start"] > gap
    return ordered.loc[ordered["strength"].groupby(opens.cumsum()).idxmax()]


def _warn_of_linked_variants(variants: pd.DataFrame, regions: pd.DataFrame) -> None:
    variant, region = intervals.overlap_pairs(variants, regions)
    repeats = pd.DataFrame({"trait": variants["trait"].to_numpy()[variant], "region": region})
    if repeats.duplicated().mean() > 0.2:
        log.warning(
            "Many regions hold several variants of one trait. These are rarely independent, so the "
            "p-values are too small: count each locus once with --locus-gap 10000."
        )


def overlap_enrichment(
    regions: pd.DataFrame,
    features: Mapping[str, pd.DataFrame],
    genome: Genome,
    blacklist: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Whether more regions overlap each set than would if each moved along its own chromosome.

    Counting the places that a region can take gives what endless shuffles would.
    """
    excluded = regions[:0] if blacklist is None else blacklist
    allowed = _placements(regions, excluded, genome)
    observed, expected, pvalues = [], [], []
    for others in features.values():
        chances = 1 - _placements(regions, pd.concat([excluded, others]), genome) / allowed
        observed.append(int(intervals.overlaps(regions, others).sum()))
        expected.append(chances.sum())
        pvalues.append(_chance_of_at_least(observed[-1], chances))
    return results_table(
        "overlap",
        list(features),
        size=len(regions),
        background_size=np.nan,
        observed=observed,
        expected=expected,
        pvalue=pvalues,
    )


def _placements(regions: pd.DataFrame, obstacles: pd.DataFrame, genome: Genome) -> np.ndarray:
    """In how many places on its chromosome each region would touch no obstacle."""
    whole = genome.regions()
    walls = pd.concat([obstacles, whole.assign(end=0), whole.assign(start=whole["end"])])
    walls = intervals.merge(walls.astype({"chrom": whole["chrom"].dtype}))
    # Between two chromosomes the difference is negative, and so holds nothing.
    gaps = np.maximum(walls["start"].to_numpy()[1:] - walls["end"].to_numpy()[:-1], 0)
    stride = max(genome.sizes.values()) + 1
    keys = np.sort(walls["chrom"].cat.codes.to_numpy(np.int64)[:-1] * stride + gaps)
    totals = np.append(0, np.cumsum(keys % stride))
    offsets = regions["chrom"].astype(whole["chrom"].dtype).cat.codes.to_numpy(np.int64) * stride
    widths = (regions["end"] - regions["start"]).to_numpy()
    first, last = np.searchsorted(keys, offsets + widths), np.searchsorted(keys, offsets + stride)
    return totals[last] - totals[first] - (last - first) * (widths - 1)


def _chance_of_at_least(count: int, chances: np.ndarray) -> float:
    """The upper tail of the number of successes in independent trials with unequal chances."""
    distribution, lowest = np.ones(1), 0
    for block in np.array_split(chances, len(chances) // 256 + 1):
        part = np.ones(1)
        for chance in block.tolist():
            part = np.convolve(part, (1 - chance, chance))
        distribution = np.convolve(distribution, part)
        kept = np.flatnonzero(distribution > 1e-300)
        distribution, lowest = distribution[kept[0] : kept[-1] + 1], lowest + kept[0]
    return float(distribution[max(count - lowest, 0) :].sum())


def expression_enrichment(
    regions: pd.DataFrame, eqtls: pd.DataFrame, expression: pd.Series
) -> pd.DataFrame:
    """Mann-Whitney's test of genes with an eQTL in the regions against the other eQTL genes."""
    if eqtls.empty:
        raise InputError("there is no eQTL to test, once those near a TSS are left out.")
    inside = pd.Series(intervals.overlaps(eqtls, regions)).groupby(eqtls["gene"].to_numpy()).any()
    levels = expression.groupby(level=0).sum().reindex(inside.index)
    linked, others = levels[inside].dropna(), levels[~inside].dropna()
    if 2 * levels.count() < len(levels):
        raise InputError(
            f"the expression table has only {levels.count():,} of the {len(levels):,} eQTL genes "
            f'(it lacks "{levels.index[levels.isna()][0]}"). Use the same identifiers in both, '
            "or give an --annotation that links identifiers to names."
        )
    testable = len(linked) and len(others)
    return results_table(
        "expression",
        ["eQTL-linked genes"],
        size=len(linked),
        background_size=len(others),
        observed=linked.median(),
        expected=others.median(),
        pvalue=[stats.mannwhitneyu(linked, others).pvalue if testable else 1.0],
    )
