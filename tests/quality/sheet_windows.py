"""Reads a samplesheet's files into windows, and mixes them up as people do."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.genome.strength import strengths
from enhound.quality.grid import WIDTH, Grid
from enhound.quality.profile import Source, make_profile
from enhound.quality.verdicts import triage
from enhound.steps.shared.methylation import open_sample
from enhound.steps.shared.read_counting import count_library
from enhound.tracks.methylation import bin_levels
from enhound.tracks.settings import CountSettings
from enhound.tracks.units import LOG_RATIOS, unit_of


@dataclass(frozen=True, eq=False)
class File:
    source: Source
    windows: np.ndarray
    control: np.ndarray | None = None

    def profile(self, grid):
        return make_profile(self.source, grid, self.windows, self.control)

    def listed_as(self, **labels):
        return replace(self, source=replace(self.source, **labels))


def read_grid(sizes, genes=None):
    genome = read_genome(sizes)
    return Grid(genome, genes and read_annotation(genes, genome).promoter_tss)


@cache
def read_windows(path, kind, sizes):
    genome = read_genome(sizes)
    grid = Grid(genome)
    if kind == "peaks":
        return grid.from_peaks((peaks := read_regions(path)).assign(strength=strengths(peaks)))
    if kind == "bigwig":
        return grid.from_steps((name, BigWig(path).steps(name)) for name in genome.names)
    if kind == "reads":
        counts = count_library([path], genome, sizes, CountSettings(), 1)
        bins = ((name, counts.chromosome(number)) for number, name in enumerate(genome.names))
        return grid.from_counts(bins, counts.bin_size, counts.library_size)
    with open_sample([path], sizes, None, 1) as (methylome, axis, _):
        return grid.from_windows(bin_levels(methylome, axis, WIDTH))


def read_file(sample, mark, kind, path, sizes, control=None):
    is_log_ratio = kind == "bigwig" and unit_of(BigWig(path), mark) in LOG_RATIOS
    return File(
        Source(sample, mark, kind, path.name, control.name if control else "", is_log_ratio),
        read_windows(path, kind, sizes),
        control and read_windows(control, kind, sizes),
    )


def read_files(sheet, sizes):
    return [
        read_file(
            row.sample,
            row.mark,
            kind_of(row),
            row.file,
            sizes,
            row.control,
        )
        for row in read_sheet(sheet)
    ]


def swap_marks(files, sample, one, other, kinds=("peaks", "reads", "bigwig")):
    marks = {one: other, other: one}
    return [
        file.listed_as(mark=marks.get(file.source.mark, file.source.mark))
        if file.source.sample == sample and file.source.kind in kinds
        else file
        for file in files
    ]


def swap_samples(files, mark, one, other, kinds=("peaks", "reads", "bigwig", "methylation")):
    samples = {one: other, other: one}
    return [
        file.listed_as(sample=samples.get(file.source.sample, file.source.sample))
        if file.source.mark == mark and file.source.kind in kinds
        else file
        for file in files
    ]


def swap_control(file):
    source = replace(file.source, file=file.source.control, control=file.source.file)
    return File(source, file.control, file.windows)


def as_track(file, subtract=False):
    chip, control = (100 * x / np.nanmean(x) for x in (file.windows, file.control))
    values = (chip - control) / 1000 if subtract else np.log2((chip + 10) / (control + 10))
    return File(replace(file.source, kind="bigwig", control="", is_given_as_log_ratio=True), values)


def refusals(results):
    return [result for result in results if triage([result])[0]]
