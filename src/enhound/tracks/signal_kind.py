"""What kind of signal a ChIP or open-chromatin track holds, judged from its values."""

from enum import StrEnum

import numpy as np

from enhound.tracks.linear_signal import Values

_FEW_NEGATIVE = 0.01
LARGEST_LOG_RATIO = 40
_TOP = 0.998
_ROUGHER = 1.2
_FEWEST_VALUES = 2_000  # to judge roughness by


class SignalKind(StrEnum):
    """The linear kinds convert alike, and their values overlap too much to name one for sure."""

    LOG_RATIO = "log2 fold change"
    LINEAR = "coverage, linear fold change or -log10 p"
    DIFFERENCE = "ChIP minus control"
    EMPTY = "no signal"


def kind_in_range(minimum: float, maximum: float) -> SignalKind | None:
    """The kind, if the track's lowest and highest values settle it."""
    if not (minimum < 0 or maximum > 0):
        return SignalKind.EMPTY
    return SignalKind.LINEAR if minimum >= 0 else None


def refusal(kind: str, mark: str) -> str:
    """Why no model can read a track of this kind; empty if one can."""
    reasons: dict[str, str] = {
        SignalKind.DIFFERENCE: f"{mark} holds {kind}, whose background cannot be recovered. "
        "Give the reads, the ChIP's coverage or a fold change.",
        SignalKind.EMPTY: f"{mark} holds {kind}: the track is empty, or 0 everywhere. "
        "Make it again, or leave it out.",
    }
    return reasons.get(kind, "")


def signal_kind(bins: Values) -> SignalKind:
    """From consecutive bins, as `bin_signal` gives them. One large chromosome is enough."""
    values = bins[bins != 0]
    if not len(values):
        return SignalKind.EMPTY
    if np.mean(values < 0) < _FEW_NEGATIVE:
        return SignalKind.LINEAR
    if values.max() > LARGEST_LOG_RATIO or _roughness(values) > _ROUGHER:
        return SignalKind.DIFFERENCE
    return SignalKind.LOG_RATIO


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
