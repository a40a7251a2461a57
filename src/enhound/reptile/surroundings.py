"""The methylation around each window, against which its own is judged.

In tumours, placenta and cultured cells, domains of up to megabases are only half methylated. Set
against the whole genome, all of such a domain would look like an enhancer.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.marks import METH
from enhound.genome.feature_tables import Surroundings
from enhound.genome.places import PLACE
from enhound.genome.windows import Windows, in_piece
from enhound.reptile.choice import DEVIATION
from enhound.reptile.features import Intensities
from enhound.tracks.track import Spans, Track

SPAN = 100_000  # bp: wider than a super-enhancer's low stretch, and narrower than a domain
FEWEST_WINDOWS = 10


def with_surroundings(
    intensities: Intensities, nearest: NDArray[np.int64], grid: Windows, piece: range
) -> Intensities:
    """For a piece's windows and then its DMRs, which take those of their `nearest` windows."""
    windows = len(intensities.widths) - len(nearest)
    surroundings = {}
    for name, means in (METH, intensities.own), (METH + DEVIATION, intensities.references):
        if METH in means:
            around = surrounding_levels(means[METH][:windows], grid, piece)
            surroundings[name] = np.append(around, np.append(around, np.float32("nan"))[nearest])
    return replace(intensities, surroundings=surroundings)


def measure_surroundings(
    methylomes: Mapping[str, Track], regions: pd.DataFrame, windows: Windows
) -> Surroundings:
    """The same for given regions, so that tables score as a scan does."""
    grid = replace(windows, step=windows.width)
    places = regions[PLACE].drop_duplicates(ignore_index=True)
    levels = {sample: np.full((2, len(places)), np.nan, np.float32) for sample in methylomes}
    for piece in grid.pieces if methylomes else ():
        if not (rows := in_piece(places, piece)).any():
            continue
        spans, nearest = Spans(grid.within(piece)), grid.nearest(places[rows], piece)
        means = np.array([track.means(spans) for track in methylomes.values()])
        total, count = np.nansum(means, axis=0), np.isfinite(means).sum(axis=0)
        for own, found in zip(means, levels.values(), strict=True):
            remaining = count - np.isfinite(own)
            others = (total - np.nan_to_num(own)) / np.where(remaining, remaining, np.nan)
            for row, values in zip(found, (own, others), strict=True):
                row[rows] = np.append(surrounding_levels(values, grid, piece), np.nan)[nearest]
    return Surroundings(places, levels)


def surrounding_levels(
    levels: NDArray[np.float32], grid: Windows, piece: range
) -> NDArray[np.float32]:
    """For each of a piece's windows, the median of those around it; NaN if too few have data."""
    stride = max(grid.width // grid.step, 1)  # overlapping windows would add time and little else
    count = max(SPAN // (stride * grid.step), FEWEST_WINDOWS)
    around = np.full(len(levels), np.nan, np.float32)
    bounds = grid.firsts[piece.start : piece.stop + 1] - grid.firsts[piece.start]
    for first, last in pairwise(bounds):
        if last - first < FEWEST_WINDOWS * stride:
            continue
        apart = pd.Series(levels[first:last:stride])
        medians = apart.rolling(count, min_periods=FEWEST_WINDOWS, center=True).median()
        nearest = np.rint(np.arange(last - first) / stride).astype(int).clip(max=len(apart) - 1)
        around[first:last] = medians.to_numpy()[nearest]
    return around
