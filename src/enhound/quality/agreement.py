"""Whether a sample's marks lie on each other as they should."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from enhound.base.marks import ACTIVE, Role, marks_with
from enhound.quality.profile import Profile
from enhound.quality.verdicts import Check, CheckResult, Range

# The correlation that each mark has with other active ones. Of two, the lower is expected.
ACTIVE_MARKS = {
    **dict.fromkeys(marks_with(ACTIVE), Range(0.35, 0.16, 0.12)),
    **dict.fromkeys(marks_with(Role.PRIMING), Range(0.17, 0.12, 0.08)),
    **dict.fromkeys(marks_with(Role.METHYLATION), Range(0.2, 0.1, -math.inf)),
    **dict.fromkeys(marks_with(Role.COACTIVATOR), Range(0.1, 0.06, -math.inf)),
}
INACTIVE_MARKS = marks_with(Role.SILENCING | Role.GENE_BODY)
_INACTIVE = Range(0.1, 0.4, 0.7)
_STRETCHES = 20
# Pairs that say nothing: they may avoid each other, or share bivalent promoters.
_UNRELATED = [
    {one, other}
    for ones, others in (
        (Role.PRIMING, Role.PROMOTER),
        (Role.POLYCOMB, Role.PROMOTER | Role.FLANK | Role.METHYLATION),
    )
    for one, other in product(marks_with(ones), marks_with(others))
]


def check_agreement(profile: Profile, trusted: Sequence[Profile]) -> list[CheckResult]:
    """`trusted` are the sample's files that nothing is known against."""
    mark = profile.source.mark
    partners = [
        other
        for other in trusted
        if other.source.mark in ACTIVE_MARKS.keys() - {mark}
        and {mark, other.source.mark} not in _UNRELATED
    ]
    if mark in ACTIVE_MARKS:
        check = Check.of("mark-agreement", profile.source, ACTIVE_MARKS[mark])
        findings = [_active(profile, other) for other in partners]
    elif mark in INACTIVE_MARKS:
        check = Check.of("inactive-mark", profile.source, _INACTIVE)
        findings = [_inactive(profile, other) for other in partners]
    else:
        return []
    measured = [finding for finding in findings if finding.value is not None]
    if not measured:
        return [check.skip("It needs a sound file of another active mark in this sample.")]
    return [max(measured, key=lambda finding: finding.value or 0)]


def is_slight(finding: CheckResult) -> bool:
    """Whether this is a `mark-agreement` of under twice what passes."""
    least, _ = finding.expected
    is_measured = finding.check == "mark-agreement" and finding.value is not None
    return is_measured and (finding.value or 0) < 2 * (least or 0)


def _active(profile: Profile, other: Profile) -> CheckResult:
    ranges = (ACTIVE_MARKS[p.source.mark] for p in (profile, other))
    expected = min(ranges, key=lambda range: range.limit)
    cause = (
        f"{profile.source.mark} and {other.source.mark} of {profile.source.sample} do not lie on "
        "each other, so one is probably of another assembly or sample, or was swapped with "
        "another mark's, such as H3K27me3, or its experiment failed."
    )
    check = Check.of("mark-agreement", profile.source, expected, other.source.file)
    return check.judge(*_correlation(profile, other), cause)


def _inactive(profile: Profile, other: Profile) -> CheckResult:
    cause = (
        f"{profile.source.mark} of {profile.source.sample} was probably swapped with an active "
        "mark, such as H3K27ac, which it should keep away from."
    )
    check = Check.of("inactive-mark", profile.source, _INACTIVE, other.source.file)
    return check.judge(*_correlation(profile, other), cause)


def _correlation(one: Profile, other: Profile) -> tuple[float, float, str]:
    """With its standard error, and as a sentence."""
    value, error = correlation(one, other)
    sentence = (
        f"{one.source.file} ({one.source.mark}) correlates at {value:.2f} with "
        f"{other.source.file} ({other.source.mark}), and with no other active mark better."
    )
    return value, error, sentence


def correlation(one: Profile, other: Profile) -> tuple[float, float]:
    """Where both have data, with its standard error."""
    ours, theirs = one.levels.astype(np.float32), other.levels.astype(np.float32)
    shared = np.isfinite(ours + theirs)
    ours, theirs = ours[shared], theirs[shared]
    if not (ours.any() and theirs.any()):
        return math.nan, math.nan
    return correlation_and_error(ours, theirs)


def correlation_and_error(
    ours: NDArray[np.float32], theirs: NDArray[np.float32]
) -> tuple[float, float]:
    """The error is the jackknife's, from leaving out each stretch of the genome in turn.

    In a small genome one wide domain can make the whole correlation, however many its windows.
    """
    starts = np.unique(np.arange(_STRETCHES) * len(ours) // _STRETCHES)
    terms = np.ones_like(ours), ours, theirs, ours * ours, theirs * theirs, ours * theirs
    sums = np.array([np.add.reduceat(term, starts) for term in terms], np.float64)
    # The first column leaves nothing out.
    n, x, y, xx, yy, xy = sums.sum(axis=1, keepdims=True) - np.pad(sums, ((0, 0), (1, 0)))
    values = (n * xy - x * y) / np.sqrt(((n * xx - x * x) * (n * yy - y * y)).clip(1e-9))
    # Unrelated files have this much: twice the usual, as neighbouring windows are alike.
    least = 2 / math.sqrt(len(ours))
    return float(values[0]), max(float(values[1:].std()) * math.sqrt(len(starts) - 1), least)
