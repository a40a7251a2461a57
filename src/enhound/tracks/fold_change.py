"""The log2 fold change of ChIP over control, as the REPTILE paper defines it."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from enhound.base.threads import ordered_map
from enhound.genome.read_counts import ReadCounts
from enhound.tracks.settings import FoldChangeSettings

Counts = NDArray[np.integer]
Values = NDArray[np.float32]
Track = Iterator[tuple[str, Values]]


def fold_change_track(
    chip: ReadCounts, control: ReadCounts | None, settings: FoldChangeSettings, threads: int = 1
) -> Track:
    """Each chromosome's bins; NaN if the ChIP lacks it. Its own mean stands in for no control."""
    size, control_size = _library_sizes(chip, control or chip)
    total = chip.window_sums(1_000_000, chip.telling).sum()
    level = float(total) / chip.bins_on(chip.telling) * 1e6 / size

    def values(number: int) -> Values:
        counts = chip.chromosome(number)
        if chip.lacked[number]:
            return np.full(len(counts), np.nan, np.float32)
        if control is None or control.lacked[number]:
            return _log_ratio(counts * (1e6 / size), level, settings)
        return fold_change(counts, control.chromosome(number), size, control_size, settings)

    return by_chromosome(values, chip, threads)


def _library_sizes(*libraries: ReadCounts) -> list[float]:
    """As if each had the chromosomes that only the other has, so that their ratio holds."""
    shared = np.logical_and.reduce([each.telling for each in libraries])
    whole = max(each.size_on(each.telling) / each.size_on(shared) for each in libraries)
    return [each.size_on(shared) * whole for each in libraries]


def fold_change(
    chip: Counts,
    control: Counts,
    chip_size: float,
    control_size: float,
    settings: FoldChangeSettings,
) -> Values:
    """One chromosome's bins, from the counts in them and the two library sizes."""
    smooth = moving_mean(control, settings.chip_control_flank)
    smooth *= 1e6 / control_size
    return _log_ratio(chip * (1e6 / chip_size), smooth, settings)


def _log_ratio(
    chip: NDArray[np.floating], control: NDArray[np.floating] | float, settings: FoldChangeSettings
) -> Values:
    ratio = (chip + settings.chip_pseudocount) / (control + settings.chip_pseudocount)
    return np.log2(ratio, out=ratio).astype(np.float32)


def moving_mean(counts: NDArray[np.integer | np.bool_], flank: int) -> NDArray[np.float64]:
    """The mean of each bin and `flank` on each side; of fewer at the ends."""
    size = len(counts)
    flank = min(flank, size)
    width = 2 * flank + 1
    totals = np.zeros(size + width, np.int64)
    np.cumsum(counts, out=totals[flank + 1 : flank + 1 + size])
    totals[flank + 1 + size :] = totals[flank + size]
    sums = totals[width:] - totals[:size]
    means = sums / width
    ends = np.concatenate([np.arange(flank), np.arange(size - flank, size)])
    means[ends] = sums[ends] / (np.minimum(ends + flank + 1, size) - np.maximum(ends - flank, 0))
    return means


def by_chromosome(values: Callable[[int], Values], counts: ReadCounts, threads: int) -> Track:
    names = counts.genome.names
    return zip(names, ordered_map(values, range(len(names)), threads), strict=True)
