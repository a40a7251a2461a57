"""Genes: their promoters and levels in a sample, and how closely a genome packs them."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.places import region_ids
from enhound.links.strength import widened

PROMOTER_FLANK = 500
_PROMOTER_REACH = 1_000  # calls centred further than this from a TSS are enhancers
HUMAN_SPACING = 50_000
MOST_CODING = 20_000  # about what a mammal has
# Human annotations and chromosomes differ nearly this much among themselves.
_SAME_SPACING = 5
_ENOUGH_TO_JUDGE = 100
# Below these, a gene looks silent. In K562, 9 in 10 genes with so weak a promoter are.
SILENT_TPM = 1
SILENT_ACTIVITY = 0.05
_PROMOTER_MEASURES = ("activity", "openness", "acetylation_height")


def identified(tss: pd.DataFrame) -> pd.DataFrame:
    """Sorted TSSs with a `number` for each gene.

    Those with no name are one gene where their promoters overlap, and go by its position.
    """
    if tss.empty:
        raise InputError("the annotation has no gene to link to.")
    tss = intervals.sort(tss)
    nameless = tss[tss["gene"] == ""]
    if len(nameless):
        places = pd.Series(region_ids(nameless, "{}:{}"), nameless.index)
        names = places.groupby(intervals.clusters(nameless, 2 * PROMOTER_FLANK)).transform("first")
        tss.loc[nameless.index, "gene"] = tss.loc[nameless.index, "gene_id"] = names
    by_gene = tss.groupby(["chrom", "gene", "gene_id"], observed=True, sort=False)
    return tss.assign(number=by_gene.ngroup())


def distance_scale(tss: pd.DataFrame) -> float:
    """The bases here that count as one in human: the ratio of the median gaps between genes.

    It is never above 1, as wide gaps more often mean a partial annotation than a sparse genome.
    """
    genes = tss[tss["coding"]].drop_duplicates("number")
    gaps = genes.groupby("chrom", observed=True)["start"].diff()
    ratio = gaps[gaps > 0].median() / HUMAN_SPACING
    compact = gaps.count() >= _ENOUGH_TO_JUDGE and ratio < 1 / _SAME_SPACING
    return float(ratio) if compact else 1.0


def with_promoter_strengths(genes: pd.DataFrame, elements: pd.DataFrame) -> pd.DataFrame:
    """Adds the strengths of the sites at each gene's TSS."""
    sites = elements[elements["site"]]
    promoters = widened(genes, PROMOTER_FLANK)
    strengths = {
        name: intervals.best_overlap(promoters, sites, sites[name].to_numpy(), 0)
        for name in _PROMOTER_MEASURES
        if name in sites
    }
    return genes.assign(**strengths)


def at_promoter(starts: np.ndarray, ends: np.ndarray, tss: np.ndarray) -> np.ndarray:
    """Whether each span is the promoter of its TSS, and not a neighbour that only touches it."""
    touches = (starts <= tss + PROMOTER_FLANK) & (ends > tss - PROMOTER_FLANK)
    return touches & (np.abs((starts + ends) // 2 - tss) <= _PROMOTER_REACH)


def are_promoters(regions: pd.DataFrame, tss: pd.DataFrame) -> np.ndarray:
    """Whether each region is the promoter of any of these TSSs."""
    row, near = intervals.overlap_pairs(regions, widened(tss, PROMOTER_FLANK))
    starts, ends = (regions[edge].to_numpy()[row] for edge in ("start", "end"))
    found = row[at_promoter(starts, ends, tss["start"].to_numpy()[near])]
    return np.isin(np.arange(len(regions)), found)


def tpm_of(genes: pd.DataFrame, expression: pd.Series | None) -> np.ndarray:
    """Each gene's level, scaled so that all of the table's sum to a million; NaN if unlisted."""
    tpm = np.full(len(genes), np.nan)
    if expression is not None and len(expression):
        levels = expression.clip(lower=0).groupby(level=0).sum()
        found = listed(genes, levels.index, "the expression table")
        tpm[found >= 0] = levels.to_numpy()[found[found >= 0]] * 1e6 / (levels.sum() or 1)
    return tpm


def listed(genes: pd.DataFrame, names: Collection[str], what: str) -> np.ndarray:
    """Each gene's position among distinct names or identifiers, or -1."""
    index = pd.Index(list(names))
    found = np.maximum(*(index.get_indexer(pd.Index(genes[key])) for key in ("gene", "gene_id")))
    if (found < 0).all():
        raise InputError(
            f'{what} names genes like "{index[0]}", but the annotation like '
            f'"{genes["gene"].iloc[0]}", and they have none in common.'
        )
    return found
