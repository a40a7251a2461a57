"""Super-enhancers by ROSE's rule (Whyte et al. 2013): stitch, rank, and cut at the tangent."""

from collections.abc import Collection
from typing import Annotated

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from enhound.base.options import Option, Settings
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.genome.strength import heights

Floats = NDArray[np.float64]

COPY_FLANK = 100_000  # bp on each side of a region in which the control shows its copy number
LEAST_GAIN = 1.4  # a third copy gives 1.5; a normal genome's control varies by less
_DEVIATIONS = 3  # standard deviations of the control's noise that a gain must exceed


class SuperEnhancerSettings(Settings):
    stitch_distance: Annotated[
        int, Option("Enhancers at most this many bp apart are stitched together.", minimum=0)
    ] = 12_500
    super_gene_distance: Annotated[
        int,
        Option("A super-enhancer without links names the genes within this many bp.", minimum=0),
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


def with_flanks(stitched: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """The regions, then what lies to the left of each, then what lies to its right."""
    starts, ends = stitched["start"], stitched["end"]
    lengths = genome.lengths_of(stitched["chrom"])
    left = stitched.assign(start=(starts - COPY_FLANK).clip(lower=0), end=starts)
    right = stitched.assign(start=ends, end=(ends + COPY_FLANK).clip(upper=lengths))
    return pd.concat([stitched, left, right], ignore_index=True)[PLACE]


def copy_gains(flanked: pd.DataFrame, control: NDArray) -> Floats:
    """How many times the usual copy number each region has, from counts in `with_flanks`.

    The middle density of a region and its two flanks decides, so that neither a pile-up inside it
    nor the end of an amplicon beside it misleads. Losses count as 1, since a control is also thin
    where reads map badly.
    """
    widths = (flanked["end"] - flanked["start"]).to_numpy().reshape(3, -1)
    densities = np.where(widths > 0, control.reshape(3, -1) / widths.clip(1), np.nan)
    density = np.nanmedian(densities, axis=0)
    if not density.any():
        return np.ones(len(density))
    usual = np.median(density[density > 0])
    # The two flanks mostly share a copy number, so their usual gap is about one deviation.
    _, left, right = np.nan_to_num(densities[:, density > 0])
    noise = np.median(np.abs(left - right)) / usual
    gains = density / usual
    return np.where(gains >= max(LEAST_GAIN, 1 + _DEVIATIONS * noise), gains, 1)


def signal_from_peaks(stitched: pd.DataFrame, peaks: pd.DataFrame) -> Floats:
    """The area under the peaks inside each region: bases times `strength`, or bases alone."""
    # A peak that was called at several summits is listed once for each.
    listings = peaks.groupby(PLACE, observed=True)["start"].transform("size")
    regions, members = intervals.overlap_pairs(stitched, peaks)
    starts = np.maximum(stitched["start"].to_numpy()[regions], peaks["start"].to_numpy()[members])
    ends = np.minimum(stitched["end"].to_numpy()[regions], peaks["end"].to_numpy()[members])
    areas = (ends - starts) * (heights(peaks) / listings).to_numpy(float)[members]
    return np.bincount(regions, areas, len(stitched)).astype(float)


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


def linked_genes(
    regions: pd.DataFrame, links: pd.DataFrame, coding: Collection[str] = ()
) -> list[str]:
    """The `gene`s linked to sites in each region, by falling total `score`, joined by commas.

    The `coding` ones come first, as an RNA made within the region is closest to all its sites.
    """
    rows, members = intervals.overlap_pairs(regions, links)
    totals = links.iloc[members].groupby([rows, "gene"], observed=True)["score"].sum()
    ordered = totals.sort_values(ascending=False, kind="stable").reset_index("gene")["gene"]
    ordered = ordered.iloc[np.argsort(~ordered.isin(coding).to_numpy(), kind="stable")]
    joined = ordered.astype(str).groupby(level=0).agg(",".join)
    return [joined.get(row, "") for row in range(len(regions))]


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
