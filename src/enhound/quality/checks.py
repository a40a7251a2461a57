"""All the checks, in the order that lets each trust the files that it compares with."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from enhound.base.marks import METH, Role, fills
from enhound.quality import agreement, controls, fold_changes, innocence, promoters, sheet, swaps
from enhound.quality.profile import Profile, Source
from enhound.quality.verdicts import CheckResult

_EXCHANGEABLE = {*agreement.ACTIVE_MARKS, *agreement.INACTIVE_MARKS} - {METH}


def check_heads(
    identities: Mapping[Source, Hashable],
    track_ranges: Mapping[Source, tuple[float, float]],
    by_content: bool = False,
) -> list[CheckResult]:
    """The checks that need only the sheets, what tells files apart, and bigWigs' headers."""
    findings = sheet.check_names(identities) + sheet.check_repeats(identities, by_content)
    for source, (lowest, highest) in track_ranges.items():
        findings += fold_changes.check_track_range(source, lowest, highest)
    return findings


def check_profiles(profiles: Sequence[Profile], annotation: str = "") -> list[CheckResult]:
    """Every check. The profiles share a grid, whose genes came from the file `annotation`."""
    findings = check_heads(
        {p.source: p.digest if p.quantiles[-1] > 0 else p.source for p in profiles},
        {p.source: (p.quantiles[0], p.quantiles[-1]) for p in profiles},
        by_content=True,
    )
    for profile in profiles:
        findings += fold_changes.check_track_shape(profile)
        excuse = innocence.excuse_for_control(profile)
        findings += [finding.excused(excuse) for finding in controls.check_control(profile)]

    profiles = _unsuspected(profiles, findings)
    genes = promoters.check_genes(profiles, annotation)
    samples = defaultdict(list)
    for profile in profiles:
        samples[profile.source.sample].append(profile)
    findings.append(genes)
    for sample in samples.values():
        findings += _check_sample(sample, genes)
    return findings + swaps.check_swaps(_unsuspected(profiles, findings))


def _check_sample(sample: Sequence[Profile], genes: CheckResult) -> list[CheckResult]:
    """A mark in the wrong place refuses its sample if the data point to a mix-up."""
    findings = _check_places(sample, genes)
    by_file = {profile.source.file: profile for profile in sample}

    def reconsidered(finding: CheckResult) -> CheckResult:
        if finding.verdict != "clear failure":
            return finding
        profile = by_file[finding.files[0]]
        for other in sample:
            if _fit_exchanged(profile, other, sample, genes):
                files = f"{profile.source.file} and {other.source.file}"
                return replace(finding, message=f"{finding.message} {files} fit each other's mark.")
        return finding.excused(innocence.excuse_for_place(finding, profile, sample, findings))

    return list(map(reconsidered, findings))


def _fit_exchanged(
    one: Profile, other: Profile, sample: Sequence[Profile], genes: CheckResult
) -> bool:
    """Whether each of two files looks like the mark that the other is listed as."""
    marks = one.source.mark, other.source.mark
    if marks[0] == marks[1] or not _EXCHANGEABLE.issuperset(marks):
        return False
    pair = [
        replace(profile, source=replace(profile.source, mark=mark))
        for profile, mark in zip((other, one), marks, strict=True)
    ]
    if any(fills(p.source.mark, Role.GENE_BODY) and not p.has_domains for p in pair):
        return False  # in plants H3K36me3 lies where animals have H3K4me1
    findings = _check_places([*pair, *(p for p in sample if p.source.mark not in marks)], genes)
    findings += [f for profile in pair for f in promoters.check_promoter_signal(profile, genes)]
    files = {profile.source.file for profile in pair}
    theirs = [finding for finding in findings if finding.files[0] in files]
    if one.has_domains and any(map(agreement.is_slight, theirs)):
        return False  # wide domains hold some promoters, and so agree slightly with any mark
    return _passes(theirs) and not any(finding.is_alarm for finding in theirs)


def _check_places(sample: Sequence[Profile], genes: CheckResult) -> list[CheckResult]:
    findings: list[CheckResult] = []
    anchors: list[Profile] = []
    for profile in sorted(sample, key=lambda p: p.source.mark in promoters.MIXED_MARKS):
        is_mixed = profile.source.mark in promoters.MIXED_MARKS
        if not (is_mixed and _passes(agreement.check_agreement(profile, anchors))):
            findings += (found := promoters.check_promoter_signal(profile, genes))
            anchors += [profile] if _passes(found) else []
    trusted = _unsuspected(sample, findings)
    findings += [f for profile in sample for f in agreement.check_agreement(profile, trusted)]
    if not genes.is_alarm:
        findings += promoters.check_order(trusted)
    return findings


def _passes(findings: Iterable[CheckResult]) -> bool:
    return any(finding.verdict == "pass" for finding in findings)


def _unsuspected(profiles: Sequence[Profile], findings: Iterable[CheckResult]) -> list[Profile]:
    """A file that is in doubt must not throw doubt on others. One listed twice is still sound."""
    suspects = {
        (finding.sample, finding.files[0])
        for finding in findings
        if finding.is_alarm and finding.files and finding.check != "repeated-file"
    }
    return [p for p in profiles if (p.source.sample, p.source.file) not in suspects]
