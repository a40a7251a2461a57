"""A sample's marks as the report and the figures show them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.ranked_peaks import read_ranked_peaks, write_ranked_peaks
from enhound.genome.chromosomes import Genome
from enhound.gep.peaks import pool_peaks
from enhound.report.signal import Lane
from enhound.sample.sample import PeakFile, Sample
from enhound.steps.shared.loading import Loader, joined


def read_lanes(sample: str, rows: list[Row], genome: Genome, ranked: Path | None) -> list[Lane]:
    """Failed experiments are shown too, since the picture tells what went wrong."""
    loaded = joined(sample, Loader(genome, keep_coverage=True).open(sample, rows))
    peaks = read_ranked_peaks(ranked, genome, loaded.tracks) if ranked else {}
    peaks |= _pooled(file for file in loaded.peak_files if file.origin != "track")
    return [
        *(Lane(mark, loaded.tracks[mark]) for mark in sorted(loaded.tracks)),
        *(Lane(mark, peaks[mark]) for mark in sorted(peaks)),
    ]


def keep_peaks(sample: Sample, path: Path) -> None:
    """Those found in a track stand in for it, if the results are moved away from the track."""
    own = _pooled(file for file in sample.peak_files if file.origin != "track")
    found = _pooled(file for file in sample.peak_files if file.mark not in own)
    write_ranked_peaks(own | found, found, path)


def _pooled(files: Iterable[PeakFile]) -> dict[str, pd.DataFrame]:
    peaks = defaultdict(list)
    for file in files:
        if len(file.peaks):
            peaks[file.mark].append(file.peaks)
    return {mark: pool_peaks(own) for mark, own in peaks.items()}
