"""A sample's file of states: what goes into it, and reading it back."""

import logging
from pathlib import Path

import pandas as pd

from enhound.annotate.settings import CombineSettings
from enhound.annotate.states import joined, marked_sites, strong_peaks
from enhound.annotate.targets import near_promoter, starts_in_use
from enhound.base.errors import UsageError
from enhound.base.marks import ACTIVITY_MARK, Role, main_mark, marks_with
from enhound.formats.bed import read_regions, write_bed
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.sample.sample import Sample

log = logging.getLogger(__name__)
_ROLES = (Role.PRIMING, Role.ACETYLATION, Role.POLYCOMB)
STATE_MARKS = [mark for role in _ROLES for mark in marks_with(role)]


def write_states(
    sample: Sample,
    enhancers: pd.DataFrame,
    genome: Genome,
    tss: pd.DataFrame | None,
    blacklist: pd.DataFrame | None,
    settings: CombineSettings,
    path: Path,
) -> None:
    def marked(role: Role) -> pd.DataFrame:
        """By the role's preferred mark, in any replicate."""
        by_mark = (sample.sound_files([mark], from_tracks=True) for mark in marks_with(role))
        files = next(filter(None, by_mark), [])
        return pd.concat([enhancers[PLACE][:0], *(strong_peaks(f.peaks, genome) for f in files)])

    if not set(sample.marks) & set(marks_with(Role.PRIMING)):
        raise UsageError(f"--states needs {main_mark(Role.PRIMING)}.")
    priming, acetylated, silenced = map(marked, _ROLES)
    if acetylated.empty:
        log.info("Without %s, only the enhancers that were called are active.", ACTIVITY_MARK)
    pieces = marked_sites(enhancers, priming, acetylated, silenced)
    unwanted = intervals.overlaps(pieces, pieces[:0] if blacklist is None else blacklist)
    if tss is not None:
        used = starts_in_use(tss, sample.peaks(from_tracks=True))
        unwanted |= near_promoter(pieces, used[used["coding"]], settings.promoter_distance)
    write_bed(joined(pieces[~unwanted | intervals.overlaps(pieces, enhancers)]), path)


def read_states(path: Path, genome: Genome) -> pd.DataFrame:
    return read_regions(path, genome).rename(columns={"name": "state"})
