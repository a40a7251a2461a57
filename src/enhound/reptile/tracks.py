"""A samplesheet's bigWigs, as mean intensities over regions."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.sample_choice import require_samples
from enhound.formats.sheets.samplesheet import Row, samples_of
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.models.model import Description
from enhound.reptile.settings import WindowSettings
from enhound.reptile.target import mean_of_known
from enhound.reptile.units import require_unit, track_unit
from enhound.reptile.windows import Windows

log = logging.getLogger(__name__)

_STEP_BEFORE = {"reads": "chip-fold-change", "methylation": "wgbs-bin"}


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
class Track:
    """One mark of one sample: its replicate files, each with the divisor that gives `unit`."""

    files: dict[BigWig, int]
    unit: str

    @property
    def path(self) -> Path:
        return next(iter(self.files)).path

    def means(self, spans: Spans) -> NDArray[np.float32]:
        """Exact means over covered bases, averaged over the replicates that cover a region."""
        replicates = [_means(file, spans, divisor) for file, divisor in self.files.items()]
        return replicates[0] if len(replicates) == 1 else mean_of_known(replicates)


Tracks = dict[str, dict[str, Track]]  # by mark, then by sample


def bigwig_rows(sheet: list[Row], needed: Iterable[str] = ()) -> list[Row]:
    """The rows that are bigWigs. Each `needed` sample must have one."""
    kinds = {row: kind_of(row) for row in sheet}
    rows = [row for row, kind in kinds.items() if kind == "bigwig"]
    ready = {(row.sample, row.mark) for row in rows}
    waiting = {
        f"{row.mark} of {row.sample} has no bigWig: run enhound {_STEP_BEFORE[kind]} on it "
        "first, or use enhound run.": row.sample
        for row, kind in kinds.items()
        if kind in _STEP_BEFORE and (row.sample, row.mark) not in ready
    }
    require_samples(needed, samples_of(sheet))
    for sample in needed if rows else samples_of(sheet):
        if sample not in samples_of(rows):
            advice = (message for message, owner in waiting.items() if owner == sample)
            raise InputError(next(advice, f"{sample} has no bigWig, and REPTILE reads signal."))
    for message in waiting:
        log.warning("%s It is left out.", message)
    return rows


def mark_name(mark: str) -> str:
    """In a table's `Mark_Sample` and a model's `Mark_dev`, an underscore ends the mark."""
    return mark.replace("_", "-")


def open_tracks(rows: Iterable[Row]) -> Tracks:
    tracks: Tracks = {}
    for row in rows:
        file = BigWig(row.file)
        unit, divisor = track_unit(row.mark, file.minimum, file.maximum, row.file)
        track = tracks.setdefault(mark_name(row.mark), {}).setdefault(row.sample, Track({}, unit))
        if unit != track.unit:
            message = f"it holds {unit}, but its replicate {track.path} holds {track.unit}."
            raise InputError(message, row.file)
        track.files[file] = divisor
    return tracks


def require_units(tracks: Tracks, model: Description | None) -> None:
    for mark, samples in tracks.items():
        for track in samples.values():
            require_unit(mark, track.unit, track.path, model)


def windows_over(tracks: Tracks, given: Genome | None, settings: WindowSettings) -> Windows:
    """Windows on each chromosome that a track lists. The tracks must be of one assembly."""
    files = [file for group in tracks.values() for track in group.values() for file in track.files]
    genome = given or files[0].genome
    listed = set()
    for file in files:
        genome.require_same(file.genome, file.path)
        sizes = file.genome.sizes
        if not given and (new := [name for name in sizes if not genome.find(name)]):
            genome = Genome(genome.sizes | {name: sizes[name] for name in new})
        listed |= set(map(genome.find, sizes))
    skipped = frozenset(name for name in genome.names if name not in listed)
    return Windows(genome, settings.reptile_window, settings.reptile_step, skipped)


def read_dmrs(path: Path | None, genome: Genome) -> pd.DataFrame:
    """Sorted DMRs with their names; none without a file."""
    return (
        intervals.sort(read_regions(path, genome)) if path else genome.regions()[:0].assign(name="")
    )


def _means(file: BigWig, spans: Spans, divisor: int) -> NDArray[np.float32]:
    means = np.empty(spans.count, np.float32)
    for chrom, rows, starts, ends in spans.groups:
        means[rows] = file.steps(chrom).means(starts, ends)
    means /= divisor
    return means
