"""Enrichment of regions for other regions and expressed genes, and what all such tests share.

Every test returns the same tidy table, with q-values by Benjamini and Hochberg within the test.
"""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

_LEAST_GAP = 3_000_000  # bp, as a centromere has
_LEAST_MISSED = 15  # regions that chance would have put in a gap


def results_table(
    test: str,
    names: Sequence[str],
    *,
    size: ArrayLike,
    background_size: ArrayLike,
    observed: ArrayLike,
    expected: ArrayLike,
    pvalue: ArrayLike,
    log_pvalue: ArrayLike | None = None,
) -> pd.DataFrame:
    """One test's rows, the most significant first. Logs order p-values too small for a float."""
    pvalue = np.clip(pvalue, 0, 1)
    table = pd.DataFrame({"test": test, "name": names, "size": size, "observed": observed})
    table = table.assign(expected=np.asarray(expected))
    table = table.assign(
        fold=table["observed"] / table["expected"],
        pvalue=pvalue,
        qvalue=false_discovery_rates(pvalue),
        background_size=pd.Series(background_size, table.index, "Int64"),
    )
    if log_pvalue is not None:
        table["log10_pvalue"] = np.asarray(log_pvalue) / np.log(10)
    order = ["pvalue" if log_pvalue is None else "log10_pvalue", "fold", "name"]
    return table.sort_values(order, ascending=[True, False, True], ignore_index=True)


def hypergeometric_tail(
    observed: ArrayLike, drawn: ArrayLike, marked: ArrayLike, total: ArrayLike
) -> np.ndarray:
    """The chance of `observed` or more marked items among those drawn."""
    return np.asarray(stats.hypergeom.sf(np.asarray(observed) - 1, total, marked, drawn))


def overlap_enrichment(
    regions: pd.DataFrame,
    features: Mapping[str, pd.DataFrame],
    genome: Genome,
    blacklist: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Whether more regions overlap each set than would if each moved along its own chromosome.

    Counting the places that a region can take gives what endless shuffles would.
    """
    observed, expected, pvalues = [], [], []
    for others in features.values():
        excluded = pd.concat([blacklist, _gaps(pd.concat([regions, others]), genome)])
        allowed = _placements(regions, excluded, genome)
        chances = 1 - _placements(regions, pd.concat([excluded, others]), genome) / allowed
        observed.append(int(intervals.overlaps(regions, others).sum()))
        expected.append(chances.sum())
        pvalues.append(chance_of_at_least(observed[-1], trials(chances)))
    return results_table(
        "overlap",
        list(features),
        size=len(regions),
        background_size=np.nan,
        observed=observed,
        expected=expected,
        pvalue=pvalues,
    )


def _with_ends(regions: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """The regions merged, and a row of no width at each end of each chromosome."""
    whole = genome.regions()
    walls = pd.concat([regions, whole.assign(end=0), whole.assign(start=whole["end"])])
    return intervals.merge(walls.astype({"chrom": whole["chrom"].dtype}))


def _gaps(regions: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """Stretches too long to be without regions by chance, as where no read can be mapped."""
    walls = _with_ends(regions, genome)
    between = walls[:-1].assign(
        start=walls["end"].to_numpy()[:-1], end=walls["start"].to_numpy()[1:]
    )
    widths = between["end"] - between["start"]
    counts = between.groupby("chrom", observed=True)["start"].transform("size")
    missed = counts * widths / genome.lengths_of(between["chrom"])
    return between[(widths >= _LEAST_GAP) & (missed >= _LEAST_MISSED)]


def _placements(regions: pd.DataFrame, obstacles: pd.DataFrame, genome: Genome) -> np.ndarray:
    """In how many places on its chromosome each region would touch no obstacle."""
    walls = _with_ends(obstacles, genome)
    # Between two chromosomes the difference is negative, and so holds nothing.
    gaps = np.maximum(walls["start"].to_numpy()[1:] - walls["end"].to_numpy()[:-1], 0)
    stride = max(genome.sizes.values()) + 1
    keys = np.sort(walls["chrom"].cat.codes.to_numpy(np.int64)[:-1] * stride + gaps)
    totals = np.append(0, np.cumsum(keys % stride))
    offsets = regions["chrom"].astype(walls["chrom"].dtype).cat.codes.to_numpy(np.int64) * stride
    widths = (regions["end"] - regions["start"]).to_numpy()
    first, last = np.searchsorted(keys, offsets + widths), np.searchsorted(keys, offsets + stride)
    return totals[last] - totals[first] - (last - first) * (widths - 1)


def trials(chances: np.ndarray) -> np.ndarray:
    """For each trial, the chances of no success and of one."""
    return np.column_stack([1 - chances, chances])


def chance_of_at_least(count: int, parts: Iterable[np.ndarray]) -> float:
    """The upper tail of a sum of independent counts, each given as its chances of 0, 1, 2..."""
    distribution, lowest, remaining = np.ones(1), 0, iter(parts)
    while block := list(itertools.islice(remaining, 256)):
        distribution = np.convolve(distribution, functools.reduce(np.convolve, block))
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
