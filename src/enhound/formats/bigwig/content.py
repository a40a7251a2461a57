"""What kind of signal a bigWig of ChIP or open chromatin holds."""

from enhound.base.errors import InputError
from enhound.base.remembering import recalled
from enhound.formats.bigwig.reader import BigWig
from enhound.tracks.linear_signal import bin_signal
from enhound.tracks.signal_kind import (
    LARGEST_LOG_RATIO,
    SignalKind,
    kind_in_range,
    refusal,
    signal_kind,
)

_SAMPLED_BP = 20_000_000


def content_of(track: BigWig) -> SignalKind:
    """From its range or else from a sample, which only a large value can make out to be linear."""
    if kind := kind_in_range(*track.value_range):
        return kind
    sampled = recalled(("content", track.path), lambda: _sampled_kind(track))
    if track.value_range[1] > LARGEST_LOG_RATIO:
        return sampled if sampled == SignalKind.LINEAR else SignalKind.DIFFERENCE
    return sampled if sampled == SignalKind.DIFFERENCE else SignalKind.LOG_RATIO


def usable_content(track: BigWig, mark: str) -> SignalKind:
    kind = content_of(track)
    if reason := refusal(kind, mark):
        raise InputError(reason, track.path)
    return kind


def _sampled_kind(track: BigWig) -> SignalKind:
    """That of the end of the longest chromosome that has any signal there."""
    for chrom, size in sorted(track.genome.sizes.items(), key=lambda each: -each[1]):
        start = max(size - _SAMPLED_BP, 0)
        if len(steps := track.steps(chrom, near=([start], [size]))):
            return signal_kind(bin_signal(steps, size, start))
    return SignalKind.EMPTY
