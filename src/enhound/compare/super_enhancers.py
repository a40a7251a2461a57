"""Super-enhancers by ROSE's rule (Whyte et al. 2013): stitch, rank, and cut at the tangent."""

from typing import Annotated

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from enhound.base.options import Option, Settings
from enhound.genome import intervals
from enhound.genome.strength import heights

Floats = NDArray[np.float64]


class SuperEnhancerSettings(Settings):
    stitch_distance: Annotated[
        int, Option("Enhancers at most this many bp apart are stitched together.", minimum=0)
    ] = 12_500
    super_gene_distance: Annotated[
        int, Option("A super-enhancer names the genes that start within this many bp.", minimum=0)
    ] = 50_000


def stitch(enhancers: pd.DataFrame, settings: SuperEnhancerSettings) -> pd.DataFrame:
    """Stitched regions in order, each with the number of its `enhancers`."""
    members = intervals.clusters(enhancers, settings.stitch_distance)
    stitched = intervals.merge(enhancers, settings.stitch_distance)
    return stitched.assign(enhancers=np.bincount(members))


def signal_from_counts(
    chip: NDArray, chip_size: int, control: NDArray | None = None, control_size: int = 1
) -> Floats:
    """Fragments per million above the control's, from the counts in the stitched regions."""
    expected = 0 if control is None else control / control_size
    return np.maximum(chip / chip_size - expected, 0) * 1e6


def signal_from_peaks(stitched: pd.DataFrame, peaks: pd.DataFrame) -> Floats:
    """Width times strength, summed over the peaks that touch each stitched region.

    Without strengths, the width must do.
    """
    strength = (peaks["end"] - peaks["start"]) * heights(peaks)
    # A peak that was called at several summits is listed once for each.
    place = [peaks[name] for name in ("chrom", "start", "end")]
    listings = strength.groupby(place, observed=True).transform("size")
    weights = (strength / listings).to_numpy(float)
    regions, members = intervals.overlap_pairs(stitched, peaks)
    return np.bincount(regions, weights[members], len(stitched)).astype(float)


def rank_stitched(stitched: pd.DataFrame, signal: ArrayLike) -> pd.DataFrame:
    """Adds `signal`, `rank` (1 is the strongest) and `is_super`."""
    ranked = stitched.assign(signal=np.asarray(signal, float))
    return ranked.assign(
        rank=ranked["signal"].rank(method="first", ascending=False).astype(int),
        is_super=ranked["signal"] > tangent_cutoff(ranked["signal"].to_numpy()),
    )


def tangent_cutoff(signal: Floats) -> float:
    """Where the curve of signal against rank, both scaled from 0 to 1, has a slope of 1."""
    if not len(signal):
        return np.inf
    ordered = np.sort(signal)
    depths = np.linspace(ordered[0], ordered[-1], len(ordered)) - ordered
    # A curve that never sags below its diagonal has no bend, and so no super-enhancer.
    return float(ordered[np.argmax(depths)] if depths.max() > 0 else ordered[-1])


def nearby_genes(
    regions: pd.DataFrame, tss: pd.DataFrame, settings: SuperEnhancerSettings
) -> list[str]:
    """The `gene`s that start in or near each region, or else the nearest, joined by commas."""
    reach = settings.super_gene_distance
    widened = regions.assign(
        start=(regions["start"] - reach).clip(lower=0), end=regions["end"] + reach
    )
    rows, sites = intervals.overlap_pairs(widened, tss)
    names = tss["gene"].to_numpy()
    near = pd.Series(names[sites]).groupby(rows).unique()
    nearest, _ = intervals.nearest(regions, tss)
    return [
        ",".join(near.get(row, [names[site]] if site >= 0 else []))
        for row, site in enumerate(nearest)
    ]
