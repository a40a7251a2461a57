"""Any tool's calls, made comparable: ranked, pooled, and thinned to one list."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import plain_name
from enhound.genome.pieces import strongest
from enhound.genome.strength import ranking_strengths

MAX_STATES = 200


def ranked(calls: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The best first, with a `strength`. Ties fall at random, so no chromosome is favoured."""
    by_name = calls["chrom"].cat.reorder_categories(calls["chrom"].cat.categories.sort_values())
    ordered = intervals.sort(calls.assign(chrom=by_name, strength=ranking_strengths(calls)))
    shuffled = ordered.iloc[np.random.default_rng(seed).permutation(len(calls))]
    return shuffled.sort_values("strength", ascending=False, kind="stable", ignore_index=True)


def segmentation_states(calls: pd.DataFrame) -> list[str]:
    """The states, if the rows tile the genome as ChromHMM's and Segway's do; else none."""
    states = sorted(calls["name"].unique())
    is_bedgraph = (pd.to_numeric(pd.Series(states), errors="coerce") % 1 > 0).any()
    if is_bedgraph or not 1 < len(states) <= MAX_STATES:
        return []
    runs, disjoint = len(intervals.merge(calls)), len(intervals.merge(calls, -1)) == len(calls)
    return states if disjoint and 2 * runs < len(calls) else []


def pooled(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Several files' rows, each chromosome under the first file's spelling of it."""
    names = [name for frame in frames for name in frame["chrom"].cat.categories]
    first = {plain_name(name): name for name in reversed(names)}
    rows = pd.concat(frames, ignore_index=True)
    spellings = {name: first[plain_name(name)] for name in names}
    chrom = pd.Categorical(rows["chrom"].map(spellings), list(dict.fromkeys(spellings.values())))
    return rows.assign(chrom=chrom)


def comparison_sizes(counts: Sequence[int], wanted: Sequence[int]) -> list[int]:
    """The numbers of top calls to judge: those wanted, or else the smallest set's size."""
    if wanted:
        return sorted(set(wanted))
    sizes = set(counts) - {0}
    return [min(sizes)] if len(sizes) > 1 else []


def master_list(replicates: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Peaks that do not overlap, each the strongest of those it did overlap, with a `strength`.

    The published procedure keeps each cluster's best peak, drops what that overlaps, and repeats.
    Ties go to the leftmost.
    """
    peaks = intervals.sort(
        pooled([each.assign(strength=ranking_strengths(each)) for each in replicates])
    )
    return peaks.iloc[strongest(peaks, peaks["strength"])].reset_index(drop=True)
