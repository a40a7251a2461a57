"""The file of a prepared sample. Its peaks, tracks and evidence may each have one of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.stored.signal import add_signal, signal_in
from enhound.genome.chromosomes import Genome
from enhound.sample.sample import EvidenceFile, PeakFile, Sample
from enhound.tracks.track import Track, TrackFile
from enhound.tracks.units import Unit

KIND, VERSION = "sample", 1


class SampleWriter:
    def __init__(self, archive: ArchiveWriter, genome: Genome):
        self._archive, self._genome = archive, genome
        archive.header |= {"genome": genome.sizes}
        archive.header |= {"peaks": [], "failed": {}, "tracks": {}, "evidence": []}

    def add_signal(self, tracks: dict[str, Track], threads: int) -> dict[str, Track]:
        """Gives the same tracks, read from their bins here. `add_verdicts` must follow."""
        stored: dict[str, Track] = {}
        for mark, track in tracks.items():
            files = [
                replace(
                    file, signal=add_signal(self._archive, name, file.signal, self._genome, threads)
                )
                for file, name in zip(track.files, _names(len(stored), track.files), strict=True)
            ]
            stored[mark] = replace(track, files=files)
        return stored

    def add_verdicts(self, tracks: dict[str, Track]) -> None:
        for mark, track in tracks.items():
            files = [_without(file, "signal") for file in track.files]
            self._archive.header["tracks"][mark] = vars(track) | {"files": files}

    def add_peaks(self, sample: Sample) -> None:
        self._archive.header["failed"] = sample.failed
        for number, file in enumerate(sample.peak_files):
            self._archive.add_table(f"peaks.{number}", file.peaks)
            self._archive.header["peaks"].append(_without(file, "peaks"))

    def add_evidence(self, evidence: list[EvidenceFile]) -> None:
        for number, file in enumerate(evidence):
            self._archive.add_table(f"evidence.{number}", file.sites)
            self._archive.header["evidence"].append(_without(file, "sites"))


@contextmanager
def sample_writer(path: Path, genome: Genome) -> Iterator[SampleWriter]:
    with ArchiveWriter.create(path, KIND, VERSION) as archive:
        yield SampleWriter(archive, genome)


def read_sample(path: Path, name: str, genome: Genome | None) -> Sample:
    """Its regions are placed on `genome`, which must be of the assembly that it was made with."""
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        header = archive.header
        own = Genome.from_json(header["genome"])
        (placed_on := genome or own).require_same(own, path)

        def regions(table: str) -> pd.DataFrame:
            return placed_on.place(archive.table(table), path).reset_index(drop=True)

        tracks: dict[str, Track] = {}
        for mark, track in header["tracks"].items():
            files = [
                TrackFile(signal_in(archive, table), **file)
                for file, table in zip(
                    track["files"], _names(len(tracks), track["files"]), strict=True
                )
            ]
            tracks[mark] = Track(files, Unit(track["unit"]), track["failure"])
        return Sample(
            name,
            [PeakFile(**f, peaks=regions(f"peaks.{n}")) for n, f in enumerate(header["peaks"])],
            tracks,
            dict(header["failed"]),
            [
                EvidenceFile(**file, sites=regions(f"evidence.{n}"))
                for n, file in enumerate(header["evidence"])
            ],
        )


def _names(track: int, files: list) -> list[str]:
    return [f"signal.{track}.{number}" for number in range(len(files))]


def _without(record: object, left_out: str) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if name != left_out}
