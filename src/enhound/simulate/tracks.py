"""Tracks made straight from the simulated counts, for cohorts too large to make as reads."""

import numpy as np

from enhound.simulate.chromatin import BIN, CONTROL, SimulatedLibrary
from enhound.simulate.methylome import methylation_calls
from enhound.simulate.settings import Sequencing
from enhound.simulate.truth import PlantedTruth
from enhound.tracks.fold_change import Track, fold_change
from enhound.tracks.settings import FoldChangeSettings

# How often a 300 bp fragment touches each of the five bins around its middle, in halves.
HALVES = np.array([1, 2, 2, 2, 1])


def methylation_track(truth: PlantedTruth, sample: str, sequencing: Sequencing) -> Track:
    for calls in methylation_calls(truth, sample, sequencing):
        bins = -(-truth.genome.sizes[calls.chrom] // BIN)
        methylated = np.bincount(calls.position // BIN, calls.methylated, bins)
        total = np.bincount(calls.position // BIN, calls.total, bins)
        yield calls.chrom, (methylated / np.where(total > 0, total, np.nan)).astype(np.float32)


def fold_change_track(truth: PlantedTruth, sample: str, mark: str, sequencing: Sequencing) -> Track:
    chip, control = (SimulatedLibrary(truth, sample, name, sequencing) for name in (mark, CONTROL))
    kilobases = sum(truth.genome.sizes.values()) / 1000
    chip_size, control_size = (round(2 * each.depth * kilobases) for each in (chip, control))
    for (chrom, above), (_, below) in zip(chip.counts(), control.counts(), strict=True):
        above, below = (np.convolve(counts, HALVES)[2:-2] for counts in (above, below))
        yield chrom, fold_change(above, below, chip_size, control_size, FoldChangeSettings())
