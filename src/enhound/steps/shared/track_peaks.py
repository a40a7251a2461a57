"""A bigWig standing in for a mark's peak file."""

import pandas as pd

from enhound.annotate.track_peaks import BROAD, SHARP, track_peaks
from enhound.base.marks import OPEN_CHROMATIN
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.reptile.units import FOLD_CHANGE, track_unit


def is_fold_change(row: Row) -> bool:
    if kind_of(row) != "bigwig":
        return False
    return track_unit(row.mark, *BigWig(row.file).value_range, row.file)[0] == FOLD_CHANGE


def peaks_of_track(row: Row, genome: Genome) -> pd.DataFrame:
    track = BigWig(row.file)
    genome.require_same(track.genome, row.file)
    steps = ((name, track.steps(name)) for name in genome.names if track.genome.find(name))
    return track_peaks(steps, genome, SHARP if row.mark in OPEN_CHROMATIN else BROAD)
