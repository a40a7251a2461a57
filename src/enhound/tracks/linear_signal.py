"""Coverage, linear fold change and -log10 p as the log2 enrichment that models read."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from enhound.genome.signal import Steps

Values = NDArray[np.float32]

BIN_SIZE = 100
_PSEUDOCOUNT = 0.5  # of the background
_STRETCH_BINS = 1_000
_REGION_STRETCHES = 11


def bin_signal(steps: Steps, length: int) -> Values:
    """A chromosome's mean in each bin. What a track leaves out is 0, as coverage tools mean it."""
    edges = np.append(np.arange(0, length, BIN_SIZE), length)
    if not len(steps):
        return np.zeros(len(edges) - 1, np.float32)
    widths = steps.ends - steps.starts
    bases = np.append(0, np.cumsum(widths))
    step = steps.ends.searchsorted(edges)
    covered = bases[step] + (edges - np.append(steps.starts, length)[step]).clip(min=0)
    means = np.nan_to_num(steps.means(edges[:-1], edges[1:]))
    return (means * np.diff(covered) / np.diff(edges)).astype(np.float32)


def log2_enrichment(track: Mapping[str, Values]) -> Iterator[tuple[str, Values]]:
    """Each chromosome's bins over the track's own background; NaN on one with no signal.

    The background is the median stretch, or that of the stretches around where they are higher,
    as in an amplification.
    """
    stretches = {chrom: _stretch_means(bins) for chrom, bins in track.items()}
    means = np.concatenate(list(stretches.values()))
    level = np.median(means[means > 0]) if means.any() else np.nan
    for chrom, bins in track.items():
        if not bins.any():
            yield chrom, np.full(len(bins), np.nan, np.float32)
            continue
        regional = ndimage.median_filter(stretches[chrom], _REGION_STRETCHES, mode="reflect")
        expected = np.maximum(regional, level).repeat(_STRETCH_BINS)[: len(bins)]
        ratio = (bins.clip(min=0) / expected + _PSEUDOCOUNT) / (1 + _PSEUDOCOUNT)
        # A whole stretch with no signal cannot be mapped, which is not depletion.
        ratio[(stretches[chrom] == 0).repeat(_STRETCH_BINS)[: len(bins)]] = 1
        yield chrom, (np.log2(ratio) * (1 + _PSEUDOCOUNT)).astype(np.float32)


def _stretch_means(bins: Values) -> NDArray[np.float64]:
    firsts = np.arange(0, len(bins), _STRETCH_BINS)
    return np.add.reduceat(bins.clip(min=0), firsts, dtype=float) / np.diff(
        firsts, append=len(bins)
    )
