"""Whether marks lie at genes' start sites as they should."""

import math
from collections.abc import Sequence
from dataclasses import astuple
from itertools import product

import numpy as np

from enhound.base.marks import METH, Role, main_mark, marks_with
from enhound.quality.controls import share_error
from enhound.quality.innocence import lies_elsewhere
from enhound.quality.profile import Profile
from enhound.quality.verdicts import Check, CheckResult, Range

# Mostly at enhancers in some cells, these tell only with many genes, and if no other mark can.
MIXED_MARKS = marks_with(Role.ACETYLATION | Role.FLANK)
_FEWEST_SITES_FOR_MIXED = 500
_ENRICHMENT = {
    **dict.fromkeys(marks_with(Role.PROMOTER | Role.POLYMERASE | Role.OPEN), Range(4, 1.8, 1.5)),
    **dict.fromkeys(MIXED_MARKS, Range(1.7, 1.4, 1.35)),
    METH: Range(4, 1.6, 0),  # some cells have no methylation to lose
}
# The first of each pair keeps closer to promoters than the second.
_ORDER = [
    pair
    for near, far in (
        (Role.PROMOTER, Role.ACTIVITY | Role.COACTIVATOR),
        (Role.PROMOTER | Role.ACETYLATION | Role.OPEN, Role.PRIMING),
        (Role.OPEN, Role.COACTIVATOR),
    )
    for pair in product(marks_with(near), marks_with(far))
]
_LEAD = Range(0, -0.15, -0.3)


def check_genes(profiles: Sequence[Profile], annotation: str) -> CheckResult:
    """The genes are at fault only if no file of the run finds them."""
    promoter_marks = [
        p for p in profiles if _can_tell(p) and (_is_surely_enriched(p) or not lies_elsewhere(p))
    ]
    files = (annotation,) if annotation else ()
    if not promoter_marks:
        check = Check("genes-assembly", "", files, _ENRICHMENT[main_mark(Role.PROMOTER)])
        return check.skip("It needs genes, and a mark that promoters carry.")
    promoter_marks = (
        [p for p in promoter_marks if _is_surely_enriched(p)]
        or [p for p in promoter_marks if p.source.mark not in MIXED_MARKS]
        or promoter_marks
    )
    expected = Range(
        *np.mean([astuple(_ENRICHMENT[p.source.mark]) for p in promoter_marks], 0).tolist()
    )
    fold, error = _enrichment(promoter_marks)
    return Check("genes-assembly", "", files, expected).judge(
        fold,
        error,
        f"Promoter marks are {fold:.1f} times as common at the start sites of {annotation} as "
        "beside them.",
        "The genes and the data are probably of different assemblies, such as hg38 and hg19; "
        f"or {promoter_marks[0].source.file} is not enriched for {promoter_marks[0].source.mark}.",
    )


def check_promoter_signal(profile: Profile, genes: CheckResult) -> list[CheckResult]:
    source = profile.source
    if source.mark not in _ENRICHMENT:
        return []
    check = Check.of("promoter-signal", source, _ENRICHMENT[source.mark])
    if genes.is_alarm:
        return [check.skip("The genes do not fit any file.")]
    if not _can_tell(profile):
        return [check.skip("It needs more genes on the chromosomes that have data.")]
    fold, error = _enrichment([profile])
    feature = "Low methylation" if source.mark == METH else source.mark
    measured = (
        f"{feature} in {source.file} is {fold:.1f} times as common at genes' start sites as "
        "beside them."
    )
    cause = (
        f"{source.mark} of {source.sample} is probably of another assembly than the genes, or was "
        "swapped with another mark's, such as H3K27me3, or its experiment failed."
    )
    return [check.judge(fold, error, measured, cause)]


def _can_tell(profile: Profile) -> bool:
    mark, sites = profile.source.mark, profile.marked_at_tss[1]
    return mark in _ENRICHMENT and sites >= (_FEWEST_SITES_FOR_MIXED if mark in MIXED_MARKS else 1)


def _is_surely_enriched(profile: Profile) -> bool:
    fold, error = _enrichment([profile])
    return fold - 2 * error > _ENRICHMENT[profile.source.mark].limit


def _enrichment(profiles: Sequence[Profile]) -> tuple[float, float]:
    """The mean of the counts, not their sum: files mark the same places, and add little proof."""
    counts = np.mean([(*p.marked_at_tss, *p.marked_on_flanks) for p in profiles], axis=0)
    marked, sites, marked_flanks, flanks = counts.tolist()
    if not flanks:
        return math.nan, math.nan
    by_chance = sites * (marked_flanks + 1) / flanks
    fold = marked / by_chance
    return fold, math.sqrt((marked + 1) / by_chance**2 + fold**2 / (marked_flanks + 1))


def check_order(sample: Sequence[Profile]) -> list[CheckResult]:
    """Active marks that are swapped still agree, but the wrong one is nearer to promoters."""
    return [
        _check_pair(near, far)
        for near, far in product(sample, sample)
        if (near.source.mark, far.source.mark) in _ORDER and near.source.kind == far.source.kind
    ]


def _check_pair(near: Profile, far: Profile) -> CheckResult:
    check = Check.of("mark-order", near.source, _LEAD, far.source.file)
    counts = near.strongest_at_tss, far.strongest_at_tss
    if not all(total for _, total in counts):
        return check.skip("It needs genes, and peaks with a signal value.")
    ours, theirs = (count / total for count, total in counts)
    return check.judge(
        ours - theirs,
        math.hypot(*(share_error(*pair) for pair in counts)),
        f"Of the strongest sites, {ours:.0%} are promoters in {near.source.file} "
        f"({near.source.mark}) and {theirs:.0%} in {far.source.file} ({far.source.mark}).",
        f"{near.source.mark} and {far.source.mark} of {near.source.sample} are probably swapped, "
        "as the first should lie more at promoters.",
    )
