"""A sample's tracks and peaks, read at chosen sites."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.marks import METH, OPEN_CHROMATIN, Role, marks_with
from enhound.formats.results.run_record import PEAKS
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.gep.peaks import top_percent
from enhound.tracks import units
from enhound.tracks.track import Track

Unit = Literal["fold", "linear", "methylation", "peaks"]
_UNITS: dict[str, Unit] = {units.Unit.COVERAGE: "linear", units.Unit.LEVEL: "methylation"}
NO_DATA, UNRANKED_PEAK = 255, 101
# Histones are marked beside an enhancer, and not on it.
_CORE_MARKS, _CORE_WIDTH, _HISTONE_WIDTH = (METH, *OPEN_CHROMATIN), 500, 1000
_MAIN_ROLES = (Role.ACTIVITY, Role.OPEN, Role.PRIMING, Role.PROMOTER)
MAIN_MARKS = [mark for role in _MAIN_ROLES for mark in marks_with(role)]
FEW_SAMPLES = 6  # beyond it, a heat map shows one mark of each


def bins_around(sites: pd.DataFrame, reach: int, bins: int) -> pd.DataFrame:
    """Site after site, about their centres."""
    centres = intervals.centres(sites)["start"].to_numpy()
    edges = np.maximum(centres[:, None] + np.linspace(-reach, reach, bins + 1, dtype=int), 0)
    chrom = sites["chrom"].array.repeat(bins)
    return pd.DataFrame(
        {"chrom": chrom, "start": edges[:, :-1].ravel(), "end": edges[:, 1:].ravel()}
    )


@dataclass(frozen=True, eq=False)
class Lane:
    """One mark of a sample: its replicates' tracks, or their pooled peaks."""

    mark: str
    source: Track | pd.DataFrame

    @property
    def name(self) -> str:
        return self.mark + PEAKS * (self.unit == "peaks")

    @cached_property
    def unit(self) -> Unit:
        if isinstance(self.source, pd.DataFrame):
            return "peaks"
        return _UNITS.get(self.source.unit, "fold")

    def chromosomes(self, genome: Genome) -> set[str]:
        """Those on which it has data."""
        if isinstance(self.source, pd.DataFrame):
            return set(self.source["chrom"].unique())
        return self.source.chromosomes(genome)

    def around(self, calls: pd.DataFrame, reach: int, bins: int) -> NDArray[np.float64]:
        """A row of bins for each call: the track's mean, or the share of bases in a peak."""
        pieces = bins_around(calls, reach, bins)
        starts, ends = pieces["start"].to_numpy(), pieces["end"].to_numpy()
        if not isinstance(self.source, pd.DataFrame):
            return self._means(self.source, pieces).reshape(-1, bins)
        covered = intervals.covered_bases(pieces, self.source)
        return (covered / np.where(ends > starts, ends - starts, np.nan)).reshape(-1, bins)

    def heights(self, regions: pd.DataFrame) -> NDArray[np.float64]:
        """The track's mean in each, or the percentile of its strongest peak: 0 for none."""
        if not isinstance(peaks := self.source, pd.DataFrame):
            return self._means(peaks, regions)
        percentiles = 101 - top_percent(peaks["log_rank"].to_numpy())
        heights = intervals.best_overlap(regions, peaks, percentiles, missing=0)
        is_measured = regions["chrom"].isin(peaks["chrom"].unique()) & (regions["end"] > 0)
        return np.where(is_measured, heights, np.nan)

    def levels(self, sites: pd.DataFrame) -> NDArray[np.uint8]:
        """A byte for each site, as the page's script reads it.

        For peaks, the top percent that the best one is in, or 0 for none. For methylation, half
        the percentage. For other tracks, four times the log2, plus 16.
        """
        least = intervals.resize(sites, _CORE_WIDTH if self.mark in _CORE_MARKS else _HISTONE_WIDTH)
        windows = least.assign(
            start=np.minimum(least["start"], sites["start"]),
            end=np.maximum(least["end"], sites["end"]),
        )
        if isinstance(peaks := self.source, pd.DataFrame):
            best = intervals.best_overlap(windows, peaks, peaks["log_rank"].to_numpy())
            top, is_ranked = top_percent(best), peaks["log_rank"].min() < peaks["log_rank"].max()
            codes = np.where(np.isnan(best), 0, top if is_ranked else UNRANKED_PEAK)
            codes = np.where(sites["chrom"].isin(peaks["chrom"].unique()), codes, np.nan)
        elif self.unit == "methylation":
            codes = 50 * self._means(peaks, windows)
        else:
            means = self._means(peaks, windows)
            codes = 16 + 4 * (means if self.unit == "fold" else np.log2(np.maximum(means, 1 / 16)))
        return np.nan_to_num(codes.round().clip(0, NO_DATA - 1), nan=NO_DATA).astype(np.uint8)

    def _means(self, track: Track, regions: pd.DataFrame) -> NDArray[np.float64]:
        starts, ends = regions["start"].to_numpy(), regions["end"].to_numpy()
        values = np.empty((len(track.files), len(regions)))
        for name, rows in regions.groupby("chrom", observed=True).indices.items():
            near = starts[rows], ends[rows]
            for own, file in zip(values, track.files, strict=True):
                own[rows] = file.signal.steps(str(name), near).means(*near) / file.divisor
        return values[0] if len(values) == 1 else pd.DataFrame(values.T).mean(axis=1).to_numpy()


def by_mark_order(marks: Iterable[str]) -> list[str]:
    """Each once, the main ones first."""
    given = set(marks)
    return [mark for mark in MAIN_MARKS if mark in given] + sorted(given - {*MAIN_MARKS})


def one_for_each_mark(lanes: Sequence[Lane]) -> list[Lane]:
    """Its track, or else its peaks."""
    tracked = {lane.mark for lane in lanes if lane.unit != "peaks"}
    kept = {lane.mark: lane for lane in lanes if lane.unit != "peaks" or lane.mark not in tracked}
    return [kept[mark] for mark in by_mark_order(kept)]


def usual_lanes(lanes: Sequence[Lane], *, only_main: bool = False) -> list[Lane]:
    """The tracks, and the peaks of the main marks."""
    each = one_for_each_mark(lanes)
    usual = [lane for lane in each if lane.unit != "peaks" or lane.mark in MAIN_MARKS] or each
    return usual[:1] if only_main else usual
