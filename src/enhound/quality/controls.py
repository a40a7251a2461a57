"""Whether a ChIP's reads rise above its control's."""

import math

from enhound.base.marks import mark_named
from enhound.quality.profile import Profile
from enhound.quality.verdicts import Check, CheckResult, Range

_SHARE_ABOVE_CONTROL = Range(0.5, 0.25, 0.1)
# Broad marks cover so much that the places which lack them may stand out most.
_BROAD_SHARE_ABOVE_CONTROL = Range(0.25, 0.1, -math.inf)


def check_control(profile: Profile) -> list[CheckResult]:
    source, (above, differing) = profile.source, profile.above_control
    if source.kind != "reads" or not source.control:
        return []
    is_broad = mark_named(source.mark).shape == "domain"
    expected = _BROAD_SHARE_ABOVE_CONTROL if is_broad else _SHARE_ABOVE_CONTROL
    check = Check.of("chip-control", source, expected, source.control)
    if not differing:
        return [check.skip(f"{source.file} and {source.control} nowhere differ clearly.")]
    measured = (
        f"{source.file} is above its control {source.control} in {above:,} of the "
        f"{differing:,} places where they clearly differ."
    )
    cause = f"{source.mark} of {source.sample} and its control are probably swapped."
    return [check.judge(above / differing, share_error(above, differing), measured, cause)]


def share_error(count: int, total: int) -> float:
    """The standard error of a share, which stays above 0 when the share is 0 or 1."""
    share = (count + 1) / (total + 2)
    return math.sqrt(share * (1 - share) / (total + 1))
