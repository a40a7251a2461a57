"""Which sites belong to one group of samples, by the rank of their peaks.

Ranks are all that files from different callers, assays and depths have in common. A file says of
a site without a peak only that it is no stronger than the file's weakest peak. Peaks without
strengths are ranked by their widths.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import special

from enhound.annotate.settings import SpecificitySettings
from enhound.annotate.strength import Ranked, with_holes
from enhound.base.false_discovery import false_discovery_rates
from enhound.base.marks import ACETYLATION
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks

# The bases about a site's centre in which a peak speaks for it, and against it. Callers and assays
# disagree on where an acetylated domain ends.
WINDOWS = {OPEN: (500, 500)} | dict.fromkeys(ACETYLATION, (1000, 5000))
# Added to a rank, in peaks for 30 kb: assays disagree on the order of the strongest peaks.
DAMPING = 0.1
# The share of a lead, as a logarithm, that counts if it rests on widths: they rank only roughly.
TRUST_IN_WIDTHS = 0.8
PRIOR_DEGREES = 4  # the weight of all sites' variance in one site's


@dataclass(frozen=True, eq=False)
class Levels:
    """One mark of one sample, as minus the log of a rank. NaN where it has no data."""

    at: np.ndarray  # -inf where the site has no peak
    at_most: np.ndarray
    weakest: float
    strongest: float
    # Where peaks are ranked by width: the first of the sites that share each site's peak, and the
    # one after the last.
    peak_spans: tuple[np.ndarray, np.ndarray] | None = None

    @classmethod
    def of(cls, ranked: Ranked, sites: pd.DataFrame, windows: tuple[int, int]) -> Self:
        measured = ranked.measured(sites)
        near, far = (
            np.where(measured, _level(ranked.best(intervals.resize(sites[PLACE], width))), np.nan)
            for width in windows
        )
        levels = _level(ranked.regions["strength"].to_numpy())
        weakest, strongest = float(levels.min()), float(levels.max())
        at_most = np.maximum(far, weakest)
        return cls(near.astype(np.float32), at_most.astype(np.float32), weakest, strongest)

    def from_widths(self, peaks: pd.DataFrame, windows: pd.DataFrame) -> Self:
        """A wide peak is probably strong somewhere, but does not say at which of its sites."""
        site, peak = intervals.overlap_pairs(windows, peaks)
        by_peak = pd.Series(site).groupby(peak)
        first = np.arange(len(windows), dtype=np.int32)
        last = first.copy()
        np.minimum.at(first, site, by_peak.transform("min").to_numpy(np.int32))
        np.maximum.at(last, site, by_peak.transform("max").to_numpy(np.int32))
        return replace(
            self,
            at=self.weakest + TRUST_IN_WIDTHS * (self.at - self.weakest),
            strongest=self.weakest + TRUST_IN_WIDTHS * (self.strongest - self.weakest),
            peak_spans=(first, last + 1),
        )


Sample = Mapping[str, Levels]  # by mark


def _level(strength: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return -np.log(1 / np.expm1(strength) + DAMPING)


def measure(peaks: Peaks, sites: pd.DataFrame, genome: Genome) -> Sample:
    """All that the comparison needs of a sample at sorted sites, so its peaks need not be kept."""
    compared = {mark: peaks[mark] for mark in WINDOWS if mark in peaks}
    by_width = [mark for mark, own in compared.items() if own["strength"].nunique() < 2]
    ranked = {
        mark: Ranked.of(
            own.assign(width=own["end"] - own["start"]),
            "width" if mark in by_width else "log_rank",
            genome,
        )
        for mark, own in compared.items()
    }
    levels = {
        mark: Levels.of(each, sites, WINDOWS[mark])
        for mark, each in with_holes(ranked, genome).items()
    }
    for mark in by_width:
        windows = intervals.resize(sites[PLACE], WINDOWS[mark][0])
        levels[mark] = levels[mark].from_widths(ranked[mark].peaks, windows)
    return levels


def shared_marks(samples: Sequence[Sample]) -> list[str]:
    """Open chromatin and one acetylation, as far as every sample has them."""
    shared = [mark for mark in WINDOWS if all(mark in sample for sample in samples)]
    spare = [mark for mark in shared if mark in ACETYLATION][1:]
    return [mark for mark in shared if mark not in spare]


def specificity(
    called: pd.DataFrame,
    samples: Mapping[str, Sample],
    groups: Mapping[str, list[str]],
    settings: SpecificitySettings = SpecificitySettings(),
) -> pd.DataFrame:
    """Each site's `specific_to`, its `verdict`, and the `lead` and `fdr` that it rests on.

    A site that one group alone calls must lead every other group, so its lead is the least and its
    p-value the largest of those comparisons. Any lead makes it `only_in` that group.
    """
    calling = np.array([called[members].mean(axis=1) >= 0.5 for members in groups.values()])
    callers = calling.sum(axis=0)
    members = [[samples[name] for name in names] for names in groups.values()]
    lead, pvalues = np.full((2, len(called)), np.nan)
    unshared, out_of_reach = np.zeros((2, len(called)), bool)
    for own, calls in zip(members, calling, strict=True):
        rows = np.flatnonzero(calls & (callers == 1))
        others = [other for other in members if other is not own] if len(rows) else []
        if not all(shared_marks([*own, *other]) for other in others):
            unshared[rows] = True
        elif others:
            leads, chances = zip(*(_compare(own, other, rows) for other in others), strict=True)
            lead[rows], pvalues[rows] = np.exp(np.min(leads, axis=0)), np.fmax.reduce(chances)
            highest = min(_highest_lead(own, other) for other in others)
            out_of_reach[rows] = np.exp(highest) < settings.specific_margin
    # The data chose the sites to test and the group to favour, so all the others count as tried.
    fdr = false_discovery_rates(np.fmin(pvalues * len(groups), 1))
    fdr[np.isnan(pvalues * lead)] = np.nan
    reasons = {
        "one_condition": np.full(len(called), len(groups) < 2),
        "shared": callers > 1,
        "few_replicates": callers == 0,
        "no_shared_mark": unshared,
        "no_data": np.isnan(lead),
        "no_contrast": out_of_reach,
        "within_margin": lead < settings.specific_margin,
        "not_significant": fdr > settings.specific_fdr,
    }
    verdict = np.select(list(reasons.values()), list(reasons), "specific")
    caller = np.array(list(groups), dtype=object)[calling.argmax(axis=0)]
    return pd.DataFrame(
        {
            "specific_to": np.where(verdict == "specific", caller, ""),
            "verdict": verdict,
            "lead": lead,
            "fdr": fdr,
            "only_in": np.where(lead > 1, caller, ""),
        }
    )


def _compare(
    own: list[Sample], other: list[Sample], rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The log of the lead over the marks with data, and its p-value if there are replicates.

    Every doubt goes against the lead: a missing peak is as weak as any file can show in the own
    group, and as strong as its own file allows in the other.
    """
    ours, theirs = np.zeros((len(own), len(rows))), np.zeros((len(other), len(rows)))
    measured = np.zeros(len(rows), bool)
    for mark in shared_marks([*own, *other]):
        weakest = min(sample[mark].weakest for sample in [*own, *other])
        at = np.maximum([sample[mark].at[rows] for sample in own], weakest)
        at_most = np.array(
            [_at_most(sample[mark], [s[mark] for s in own], rows) for sample in other]
        )
        known = ~np.isnan(at.sum(axis=0) + at_most.sum(axis=0))
        ours += np.where(known, at, 0)
        theirs += np.where(known, at_most, 0)
        measured |= known
    lead, pvalues = np.full((2, len(rows)), np.nan)
    lead[measured] = (ours.mean(axis=0) - theirs.mean(axis=0))[measured]
    if measured.any() and len(own) + len(other) > 2:
        pvalues[measured] = moderated_welch(ours[:, measured], theirs[:, measured])
    return lead, pvalues


def _at_most(other: Levels, own: list[Levels], rows: np.ndarray) -> np.ndarray:
    """The other sample's level, taken over the whole of any own peak that is ranked by width."""
    spans = [each.peak_spans for each in own if each.peak_spans]
    if not spans:
        return other.at_most[rows]
    first = np.min([first[rows] for first, _ in spans], axis=0)
    after = np.max([after[rows] for _, after in spans], axis=0)
    row, site = intervals.expand_ranges(first, after)
    highest = np.fmax.reduceat(other.at_most[site], np.searchsorted(row, np.arange(len(rows))))
    return np.maximum(other.at_most[rows], highest)  # which keeps a site without data NaN


def _highest_lead(own: list[Sample], other: list[Sample]) -> float:
    """The log of the lead of a site that has the best peaks in one group and none in the other."""
    return sum(
        float(np.mean([s[mark].strongest for s in own]) - np.mean([s[mark].weakest for s in other]))
        for mark in shared_marks([*own, *other])
    )


def moderated_welch(higher: np.ndarray, lower: np.ndarray) -> np.ndarray:
    """One-sided p-values, from a row a replicate and a column a site.

    Each group's variance is shrunk towards the mean of the noisier group. Sites without a peak do
    not vary at all, and would make the other group look more exact than it is.
    """
    groups = higher, lower
    usual = max(1e-12, *(each.var(axis=0, ddof=1).mean() for each in groups if len(each) > 1))
    degrees = np.array([[PRIOR_DEGREES + len(each) - 1] for each in groups])
    errors = [each.var(axis=0) + PRIOR_DEGREES * usual / len(each) for each in groups] / degrees
    error = errors.sum(axis=0)
    t = (higher.mean(axis=0) - lower.mean(axis=0)) / np.sqrt(error)
    return special.stdtr(error**2 / (errors**2 / degrees).sum(axis=0), -t)
