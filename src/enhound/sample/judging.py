"""Deciding which of a sample's files the methods read."""

import logging
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from enhound.annotate.score_features import tracks_scored
from enhound.annotate.track_peaks import BROAD, SHARP, track_peaks
from enhound.base.marks import Role, fills, mark_named
from enhound.base.threads import ordered_map
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.sample.sample import PeakFile, Sample
from enhound.tracks import failed_experiment
from enhound.tracks.track import Track, windows_over
from enhound.tracks.units import Unit, require_readable

log = logging.getLogger(__name__)


def judged(
    sample: Sample, genome: Genome | None, *, keep_failed: bool = False, threads: int = 1
) -> Sample:
    """With its failed experiments marked.

    A mark fails as a whole, peaks and track together, if its track shows no enrichment or if the
    reads that the track was made from give only stray peaks.
    """
    files = [
        replace(file, failure=_peaks_failure(file, sample, genome)) for file in sample.peak_files
    ]
    tracks = _with_verdicts(sample.tracks, genome, threads)
    for file in files:
        track = tracks.get(file.mark)
        if track and not track.failure and _shows_failed_reads(file, track, sample, genome):
            tracks[file.mark] = replace(track, failure=file.failure)
    failed = {}
    for mark, track in tracks.items():
        # A factor's sites can be too few to show in a sample of the genome's windows.
        if not track.failure or mark_named(mark).shape == "factor":
            continue
        outcome = "kept, as asked" if keep_failed else "left out"
        log.warning("In %s, %s %s. It was %s.", sample.name, mark, track.failure, outcome)
        if not keep_failed:
            failed[mark] = track.failure
    files = [replace(file, failure=failed.get(file.mark, file.failure)) for file in files]
    usable = {file.mark for file in files if not file.failure} | (tracks.keys() - failed.keys())
    failed |= {file.mark: file.failure for file in files if file.mark not in usable}
    return replace(sample, peak_files=files, tracks=tracks, failed=failed)


def with_track_peaks(sample: Sample, genome: Genome | None, threads: int = 1) -> Sample:
    """A track stands in for missing peaks that the score or the states would read."""
    readable = [
        mark
        for mark, track in sample.tracks.items()
        if mark not in sample.failed and track.unit not in (Unit.LEVEL, Unit.COVERAGE)
    ]

    def peaks_of(mark: str) -> list[PeakFile]:
        return list(_track_peaks(mark, sample.tracks[mark], genome))

    with_peaks = sample.marks_with_peaks()
    wanted = tracks_scored(with_peaks, readable)
    if any(fills(mark, Role.PRIMING) for mark in [*with_peaks, *readable]):
        for_states = (mark for mark in readable if fills(mark, Role.PRIMING | Role.POLYCOMB))
        wanted += [mark for mark in for_states if mark not in [*with_peaks, *wanted]]
    found = ordered_map(peaks_of, wanted, threads)
    return replace(sample, peak_files=[*sample.peak_files, *(f for own in found for f in own)])


def _with_verdicts(
    tracks: dict[str, Track], genome: Genome | None, threads: int
) -> dict[str, Track]:
    if not tracks:
        return {}
    windows = windows_over(tracks.values(), genome)

    def with_verdict(track: Track) -> Track:
        return replace(track, failure=track.survey(windows).failure)

    return dict(zip(tracks, ordered_map(with_verdict, tracks.values(), threads), strict=True))


def _shows_failed_reads(
    file: PeakFile, track: Track, sample: Sample, genome: Genome | None
) -> bool:
    """No peak at all says nothing on a small genome, where a weak ChIP may well have none."""
    if not (genome and file.failure and file.origin == "reads"):
        return False
    others = (each.peaks for each in sample.peak_files)
    return len(file.peaks) > 0 or failed_experiment.should_have_peaks(
        track.chromosomes(genome), others, genome
    )


def _peaks_failure(file: PeakFile, sample: Sample, genome: Genome | None) -> str:
    peaks, count = file.peaks, f"{len(file.peaks):,}"
    if peaks.empty:
        log.warning("%s holds no %s peaks and is left out.", file.source, file.mark)
        return "has no peaks"
    others = {each.source: each.peaks for each in sample.peak_files}
    sizes = genome.sizes if genome else _extents(peaks)
    if fuller := failed_experiment.outnumbering(peaks, file.mark, others, sizes):
        log.warning(
            "%s is left out as a failed experiment: it has only %s %s peaks, and %s has over %d "
            "times as many.",
            *(file.source, count, file.mark, fuller, failed_experiment.OUTNUMBERED),
        )
        return f"has only {count} peaks, as in a failed experiment"
    if failed_experiment.are_sparse(peaks, file.mark):
        log.warning(
            "%s has only %s %s peaks on %s Mb, where a sound experiment has many times more. If "
            "it failed, enhancers that rest on it are noise.",
            *(file.source, count, file.mark, f"{intervals.spanned_bases(peaks) // 10**6:,}"),
        )
    return ""


def _extents(peaks: pd.DataFrame) -> dict[str, int]:
    ends = peaks.groupby("chrom", observed=True)["end"].max()
    return {str(chrom): int(end) for chrom, end in ends.items()}


def _track_peaks(mark: str, track: Track, genome: Genome | None) -> Iterator[PeakFile]:
    require_readable(track.unit, mark, track.source)
    smoothing = SHARP if mark_named(mark).shape == "open" else BROAD
    for file in track.files:
        placed_on = genome or file.signal.genome
        chromosomes = ((name, file.signal.steps(name)) for name in placed_on.names)
        if len(peaks := track_peaks(chromosomes, placed_on, smoothing)):
            yield PeakFile(mark, file.source, peaks, "track")
