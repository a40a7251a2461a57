"""Tracks as mean intensities over regions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome, common_genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.signal import Signal
from enhound.genome.windows import Windows
from enhound.tracks.failed_experiment import track_failure
from enhound.tracks.survey import TrackSurvey, rounded
from enhound.tracks.units import Unit

WINDOW, WINDOW_STEP = 2000, 100  # of the windows on which a track is judged


class Spans:
    """Regions grouped by chromosome once, to be read from many tracks."""

    def __init__(self, *frames: pd.DataFrame) -> None:
        """The frames are placed on one genome. Their means come back one after another."""
        names = frames[0]["chrom"].cat.categories
        codes = np.concatenate([frame["chrom"].cat.codes for frame in frames])
        starts, ends = (np.concatenate([f[side] for f in frames]) for side in ("start", "end"))
        self.count = len(codes)
        order = np.argsort(codes, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if self.count else []
        self.groups = [(names[codes[rows[0]]], rows, starts[rows], ends[rows]) for rows in groups]


@dataclass(frozen=True, eq=False)
class TrackFile:
    signal: Signal
    source: str  # what the user calls it
    divisor: int = 1  # gives its values the track's unit
    is_derived: bool = False  # enhound made it from reads, calls or coverage

    def means(self, spans: Spans) -> NDArray[np.float32]:
        means = np.empty(spans.count, np.float32)
        for chrom, rows, starts, ends in spans.groups:
            means[rows] = self.signal.steps(chrom).means(starts, ends)
        means /= self.divisor
        return means


@dataclass(frozen=True, eq=False)
class Track:
    """One mark of one sample, with a file for each replicate."""

    files: list[TrackFile]
    unit: Unit
    failure: str | None = None  # None until it is judged, and empty if it is sound

    @property
    def source(self) -> str:
        return self.files[0].source

    @property
    def given_sources(self) -> list[str]:
        return [file.source for file in self.files if not file.is_derived]

    def chromosomes(self, genome: Genome) -> set[str]:
        """Those on which it has data."""
        found = (name for file in self.files for name in file.signal.chromosomes_with_data)
        return set(filter(None, map(genome.find, found)))

    def means(self, spans: Spans) -> NDArray[np.float32]:
        """Exact means over covered bases, averaged over the replicates that cover a region."""
        replicates = [file.means(spans) for file in self.files]
        return replicates[0] if len(replicates) == 1 else mean_of_known(replicates)

    def survey(self, windows: Windows, means: NDArray[np.float32] | None = None) -> TrackSurvey:
        """`means` are those over `windows.surveyed`, if they were read along with others."""
        means = self.means(Spans(windows.surveyed)) if means is None else means
        return make_survey(means, self.unit, windows, self.failure)


Tracks = dict[str, dict[str, Track]]  # by mark, then by sample


def make_survey(
    means: NDArray[np.float32], unit: str, windows: Windows, failure: str | None = None
) -> TrackSurvey:
    """A track is judged once: a verdict that it already has stands, whatever the windows."""
    survey = TrackSurvey(rounded(means), unit, windows.surveyed["chrom"].cat.codes.to_numpy())
    return replace(survey, failure=track_failure(survey) if failure is None else failure)


def windows_over(
    tracks: Iterable[Track], given: Genome | None, width: int = WINDOW, step: int = WINDOW_STEP
) -> Windows:
    """Windows on the sample's own chromosomes that a track lists. All must be of one assembly."""
    headers = {file.source: file.signal.genome for track in tracks for file in track.files}
    genome = common_genome(headers, given)
    listed = {genome.find(name) for header in headers.values() for name in header.names}
    return Windows(genome, width, step, foreign_contigs(genome) | (set(genome.names) - listed))


def mean_of_known(columns: Iterable[NDArray[np.floating]]) -> NDArray[np.float32]:
    """The mean across columns, leaving out NaN; NaN where all are."""
    total: NDArray[np.float64] = np.zeros(1)
    count = np.zeros(1, np.int32)
    for column in columns:
        has_data = ~np.isnan(column)
        total, count = total + np.where(has_data, column, 0), count + has_data
    with np.errstate(invalid="ignore"):
        return (total / count).astype(np.float32)
