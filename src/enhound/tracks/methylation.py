"""Methylation levels in bins, and how well a methylome is covered."""

import itertools
import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.genome.cytosines import BOTH, Axis, Methylome

log = logging.getLogger(__name__)
LOW_READS_PER_CPG = 5
# A mammal has a CpG in every 110 to 130 bases; RRBS and panels cover under a fifth of them.
FEW_CPGS_PER_KB = 2


@dataclass(frozen=True)
class Coverage:
    sites: int
    cpgs_per_kb: float
    mean_level: float
    reads_per_cpg: float | None = None


def bin_levels(
    methylome: Methylome, axis: Axis, bin_size: int
) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """For each chromosome with calls, methylated over all reads per bin; NaN if it has none."""

    def sums(tile: int) -> list[tuple[int, int, np.ndarray, np.ndarray]]:
        calls = methylome.own(tile)
        if not len(calls):
            return []
        first, last = axis.chromosomes(calls.position[[0, -1]])
        parts = []
        for chrom in range(first, last + 1):
            start = axis.starts[chrom]
            if len(rows := calls.between(start, start + axis.sizes[chrom])):
                bins = (rows.position - start) // bin_size
                methylated, total = (
                    np.bincount(bins - bins[0], c) for c in (rows.methylated, rows.total)
                )
                parts.append((chrom, int(bins[0]), methylated, total))
        return parts

    tiles = map(sums, sorted(methylome.tiles))
    for chrom, parts in itertools.groupby(itertools.chain.from_iterable(tiles), lambda p: p[0]):
        reads = np.zeros((2, -(-axis.sizes[chrom] // bin_size)))
        for _, first, methylated, total in parts:
            reads[0, first : first + len(total)] += methylated
            reads[1, first : first + len(total)] += total
        with np.errstate(invalid="ignore"):
            levels = (reads[0] / reads[1]).astype(np.float32)
        yield axis.names[chrom], levels


def reached(methylome: Methylome, axis: Axis) -> set[str]:
    """The chromosomes that have calls."""

    def numbers(tile: int) -> NDArray[np.intp]:
        positions = methylome.own(tile).position
        before = np.searchsorted(positions, axis.starts[: len(axis.names)])
        return np.flatnonzero(np.diff(before, append=len(positions)))

    found = map(numbers, methylome.tiles)
    return {axis.names[number] for number in itertools.chain.from_iterable(found)}


def coverage(methylome: Methylome, axis: Axis, name: str) -> Coverage:
    """Warns where it is too low to trust. A lone strand is half a CpG."""

    def sums(tile: int) -> NDArray[np.int64]:
        calls = methylome.own(tile)
        merged = np.count_nonzero(calls.strand == BOTH)
        return np.array([len(calls), merged, calls.methylated.sum(), calls.total.sum()], np.int64)

    totals = sum(map(sums, methylome.tiles), np.zeros(4, np.int64))
    sites, merged, methylated, total = totals.tolist()
    cpgs = sites if methylome.merged and not merged else (sites + merged) / 2
    found = Coverage(
        sites,
        1000 * cpgs / int(axis.sizes.sum()),
        round(methylated / max(total, 1), 4),
        round(total / max(cpgs, 1), 2) if methylome.has_counts else None,
    )
    if found.reads_per_cpg is not None and found.reads_per_cpg < LOW_READS_PER_CPG:
        log.warning(
            "Methylation coverage is low in %s: %.1f reads per covered CpG, where %d or more are "
            "advised. Levels will be noisy, and few DMRs will be found.",
            name,
            found.reads_per_cpg,
            LOW_READS_PER_CPG,
        )
    if found.cpgs_per_kb < FEW_CPGS_PER_KB:
        log.warning(
            "Only %.2g CpGs per kb of the genome are covered in %s; whole-genome data has about 8 "
            "in a mammal. Methylation says nothing about enhancers in the uncovered parts.",
            found.cpgs_per_kb,
            name,
        )
    return found
