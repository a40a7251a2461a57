"""Putting libraries on one scale, and noticing when that hides a global change."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_FEWEST_FULL_REGIONS = 20
_LARGEST_SHIFT = 0.5  # log2


class ScaleShift(NamedTuple):
    log2_shift: float  # of the sites against the background, in B over A
    warning: str  # empty if the two scales agree


def size_factors(counts: NDArray) -> Floats:
    """What to divide each column by: its median ratio to the regions' geometric means.

    Counts too sparse for that are scaled by their totals.
    """
    full = np.log(counts[(counts > 0).all(axis=1)], dtype=float)
    if len(full) < _FEWEST_FULL_REGIONS:
        return centred(counts.sum(axis=0))
    return centred(np.exp(np.median(full - full.mean(axis=1, keepdims=True), axis=0)))


def centred(factors: NDArray) -> Floats:
    """With a geometric mean of 1, so that scaled counts stay near the raw ones."""
    return np.asarray(factors / np.exp(np.log(factors).mean()), float)


def scale_shift(
    site_factors: Floats, background: NDArray, in_b: NDArray[np.bool_], names: tuple[str, str]
) -> ScaleShift:
    """`background` is each library's fragments outside the sites, and `names` are B's and A's."""
    if not background.all():  # the reads were filtered to the sites
        return ScaleShift(np.nan, "")
    enrichment = np.log2(site_factors / background)
    b, a = enrichment[in_b], enrichment[~in_b]
    shift = float(b.mean() - a.mean())
    # Groups whose libraries interleave differ only as replicates do.
    if abs(shift) < _LARGEST_SHIFT or not (b.min() > a.max() or b.max() < a.min()):
        return ScaleShift(shift, "")
    return ScaleShift(
        shift,
        f"Against the background, the typical site has {2**shift:.2g} times as much signal in "
        f"{names[0]} as in {names[1]}. Either the mark changes everywhere, which the fold changes "
        "do not show, or one group's experiments worked better. If you have a spike-in, give "
        "each library's size_factor.",
    )
