"""Tracks made straight from the simulated counts, for cohorts too large to make as reads."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from enhound.simulate.chromatin import BIN, CONTROL, Library
from enhound.simulate.methylome import methylation_calls
from enhound.simulate.settings import Sequencing
from enhound.simulate.truth import Truth

Track = Iterator[tuple[str, NDArray[np.float32]]]
# The chance that a 300 bp fragment touches each of the five bins around its middle.
FRAGMENT = np.array([0.5, 1, 1, 1, 0.5], dtype=np.float32)
PSEUDOCOUNT = 0.01  # reads per million


def methylation_track(truth: Truth, sample: str, sequencing: Sequencing) -> Track:
    for calls in methylation_calls(truth, sample, sequencing):
        bins = -(-truth.genome.sizes[calls.chrom] // BIN)
        methylated = np.bincount(calls.position // BIN, calls.methylated, bins)
        total = np.bincount(calls.position // BIN, calls.total, bins)
        yield calls.chrom, (methylated / np.where(total > 0, total, np.nan)).astype(np.float32)


def fold_change_track(truth: Truth, sample: str, mark: str, sequencing: Sequencing) -> Track:
    chip = _reads_per_million(Library(truth, sample, mark, sequencing), FRAGMENT)
    smoothed = np.convolve(FRAGMENT, np.full(5, 1 / 5, dtype=np.float32))
    control = _reads_per_million(Library(truth, sample, CONTROL, sequencing), smoothed)
    for (chrom, above), (_, below) in zip(chip, control, strict=True):
        yield chrom, np.log2((above + PSEUDOCOUNT) / (below + PSEUDOCOUNT))


def _reads_per_million(library: Library, spread: NDArray[np.float32]) -> Track:
    millions = library.depth * sum(library.truth.genome.sizes.values()) / 1e9
    for chrom, counts in library.counts():
        touching = np.convolve(counts.astype(np.float32), spread / millions)
        yield chrom, touching[len(spread) // 2 :][: len(counts)]
