"""A bigWig standing in for a mark's peak file."""

from pathlib import Path

import pandas as pd

from enhound.annotate.track_peaks import BROAD, SHARP, track_peaks
from enhound.base.marks import OPEN_CHROMATIN
from enhound.base.remembering import remembered
from enhound.formats.bigwig.content import usable_content
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Signal
from enhound.reptile.units import FOLD_CHANGE, track_unit
from enhound.tracks.linear_signal import Converted
from enhound.tracks.signal_kind import SignalKind


def is_fold_change(row: Row) -> bool:
    if kind_of(row) != "bigwig":
        return False
    return track_unit(row.mark, *BigWig(row.file).value_range, row.file)[0] == FOLD_CHANGE


def peaks_of_track(row: Row, genome: Genome) -> pd.DataFrame:
    return _peaks_of(row.file, row.mark, genome)


@remembered
def _peaks_of(path: Path, mark: str, genome: Genome) -> pd.DataFrame:
    track = BigWig(path)
    genome.require_same(track.genome, path)
    signal: Signal = Converted(track) if usable_content(track, mark) == SignalKind.LINEAR else track
    steps = ((name, signal.steps(name)) for name in genome.names if track.genome.find(name))
    return track_peaks(steps, genome, SHARP if mark in OPEN_CHROMATIN else BROAD)
