"""Sound data that fail a check as clearly as a mix-up does. These draw a doubt, never a refusal."""

from collections.abc import Sequence

from enhound.base.marks import Role, fills
from enhound.quality.agreement import ACTIVE_MARKS, is_slight
from enhound.quality.profile import Profile
from enhound.quality.verdicts import CheckResult

_OTHERWISE_IN_PLANTS = Role.PRIMING | Role.FLANK | Role.GENE_BODY
# Swapped, three real controls have no peak at all. Their ChIPs have one in 0.05 to 3% of windows.
_FEWEST_PEAKS, _LEAST_SHARE_IN_PEAKS = 5, 0.0005


def lies_elsewhere(profile: Profile) -> str:
    """Where this mark is known to leave its usual place, as a sentence; empty if nowhere."""
    mark = profile.source.mark
    if fills(mark, _OTHERWISE_IN_PLANTS):
        return f"In plants and yeast, though, {mark} lies elsewhere in genes than in animals."
    if fills(mark, Role.PROMOTER) and profile.has_domains:
        return f"In oocytes and early embryos, though, {mark} does lie in such wide domains."
    return ""


def excuse_for_control(profile: Profile) -> str:
    """A control in the ChIP's place would have no peaks."""
    peaks, windows = profile.in_peaks
    if peaks < max(_FEWEST_PEAKS, _LEAST_SHARE_IN_PEAKS * windows):
        return ""
    return (
        f"But {profile.source.file} has peaks of its own, so the control may instead be full of "
        "duplicates, as IgG often is."
    )


def excuse_for_place(
    failure: CheckResult,
    profile: Profile,
    sample: Sequence[Profile],
    findings: Sequence[CheckResult],
) -> str:
    """For a file that lies in the wrong place, although no exchange of labels puts it right."""
    if excuse := lies_elsewhere(profile):
        return excuse
    if failure.check == "mark-agreement":
        partners = [
            other
            for other in sample
            if other.source.mark in ACTIVE_MARKS.keys() - {profile.source.mark}
        ]
        excuses = [lies_elsewhere(other) for other in partners]
        return excuses[0] if all(excuses) else ""
    if failure.check == "mark-order":
        return "But the two files would not fit each other's marks either."
    agrees = any(
        (finding.check, finding.verdict) == ("mark-agreement", "pass") and not is_slight(finding)
        for finding in findings
        if finding.files[0] == profile.source.file
    )
    if failure.check == "promoter-signal" and agrees:
        return "But it lies on the other active marks, as it would if promoters were left out."
    return ""
