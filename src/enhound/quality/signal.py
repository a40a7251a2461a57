"""Whether a file's numbers are a ChIP over its control."""

import math

from enhound.base.marks import METH
from enhound.quality.profile import Profile, Source
from enhound.quality.verdicts import Check, CheckResult, Range

_HIGHEST_LOG_RATIO = Range(8, 20, 40)
_TAIL_RATIO = Range(2, 10, 20)
_SHARE_ABOVE_CONTROL = Range(0.5, 0.25, 0.1)
# These cover so much that the places which lack them may stand out most.
_BROAD_MARKS = ("H3K27me3", "H3K9me3", "H3K9me2", "H3K36me3", "H4K20me1")
_BROAD_SHARE_ABOVE_CONTROL = Range(0.25, 0.1, -math.inf)
_SUBTRACTED = (
    "It looks like ChIP minus control, not log2 of ChIP over control. "
    "Give the reads, or a track of log2 fold change."
)


def check_track_range(source: Source, lowest: float, highest: float) -> list[CheckResult]:
    """A bigWig's header gives both numbers."""
    if not _is_log_ratio(source, lowest):
        return []
    measured = f"{source.file} runs from {lowest:.3g} to {highest:.3g}."
    check = Check.of("track-range", source, _HIGHEST_LOG_RATIO)
    return [check.judge(max(highest, -lowest), 0, measured, _SUBTRACTED)]


def check_track_shape(profile: Profile) -> list[CheckResult]:
    """A logarithm tames the peaks. A difference does not, whatever its unit."""
    source, (lowest, low, middle, high, _) = profile.source, profile.quantiles
    if not _is_log_ratio(source, lowest):
        return []
    ratio = (high - middle) / (middle - low) if low < middle else math.nan
    measured = f"The peaks of {source.file} are {ratio:.1f} times as high as its dips are deep."
    return [Check.of("track-shape", source, _TAIL_RATIO).judge(ratio, 0, measured, _SUBTRACTED)]


def _is_log_ratio(source: Source, lowest: float) -> bool:
    is_users_track = source.kind == "bigwig" and not source.is_converted
    return is_users_track and source.mark != METH and lowest < 0


def check_control(profile: Profile) -> list[CheckResult]:
    source, (above, differing) = profile.source, profile.above_control
    if source.kind != "reads" or not source.control:
        return []
    expected = _BROAD_SHARE_ABOVE_CONTROL if source.mark in _BROAD_MARKS else _SHARE_ABOVE_CONTROL
    check = Check.of("chip-control", source, expected, source.control)
    if not differing:
        return [check.skip(f"{source.file} and {source.control} nowhere differ clearly.")]
    measured = (
        f"{source.file} is above its control {source.control} in {above:,} of the "
        f"{differing:,} places where they clearly differ."
    )
    cause = "ChIP and control are probably swapped."
    return [check.judge(above / differing, share_error(above, differing), measured, cause)]


def share_error(count: int, total: int) -> float:
    """The standard error of a share, which stays above 0 when the share is 0 or 1."""
    share = (count + 1) / (total + 2)
    return math.sqrt(share * (1 - share) / (total + 1))
