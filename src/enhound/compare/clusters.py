"""The cohort's super-enhancers, tested as the sites are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from enhound.compare.changes import Scale, find_changes
from enhound.compare.design import Design
from enhound.compare.model import Floats
from enhound.genome import intervals
from enhound.genome.places import PLACE


def super_enhancer_changes(
    lists: Sequence[pd.DataFrame],
    sites: pd.DataFrame,
    counts: Floats,
    design: Design,
    scaled_by: Scale,
    fdr: float,
) -> pd.DataFrame:
    """The samples' lists merged into one, each region with the counts of the sites in it.

    They keep the sites' scale, as super-enhancers are too few and too changeable to set one.
    """
    pooled = pd.concat([each[PLACE].astype({"chrom": str}) for each in lists], ignore_index=True)
    merged = intervals.merge(pooled)[PLACE]
    region, site = intervals.overlap_pairs(merged, intervals.centres(sites))
    held, region = np.unique(region, return_inverse=True)

    def summed(values: Floats) -> Floats:
        return np.array([np.bincount(region, row[site], len(held)) for row in values], float)

    weights = np.broadcast_to(counts.mean(axis=0) + 1, counts.shape)
    factors = summed(scaled_by.in_regions * weights) / summed(weights)
    changes = find_changes(summed(counts), design, replace(scaled_by, in_regions=factors), fdr)
    places = merged.iloc[held].reset_index(drop=True)
    table = changes.table.drop(columns="pattern", errors="ignore")
    return places.join(table).assign(sites=np.bincount(region, minlength=len(held)))
