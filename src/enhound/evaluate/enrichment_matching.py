"""Regions against the user's background, compared only with those of like width and GC content."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from enhound.base.errors import InputError
from enhound.evaluate.enrichment import results_table
from enhound.evaluate.enrichment_clustering import Clustering
from enhound.evaluate.enrichment_fisher import log_tail
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.sequence import Bases, RunningCount, is_gc, with_sequence

log = logging.getLogger(__name__)
UNKNOWN_TOLERANCE = 0.05
FEWEST_TESTED = 10
# A class's span in log2 width and in GC content, and the background regions that it needs.
CLASSES = ((1 / 16, 0.01, 5), (1 / 8, 0.02, 5), (1 / 4, 0.04, 1))
Chromosomes = Iterable[tuple[str, Bases]]


@dataclass(frozen=True)
class Matched:
    """The tested and the background regions, in groups that each hold some of both."""

    regions: pd.DataFrame
    tested: np.ndarray
    group: np.ndarray

    def by_group(self, chosen: np.ndarray) -> np.ndarray:
        return np.bincount(self.group[chosen], minlength=self.group.max() + 1)

    def departures(self, chosen: np.ndarray) -> np.ndarray:
        """Each region's 0 or 1, less its group's mean."""
        return chosen - (self.by_group(chosen) / np.bincount(self.group))[self.group]

    def table(self, test: str, names: Sequence[str], marks: Iterable[np.ndarray]) -> pd.DataFrame:
        """Fisher's one-sided test within groups, of which regions have each mark.

        Its z-score is shrunk by as much as clustering widens the count's spread.
        """
        clustering = Clustering(self.regions, self.departures(self.tested))
        ours, theirs = self.by_group(self.tested), self.by_group(~self.tested)
        observed, expected, z_scores = [], [], []
        for marked in marks:
            observed.append(int((marked & self.tested).sum()))
            expected.append((self.by_group(marked & ~self.tested) * ours / theirs).sum())
            inflation = clustering.inflation(self.departures(marked))
            # The count moves by whole clusters, so half of one is the correction for continuity.
            least = observed[-1] - int(inflation / 2)
            z = special.ndtri_exp(log_tail(least, ours, theirs, self.by_group(marked)))
            z_scores.append(z / np.sqrt(inflation))
        return results_table(
            test,
            names,
            size=ours.sum(),
            background_size=theirs.sum(),
            observed=observed,
            expected=expected,
            pvalue=special.ndtr(z_scores),
            log_pvalue=special.log_ndtr(z_scores),
        )


def rest_of(background: pd.DataFrame, regions: pd.DataFrame) -> pd.DataFrame:
    others = intervals.merge(background[~intervals.overlaps(background, regions)], -1)
    if others.empty:
        raise InputError(
            "no region of --background lies outside the tested ones. Give a wider set, such as "
            "the consensus of all samples."
        )
    return others


def match(
    regions: pd.DataFrame,
    background: pd.DataFrame,
    genome: Genome,
    chromosomes: Callable[[], Chromosomes] | None = None,
) -> Matched:
    """Group regions with the rest of the background; those with no match are left out."""
    others = rest_of(background, regions)
    pooled = pd.concat([regions, others], ignore_index=True)
    tested = np.arange(len(pooled)) < len(regions)
    group = _groups(pooled, tested, gc_content(pooled, chromosomes))
    if (group[tested] >= 0).mean() < 0.5:
        width = int((regions["end"] - regions["start"]).median())
        log.warning(
            "Most regions have no match in the background, so both sets are compared as %s bp "
            "about their centres.",
            f"{width:,}",
        )
        pooled = intervals.resize(pooled, width, genome)
        group = _groups(pooled, tested, gc_content(pooled, chromosomes))
    kept = group >= 0
    found = int(kept[tested].sum())
    if 2 * found < len(regions):
        raise InputError(
            f"only {found:,} of {len(regions):,} regions have a match for their GC content among "
            f"the {len(others):,} other regions of --background. Give a larger one."
        )
    log.info(
        "%s of %s regions are matched for %s with %s of the background's %s others",
        *(f"{found:,}", f"{len(regions):,}"),
        "width and GC content" if chromosomes else "width (GC content needs a FASTA)",
        *(f"{kept[~tested].sum():,}", f"{len(others):,}"),
    )
    return Matched(pooled[kept].reset_index(drop=True), tested[kept], pd.factorize(group[kept])[0])


def subset_enrichment(
    regions: pd.DataFrame, tested: np.ndarray, gc: np.ndarray, marks: Mapping[str, pd.DataFrame]
) -> list[pd.DataFrame]:
    """Some of the regions against the rest: a table for each test, or none if few find a match.

    A test's `marks` have a row for each region, so that many subsets cost one scan.
    """
    group = _groups(regions, tested, gc)
    kept = group >= 0
    if kept[tested].sum() < max(FEWEST_TESTED, tested.sum() / 2):
        return []
    matched = Matched(regions[kept], tested[kept], pd.factorize(group[kept])[0])
    return [
        matched.table(test, list(own.columns), own[kept].to_numpy().T)
        for test, own in marks.items()
    ]


def _groups(regions: pd.DataFrame, tested: np.ndarray, gc: np.ndarray) -> np.ndarray:
    """Each region's group, or -1. What finds no match in a narrow class tries a wider one."""
    width = np.log2((regions["end"] - regions["start"]).to_numpy())
    group = np.full(len(regions), -1)
    for width_span, gc_span, needed in CLASSES:
        rows = np.flatnonzero((group < 0) & ~np.isnan(gc))
        classes = (width[rows] // width_span) * (1 / gc_span + 1) + gc[rows] // gc_span
        cell = pd.factorize(classes)[0]
        ours, theirs = np.bincount(cell, tested[rows]), np.bincount(cell, ~tested[rows])
        full = ((ours > 0) & (theirs >= needed))[cell]
        group[rows[full]] = group.max() + 1 + cell[full]
    return group


def gc_content(regions: pd.DataFrame, chromosomes: Callable[[], Chromosomes] | None) -> np.ndarray:
    """NaN where too much of the sequence is unknown. With no sequence, all are alike."""
    if not chromosomes:
        return np.zeros(len(regions))
    shares = np.full(len(regions), np.nan)
    for _, bases, rows, starts, ends in with_sequence(regions, chromosomes()):
        gc = RunningCount(is_gc(bases)).between(starts, ends) / (ends - starts)
        unknown = RunningCount(bases == ord("N")).between(starts, ends) / (ends - starts)
        shares[rows] = np.where(unknown <= UNKNOWN_TOLERANCE, gc, np.nan)
    return shares


def matched_overlap_enrichment(
    matched: Matched, features: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    marks = (intervals.overlaps(matched.regions, others) for others in features.values())
    return matched.table("overlap", list(features), marks)
