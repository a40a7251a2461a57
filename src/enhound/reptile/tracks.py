"""Tracks as mean intensities over regions."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome, common_genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.signal import Signal
from enhound.reptile.settings import WindowSettings
from enhound.reptile.target import mean_of_known
from enhound.reptile.windows import Windows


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

    files: dict[Signal, int]
    unit: str

    @property
    def path(self) -> Path:
        return next(iter(self.files)).path

    @property
    def paths(self) -> list[Path]:
        return [file.path for file in self.files]

    def means(self, spans: Spans) -> NDArray[np.float32]:
        """Exact means over covered bases, averaged over the replicates that cover a region."""
        replicates = [_means(file, spans, divisor) for file, divisor in self.files.items()]
        return replicates[0] if len(replicates) == 1 else mean_of_known(replicates)


Tracks = dict[str, dict[str, Track]]  # by mark, then by sample


def mark_name(mark: str) -> str:
    """In a table's `Mark_Sample` and a model's `Mark_dev`, an underscore ends the mark."""
    return mark.replace("_", "-")


def windows_over(tracks: Tracks, given: Genome | None, settings: WindowSettings) -> Windows:
    """Windows on the sample's own chromosomes that a track lists. All must be of one assembly."""
    files = [file for group in tracks.values() for track in group.values() for file in track.files]
    genome = common_genome({file.path: file.genome for file in files}, given)
    listed = {genome.find(name) for file in files for name in file.genome.names}
    skipped = foreign_contigs(genome) | (set(genome.names) - listed)
    return Windows(genome, settings.reptile_window, settings.reptile_step, skipped)


def _means(file: Signal, spans: Spans, divisor: int) -> NDArray[np.float32]:
    means = np.empty(spans.count, np.float32)
    for chrom, rows, starts, ends in spans.groups:
        means[rows] = file.steps(chrom).means(starts, ends)
    means /= divisor
    return means
