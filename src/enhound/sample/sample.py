"""A sample's files, interpreted once."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from enhound.genome.chromosomes import Genome
from enhound.gep.feature_names import gep_mark
from enhound.gep.peaks import Peaks, pool_peaks
from enhound.tracks.track import Track

# Peaks are the user's, or enhound called them from reads, or found them in a track.
Origin = Literal["given", "reads", "track"]


@dataclass(frozen=True, eq=False)
class PeakFile:
    """`peaks` has chrom, start, end, `strength` (a height) and `summit`; NaN where unknown."""

    mark: str
    source: str  # what the user calls the file
    peaks: pd.DataFrame
    origin: Origin = "given"
    failure: str = ""  # why it is left out, if it is


@dataclass(frozen=True, eq=False)
class EvidenceFile:
    sample: str  # empty if it is for all
    category: str
    source: str
    sites: pd.DataFrame
    name: str = ""  # from the evidence sheet


@dataclass(frozen=True, eq=False)
class Sample:
    """What failed is still here, for the checks and the report. The methods ask for the rest."""

    name: str
    peak_files: list[PeakFile] = field(default_factory=list)
    tracks: dict[str, Track] = field(default_factory=dict)  # by mark
    failed: dict[str, str] = field(default_factory=dict)  # the marks that are left out, and why
    evidence: list[EvidenceFile] = field(default_factory=list)

    @property
    def marks(self) -> list[str]:
        """All that it has a file of."""
        with_peaks = (file.mark for file in self.peak_files)
        return list(dict.fromkeys([*with_peaks, *self.tracks, *self.failed]))

    def chromosomes(self, mark: str, genome: Genome) -> set[str]:
        """Those on which the mark has data."""
        found = self.tracks[mark].chromosomes(genome) if mark in self.tracks else set()
        files = (file for file in self.peak_files if file.mark == mark)
        return found.union(*(file.peaks["chrom"].unique() for file in files))

    def sound_files(
        self, marks: Collection[str] | None = None, *, from_tracks: bool = False
    ) -> list[PeakFile]:
        """With `from_tracks`, a mark that has no peaks gets those of its track."""
        return [
            file
            for file in self.peak_files
            if not file.failure
            and (marks is None or file.mark in marks)
            and (from_tracks or file.origin != "track")
        ]

    def marks_with_peaks(self, *, from_tracks: bool = False) -> list[str]:
        return list(dict.fromkeys(file.mark for file in self.sound_files(from_tracks=from_tracks)))

    def peaks(self, only: Collection[str] | None = None, *, from_tracks: bool = False) -> Peaks:
        """Each mark's replicates pooled. ATAC goes by the name of DNase, here and in `only`."""
        files = defaultdict(list)
        for file in self.sound_files(from_tracks=from_tracks):
            files[gep_mark(file.mark)].append(file.peaks)
        return {
            mark: pool_peaks(files[mark]) for mark in sorted(files) if only is None or mark in only
        }
