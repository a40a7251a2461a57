"""Genes: the TSS that each uses in a sample, and how closely a genome packs them."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.places import region_ids
from enhound.links.strength import widened

PROMOTER_FLANK = 500
HUMAN_SPACING = 50_000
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


def active_genes(tss: pd.DataFrame, elements: pd.DataFrame) -> pd.DataFrame:
    """One row a gene, at its most active TSS, with the strengths of the sites at that promoter.

    Of TSSs that tie, as those under one site do, the middle one is taken.
    """
    sites = elements[elements["site"]]
    row, site = intervals.overlap_pairs(widened(tss, PROMOTER_FLANK), sites)
    strengths = {name: np.zeros(len(tss)) for name in _PROMOTER_MEASURES if name in sites}
    for name, best in strengths.items():
        np.maximum.at(best, row, sites[name].to_numpy()[site])
    tss = tss.assign(**strengths)
    tied = tss[tss["activity"] == tss.groupby("number")["activity"].transform("max")]
    by_gene = tied.groupby("number")
    middle = by_gene.cumcount() == by_gene["start"].transform("size") // 2
    return tied[middle].drop(columns="number").reset_index(drop=True)


def with_expression(genes: pd.DataFrame, expression: pd.Series | None) -> pd.DataFrame:
    """Adds `tpm`, `inactive_promoter` and `silent`, which goes by the first if it is known."""
    tpm = np.full(len(genes), np.nan)
    if expression is not None and len(expression):
        levels = expression.clip(lower=0).groupby(level=0).sum()
        found = listed(genes, levels.index, "the expression table")
        tpm[found >= 0] = levels.to_numpy()[found[found >= 0]] * 1e6 / (levels.sum() or 1)
    inactive = genes["activity"].to_numpy() < SILENT_ACTIVITY
    silent = np.where(np.isnan(tpm), inactive, tpm < SILENT_TPM)
    return genes.assign(tpm=tpm, silent=silent, inactive_promoter=inactive)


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
