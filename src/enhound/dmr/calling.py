"""From a cohort's methylomes to significant sites and DMRs, in passes over the tiles."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.dmr import directions, fdr
from enhound.dmr.blocks import Blocks, join_sites
from enhound.dmr.settings import DmrSettings
from enhound.dmr.site_test import site_pvalues
from enhound.dmr.tables import Methylomes, Table
from enhound.genome.cytosines import TILE, Axis

log = logging.getLogger(__name__)

RESIDUAL_TILES = 256  # millions of sites, which fix a percentile to its third decimal


@dataclass(frozen=True)
class SiteTest:
    """The sites covered in two samples, those tested, and the p-value that a site had to reach."""

    shared_sites: int
    tested_sites: int
    pvalue_cutoff: float


@dataclass(frozen=True)
class Result:
    """Significant sites with their p-values, extended DMRs, and each sample's level in them."""

    sites: pd.DataFrame
    dmrs: pd.DataFrame
    levels: pd.DataFrame
    test: SiteTest
    residual_limit: float


def find_dmrs(cohort: Methylomes, axis: Axis, settings: DmrSettings, threads: int = 1) -> Result:
    significant, pvalues, test = _significant_sites(cohort, settings.fdr, threads)
    limit = _residual_limit(cohort, significant, settings.dmr_residual_tail)
    tiles = np.unique(significant // TILE).tolist() or cohort.tiles[:1]
    tables = zip(tiles, cohort.over_tables(lambda table: table, tiles, threads), strict=True)
    parts = [vars(part).values() for part in join_sites(tables, significant, limit, axis, settings)]
    blocks = Blocks(*(np.concatenate(field, axis=-1) for field in zip(*parts, strict=True)))
    dmrs = _regions(axis, blocks.first, blocks.last, settings.dmr_extension).assign(
        sites=blocks.sites,
        hypomethylated=_names(cohort.samples, blocks.direction < 0),
        hypermethylated=_names(cohort.samples, blocks.direction > 0),
    )
    log.info("%s significant sites form %s DMRs", f"{len(significant):,}", f"{len(dmrs):,}")
    return Result(
        _regions(axis, significant, significant, 0).assign(pvalue=pvalues),
        dmrs,
        pd.DataFrame(blocks.level.T, columns=cohort.samples),
        test,
        limit,
    )


def _significant_sites(
    cohort: Methylomes, rate: float, threads: int
) -> tuple[NDArray[np.int64], NDArray[np.float64], SiteTest]:
    largest = max(rate, fdr.HISTOGRAM_END)

    def test(table: Table) -> tuple[int, int, NDArray[np.int64], NDArray[np.float64]]:
        pvalues = site_pvalues(table.methylated, table.total, largest)
        shared = int(np.count_nonzero(np.count_nonzero(table.total, axis=0) > 1))
        tested = int(np.count_nonzero(~np.isnan(pvalues)))
        small = pvalues <= largest
        return shared, tested, table.position[small], pvalues[small]

    shared, tested, *parts = zip(*cohort.over_tables(test, cohort.tiles, threads), strict=True)
    if not sum(shared):
        raise InputError(
            "no site is covered in two samples, so there is nothing to test. Are the methylation "
            "files from the same assembly, and do they count positions in the same way?"
        )
    positions, pvalues = map(np.concatenate, parts)
    nulls = fdr.true_nulls(pvalues, sum(tested))
    cutoff = fdr.cutoff(pvalues, nulls, rate)
    chosen = pvalues <= cutoff
    return positions[chosen], pvalues[chosen], SiteTest(sum(shared), sum(tested), cutoff)


def _residual_limit(cohort: Methylomes, significant: NDArray[np.int64], tail: float) -> float:
    def histogram(table: Table) -> NDArray[np.intp]:
        table.total[:, table.columns_of(significant)] = 0  # which leaves them no residual
        return directions.size_histogram(table)

    tiles = cohort.tiles[:: -(-len(cohort.tiles) // RESIDUAL_TILES)] if len(significant) else []
    empty = np.zeros(directions.HISTOGRAM_BINS, np.intp)
    return directions.threshold(sum(cohort.over_tables(histogram, tiles, 1), empty), tail)


def _regions(
    axis: Axis, first: NDArray[np.int64], last: NDArray[np.int64], extension: int
) -> pd.DataFrame:
    chrom = axis.chromosomes(first)
    origin = axis.starts[chrom]
    return axis.genome.spans(chrom, first - origin - extension, last - origin + 1 + extension)


def _names(samples: list[str], chosen: NDArray[np.bool_]) -> NDArray[np.object_]:
    """For each column of `chosen`, its samples' names in one cell."""
    bits = np.ascontiguousarray(np.packbits(chosen, axis=0).T)
    _, examples, which = np.unique(bits.view(f"V{bits.shape[1]}").ravel(), True, True)
    names = np.array(samples, object)
    return np.array([",".join(names[chosen[:, at]]) or "." for at in examples], object)[which]
