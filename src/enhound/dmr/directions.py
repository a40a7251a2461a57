"""Which samples are more or less methylated than expected at a site."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from enhound.dmr.tables import Table

_STEPS_PER_UNIT, _LARGEST = 1000, 20
HISTOGRAM_BINS = _STEPS_PER_UNIT * _LARGEST + 1


def residuals(table: Table) -> Iterator[NDArray[np.float32]]:
    """Each sample's adjusted residual of methylated reads; NaN where it has none."""
    reads = np.maximum(table.total.sum(axis=0, dtype=np.float32), 1)
    level = table.methylated.sum(axis=0, dtype=np.float32) / reads
    spread = level * (1 - level) / reads
    for methylated, counts in zip(table.methylated, table.total, strict=True):
        total = counts.astype(np.float32)
        with np.errstate(invalid="ignore", divide="ignore"):
            excess = methylated.astype(np.float32) - total * level
            residual = excess / np.sqrt(total * (reads - total) * spread)
        yield residual


def size_histogram(table: Table) -> NDArray[np.intp]:
    counts = np.zeros(HISTOGRAM_BINS, np.intp)
    for residual in residuals(table):
        sizes = np.minimum(np.abs(residual[np.isfinite(residual)]), _LARGEST) * _STEPS_PER_UNIT
        counts += np.bincount(sizes.astype(np.intp), minlength=HISTOGRAM_BINS)
    return counts


def threshold(histogram: NDArray[np.intp], tail: float) -> float:
    """The residual that a share `tail` exceed. Each has its negative in the unmethylated cell."""
    below = np.cumsum(histogram)
    return float(np.searchsorted(below, (1 - 2 * tail) * below[-1]) + 1) / _STEPS_PER_UNIT


def directions(table: Table, limit: float) -> NDArray[np.int8]:
    """Shape (samples, sites): 1 where hypermethylated, -1 where hypomethylated, else 0."""
    return np.stack([(each > limit).astype(np.int8) - (each < -limit) for each in residuals(table)])
