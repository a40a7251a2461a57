"""CpGs, their true methylation in each sample, and bisulfite reads of them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from enhound.formats.methylation.writers import StrandCalls
from enhound.genome.intervals import expand_ranges
from enhound.simulate.chance import lognormal_field
from enhound.simulate.chromatin import BIN
from enhound.simulate.motifs import MOTIF_LENGTH
from enhound.simulate.settings import Sequencing
from enhound.simulate.truth import Kind, PlantedTruth
from enhound.tracks.fold_change import Track

CPGS_PER_BASE = 0.0069  # with islands and enhancers, 21 million in 2.7 Gb
ISLAND_REACH, ISLAND_CPGS, ENHANCER_CPGS = 450, 70, 7
SHORE = 400  # bases over which methylation falls to an element's floor
DROPOUT_LENGTH, DROPOUT_SHARE = 1500, 0.01  # stretches that one sample's reads happen to miss


def within(
    positions: NDArray[np.int64], starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every pair of a region and a sorted position inside it, as two arrays of indices."""
    return expand_ranges(np.searchsorted(positions, starts), np.searchsorted(positions, ends))


def cpg_positions(truth: PlantedTruth, chrom: str) -> NDArray[np.int64]:
    """The 0-based position of each CpG's plus-strand cytosine."""
    rng = truth.stream("cpgs", chrom)
    length, elements = truth.genome.sizes[chrom], truth.on(chrom)
    extra = ISLAND_CPGS * elements.island + ENHANCER_CPGS * (elements.kind == Kind.ENHANCER)
    clustered = np.repeat(elements.centre, rng.poisson(extra))
    clustered += rng.integers(-ISLAND_REACH, ISLAND_REACH, len(clustered))
    blocks = np.arange(0, length, 200)
    density = lognormal_field(rng, len(blocks), {3: 0.45, 500: 0.2})
    scattered = np.repeat(blocks, rng.poisson(200 * CPGS_PER_BASE * density))
    scattered += rng.integers(200, size=len(scattered))
    positions = np.sort(np.r_[clustered, scattered])
    positions = positions[(np.diff(positions, prepend=-1) > 1) & (positions < length - 2)]
    gaps, sites = elements.of_kind(Kind.GAP), elements.centre[elements.motif >= 0]
    _, taken = within(
        positions,
        np.r_[gaps.centre - gaps.reach, sites] - 1,
        np.r_[gaps.centre + gaps.reach, sites + MOTIF_LENGTH],
    )
    return np.delete(positions, taken)


def true_levels(
    truth: PlantedTruth, sample: str, chrom: str, positions: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The share of the sample's cells in which each CpG is methylated."""
    rng = truth.stream("methylation", chrom)
    domains = lognormal_field(rng, truth.genome.sizes[chrom] // 1000 + 1, {2: 0.35, 100: 0.25})
    unmethylated = 0.25 * domains[positions // 1000] * rng.gamma(3, 1 / 3, len(positions))
    levels = np.clip(1 - unmethylated, 0.03, 0.98)
    elements = truth.on(chrom)
    centre, reach = elements.centre, elements.reach
    element, cpg = within(positions, centre - reach + 1, centre + reach - 1)
    from_edge = reach[element] - np.abs(positions[cpg] - centre[element])
    depth = np.minimum(from_edge / np.minimum(SHORE, reach[element] / 2), 1)
    loss = elements.demethylation[element, truth.samples.index(sample)] * depth
    np.multiply.at(levels, cpg, 1 - loss * (1 - elements.floor[element] / 0.75).clip(0))
    return levels


def methylation_calls(
    truth: PlantedTruth, sample: str, sequencing: Sequencing
) -> Iterator[StrandCalls]:
    """For each chromosome, the reads on both cytosines of every CpG, uncovered ones included."""
    for chrom, length in truth.genome.sizes.items():
        rng = truth.stream("bisulfite", sample, chrom, float(sequencing.wgbs_depth))
        positions = cpg_positions(truth, chrom)
        blocks = length // 200 + 1
        bias = lognormal_field(truth.stream("bisulfite bias", chrom), blocks, {3: 0.3})
        bias *= lognormal_field(rng, blocks, {1: 0.25})
        covered = rng.random(length // DROPOUT_LENGTH + 1) > DROPOUT_SHARE
        depth = bias[positions // 200] * covered[positions // DROPOUT_LENGTH]
        total = rng.poisson(np.repeat(depth * sequencing.wgbs_depth / 2, 2))
        levels = np.repeat(true_levels(truth, sample, chrom, positions), 2)
        strand = np.tile([0, 1], len(positions))
        cytosines = np.repeat(positions, 2) + strand
        yield StrandCalls(chrom, cytosines, strand, rng.binomial(total, levels), total)


def methylation_track(truth: PlantedTruth, sample: str, sequencing: Sequencing) -> Track:
    for calls in methylation_calls(truth, sample, sequencing):
        bins = -(-truth.genome.sizes[calls.chrom] // BIN)
        methylated = np.bincount(calls.position // BIN, calls.methylated, bins)
        total = np.bincount(calls.position // BIN, calls.total, bins)
        yield calls.chrom, (methylated / np.where(total > 0, total, np.nan)).astype(np.float32)
