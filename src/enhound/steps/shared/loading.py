"""The one way from a sheet's rows to a `Sample`, whether they name raw files or prepared ones."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from enhound.annotate.activity import CATEGORIES
from enhound.base.aliases import renamed
from enhound.base.errors import InputError
from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.formats.bed import read_regions, warn_of_unread_strengths
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.evidence import (
    PEAK_CATEGORIES,
    needs_fasta,
    read_evidence,
    require_category,
)
from enhound.formats.sheets.identify import LOG_RATIO, kind_of
from enhound.formats.sheets.samplesheet import Row, chosen_sample, rows_of
from enhound.formats.stored.archive import archive_kind
from enhound.formats.stored.sample import KIND as SAMPLE_FILE
from enhound.formats.stored.sample import read_sample
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.places import PLACE
from enhound.genome.strength import strengths
from enhound.sample.judging import judged, with_track_peaks
from enhound.sample.sample import EvidenceFile, Origin, PeakFile, Sample
from enhound.tracks.linear_signal import Converted
from enhound.tracks.track import Track, TrackFile
from enhound.tracks.units import Unit, level_divisor, unit_of

log = logging.getLogger(__name__)

_ONLY_OF_PEAKS = ["name", "score", "strand", "signal", "summit"]
Unread = dict[Row, str]  # the rows of reads and of methylation calls, each with that kind


def load_sample(
    sheet: list[Row],
    sample: str | None,
    genome: Genome | None,
    *,
    from_tracks: Collection[str] = (),
) -> Sample:
    """One sample, judged. Of the marks in `from_tracks`, a track may stand in for peaks."""
    name, loader = chosen_sample(sample, sheet), Loader(genome)
    prepared, raw = loader.open(name, rows_of(name, sheet))
    # Any other track matters only as a check on its mark's peaks.
    wanted = {*from_tracks, *(file.mark for file in raw.peak_files)}
    raw = judged(replace(raw, tracks={m: t for m, t in raw.tracks.items() if m in wanted}), genome)
    return joined(name, [prepared, with_track_peaks(raw, genome) if from_tracks else raw])


def load_evidence(
    rows: Iterable[Row], genome: Genome | None, categories: Collection[str] = CATEGORIES
) -> list[EvidenceFile]:
    return Loader(genome).evidence(rows, categories)


def joined(name: str, parts: Iterable[Sample]) -> Sample:
    """Of two tracks of a mark, the later stays."""
    whole = Sample(name)
    for part in parts:
        whole.peak_files.extend(part.peak_files)
        whole.tracks.update(part.tracks)
        whole.failed.update(part.failed)
    return whole


@dataclass
class Loader:
    """Parses each file once. Linear signal is converted to log2 enrichment, unless it is kept."""

    genome: Genome | None
    keep_coverage: bool = False
    derived: Collection[Row] = ()  # the rows of files that enhound made
    unread: Unread = field(default_factory=dict)
    _parsed: dict[Path, pd.DataFrame] = field(default_factory=dict)

    def open(self, name: str, rows: Iterable[Row], *, peaks: bool = True) -> tuple[Sample, Sample]:
        """What the prepared files hold, and what the raw ones do, which is yet to be judged."""
        stored: dict[Path, None] = {}
        raw = Sample(name)
        for row in dict.fromkeys(rows):
            match kind_of(row):
                case "sample":
                    stored[row.file] = None
                case "bigwig":
                    raw.tracks[row.mark] = self._track(row, raw.tracks.get(row.mark))
                case "peaks":
                    if peaks and row.mark != METH:
                        raw.peak_files.append(self.peak_file(row))
                case other:
                    self.unread[row] = other
        return joined(name, (read_sample(path, name, self.genome) for path in stored)), raw

    def tracks(self, name: str, rows: Iterable[Row]) -> dict[str, Track]:
        """For the steps that read nothing else."""
        return joined(name, self.open(name, rows, peaks=False)).tracks

    def evidence(
        self, rows: Iterable[Row], categories: Collection[str] = CATEGORIES
    ) -> list[EvidenceFile]:
        """All but the motif matrices."""
        files = []
        for row in dict.fromkeys(rows):
            if archive_kind(row.file) == SAMPLE_FILE:
                files += read_sample(row.file, row.sample, self.genome).evidence
                continue
            require_category(row)
            if row.mark not in categories or needs_fasta(row):
                continue
            if row.mark in PEAK_CATEGORIES and row.file in self._parsed:
                sites = self._parsed[row.file]
            else:
                sites = read_evidence(row, self.genome)
            kept = sites.drop(columns=_ONLY_OF_PEAKS, errors="ignore")
            files.append(EvidenceFile(row.sample, row.mark, renamed(str(row.file)), kept, row.name))
        return [file for file in files if file.category in categories]

    def peak_file(self, row: Row) -> PeakFile:
        regions = self._parsed[row.file] = read_regions(row.file, self.genome)
        if self.genome:
            regions = regions[~regions["chrom"].isin(foreign_contigs(self.genome))]
        if row.mark not in OPEN_CHROMATIN and (regions["end"] - regions["start"]).max() == 1:
            raise InputError(
                "these are summits, one base wide. Give the narrowPeak or broadPeak file.", row.file
            )
        peaks = regions[PLACE].assign(strength=strengths(regions), summit=regions["summit"])
        if len(peaks) > 1 and peaks["strength"].isna().all():
            warn_of_unread_strengths(row.file)
        origin: Origin = "reads" if row in self.derived else "given"
        return PeakFile(row.mark, renamed(str(row.file)), peaks.reset_index(drop=True), origin)

    def _track(self, row: Row, replicates: Track | None) -> Track:
        """With the `replicates` that were opened before it."""
        given = BigWig(row.file)
        if self.genome:
            self.genome.require_same(given.genome, row.file)
        unit = unit_of_row(row, given)
        divisor = level_divisor(*given.value_range, row.file) if unit == Unit.LEVEL else 1
        file = TrackFile(given, renamed(str(row.file)), divisor, row in self.derived)
        if unit == Unit.COVERAGE and not self.keep_coverage:
            log.info("%s holds linear signal, and is read against its own background", row.file)
            file, unit = replace(file, signal=Converted(given), is_derived=True), Unit.FOLD_CHANGE
        if replicates and unit != replicates.unit:
            message = (
                f"it holds {unit}, but its replicate {replicates.source} holds {replicates.unit}."
            )
            raise InputError(message, row.file)
        return Track([*(replicates.files if replicates else ()), file], unit)


def unit_of_row(row: Row, track: BigWig) -> Unit:
    is_named = row.format == LOG_RATIO and row.mark != METH
    return Unit.FOLD_CHANGE if is_named else unit_of(track, row.mark)
