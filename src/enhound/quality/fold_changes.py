"""Whether the numbers of a track that is read as a log2 fold change are plausible as one."""

import math

from enhound.quality.profile import Profile, Source
from enhound.quality.verdicts import Check, CheckResult, Range
from enhound.tracks.units import LARGEST_LOG_RATIO

_HIGHEST_LOG_RATIO = Range(8, 20, LARGEST_LOG_RATIO)
_TAIL_RATIO = Range(2, 10, 20)
_SUBTRACTED = (
    "{0.mark} of {0.sample} looks like ChIP minus control, not log2 of ChIP over control. "
    "Give the reads, or a track of log2 fold change."
)


def check_track_range(source: Source, lowest: float, highest: float) -> list[CheckResult]:
    """A bigWig's header gives both numbers."""
    if not source.is_given_as_log_ratio:
        return []
    measured = f"{source.file} runs from {lowest:.3g} to {highest:.3g}."
    check = Check.of("track-range", source, _HIGHEST_LOG_RATIO)
    return [check.judge(max(highest, -lowest), 0, measured, _SUBTRACTED.format(source))]


def check_track_shape(profile: Profile) -> list[CheckResult]:
    """A logarithm tames the peaks. A difference does not, whatever its unit."""
    source, (_, low, middle, high, _) = profile.source, profile.quantiles
    if not source.is_given_as_log_ratio:
        return []
    ratio = (high - middle) / (middle - low) if low < middle else math.nan
    measured = f"The peaks of {source.file} are {ratio:.1f} times as high as its dips are deep."
    check = Check.of("track-shape", source, _TAIL_RATIO)
    return [check.judge(ratio, 0, measured, _SUBTRACTED.format(source))]
