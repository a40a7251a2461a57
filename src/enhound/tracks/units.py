"""What a track's numbers mean, judged from its values."""

from enum import StrEnum
from pathlib import Path

import numpy as np

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.tracks.linear_signal import StepSignal, Values, bin_signal

LARGEST_LOG_RATIO = 40
_SAMPLED_BP = 20_000_000
_FEW_NEGATIVE = 0.01
_TOP = 0.998
_ROUGHER = 1.2
_FEWEST_VALUES = 2_000  # to judge roughness by


class Unit(StrEnum):
    """Model files hold these words."""

    LEVEL = "methylation level"
    FOLD_CHANGE = "log2 fold change"
    COVERAGE = "coverage"  # or a linear fold change, or -log10 p: they convert alike
    DIFFERENCE = "ChIP minus control"
    EMPTY = "no signal"


LOG_RATIOS = (Unit.FOLD_CHANGE, Unit.DIFFERENCE)  # what users give as one
_UNREADABLE: dict[str, str] = {
    Unit.DIFFERENCE: ", whose background cannot be recovered. Give the reads, the ChIP's coverage "
    "or a fold change. If it is a log2 fold change, give --override-check track-shape, or for a "
    'single step, "logratio" in a format column.',
    Unit.EMPTY: ": the track is empty, or 0 everywhere. Make it again, or leave it out.",
}


def usual_unit(mark: str) -> Unit:
    return Unit.LEVEL if mark == METH else Unit.FOLD_CHANGE


def unit_of(track: StepSignal, mark: str) -> Unit:
    """From its range or else from a sample, which only a large value can make out to be linear."""
    lowest, highest = track.value_range
    if mark == METH:
        return Unit.LEVEL
    if not (lowest < 0 or highest > 0):
        return Unit.EMPTY
    if lowest >= 0:
        return Unit.COVERAGE
    sampled = _sampled_unit(track)
    if highest > LARGEST_LOG_RATIO:
        return sampled if sampled == Unit.COVERAGE else Unit.DIFFERENCE
    return sampled if sampled == Unit.DIFFERENCE else Unit.FOLD_CHANGE


def level_divisor(lowest: float, highest: float, path: Path) -> int:
    """What turns a track of methylation into shares from 0 to 1."""
    if lowest < 0 or highest > 100:
        raise InputError(
            f"{METH} runs from {lowest:g} to {highest:g}, but a methylation level runs "
            "from 0 to 1 or from 0 to 100: give the methylation calls, "
            "or a track made by enhound wgbs-bin.",
            path,
        )
    return 100 if highest > 1 else 1


def require_readable(unit: str, mark: str, source: Path | str) -> None:
    """Refuse a track that no model can read."""
    if unit in _UNREADABLE:
        raise InputError(f"{mark} holds {unit}{_UNREADABLE[unit]}", source)


def _sampled_unit(track: StepSignal) -> Unit:
    """That of the end of the longest chromosome that has any signal there."""
    for chrom, size in sorted(track.genome.sizes.items(), key=lambda each: -each[1]):
        start = max(size - _SAMPLED_BP, 0)
        if len(steps := track.steps(chrom, near=([start], [size]))):
            return unit_of_bins(bin_signal(steps, size, start))
    return Unit.EMPTY


def unit_of_bins(bins: Values) -> Unit:
    """From consecutive bins, as `bin_signal` gives them. One large chromosome is enough."""
    values = bins[bins != 0]
    if not len(values):
        return Unit.EMPTY
    if np.mean(values < 0) < _FEW_NEGATIVE:
        return Unit.COVERAGE
    if values.max() > LARGEST_LOG_RATIO or _roughness(values) > _ROUGHER:
        return Unit.DIFFERENCE
    return Unit.FOLD_CHANGE


def _roughness(values: Values) -> float:
    """How much more neighbouring bins differ on the highest peaks than in the background.

    On any scale, counts get rougher as they rise, while their logarithm gets smoother.
    """
    values = values[np.diff(values, prepend=np.nan) != 0]  # a track's bins may be wider than ours
    if len(values) < _FEWEST_VALUES:
        return 0
    jumps, lower = abs(np.diff(values)), np.minimum(values[1:], values[:-1])
    middle = lower + jumps / 2
    on_peaks = jumps[middle >= np.quantile(middle, _TOP)]
    quiet = jumps[lower <= np.median(lower)]
    # Weighted by size, so that a slow drift between a sparse library's reads does not count.
    return float(on_peaks.mean() * quiet.sum() / (quiet**2).sum())
