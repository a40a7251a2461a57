"""The genes that an enhancer may act on: the nearest, those across a loop, and eQTL genes."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from enhound.genome import intervals

BEST_GENE = ["best_gene", "link_score"]  # the columns that linking adds to a list of enhancers
_ENSEMBL_VERSION = re.compile(r"(?<=\d{6})\.\d+(_\d+)?(_PAR_Y)?$")


def with_nearest_tss(sites: pd.DataFrame, tss: pd.DataFrame | None) -> pd.DataFrame:
    """Adds the TSS closest to each centre; the cells are missing where there is none."""
    if tss is None:
        return sites.assign(nearest_tss=np.nan, tss_distance=np.nan, nearest_gene=np.nan)
    # The first row at a position is its coding transcript, if it has one.
    tss = tss.drop_duplicates(["chrom", "start"], ignore_index=True)
    closest, distance = intervals.nearest(intervals.centres(sites), tss)
    found = tss.astype({"start": "Int64"}).reindex(closest).set_index(sites.index)
    return sites.assign(
        nearest_tss=found["start"],
        tss_distance=pd.array(np.where(closest < 0, np.nan, distance), dtype="Int64"),
        nearest_gene=found["gene"].where(found["gene"] != ""),
    )


def near_promoter(sites: pd.DataFrame, promoter_tss: pd.DataFrame, distance: int) -> np.ndarray:
    return intervals.nearest(intervals.centres(sites), promoter_tss)[1] <= distance


def loop_links(regions: pd.DataFrame, anchors: pd.DataFrame, tss: pd.DataFrame) -> pd.DataFrame:
    """Pairs of `row` and `gene`: a region in one anchor, and a TSS in the loop's other anchor.

    A TSS with no name goes by its position.
    """
    loop, side = anchors["loop"].to_numpy(), anchors["side"].to_numpy()
    row, near = intervals.overlap_pairs(regions, anchors)
    far, start = intervals.overlap_pairs(anchors, tss)
    touched = pd.DataFrame({"row": row, "loop": loop[near], "side": 1 - side[near]})
    sites = tss[["gene", "chrom", "start"]].iloc[start].to_numpy()
    names = [gene or f"{chrom}:{position}" for gene, chrom, position in sites]
    genes = pd.DataFrame({"loop": loop[far], "side": side[far], "gene": names})
    return touched.merge(genes.drop_duplicates())[["row", "gene"]]


def distal_eqtls(eqtls: pd.DataFrame, tss: pd.DataFrame | None, distance: int) -> pd.DataFrame:
    """Those over `distance` from every TSS; with no annotation, from their own gene's."""
    proximal = (eqtls["tss_distance"].abs() <= distance).to_numpy()
    if tss is not None:
        proximal = proximal | (intervals.nearest(eqtls, tss)[1] <= distance)
    return eqtls[~proximal]


def eqtl_links(
    regions: pd.DataFrame, eqtls: pd.DataFrame, tss: pd.DataFrame | None
) -> pd.DataFrame:
    """Pairs of `row` and `gene`: a region, and the gene of an eQTL inside it."""
    row, variant = intervals.overlap_pairs(regions, eqtls)
    return pd.DataFrame({"row": row, "gene": gene_names(eqtls["gene"].iloc[variant], tss)})


def gene_names(genes: "pd.Series | pd.Index", tss: pd.DataFrame | None) -> np.ndarray:
    """Identifiers without their versions, replaced by the annotation's names where it has them."""
    names = {}
    if tss is not None:
        pairs = tss[["gene_id", "gene"]].drop_duplicates().itertuples(index=False)
        names = {_unversioned(identifier): name for identifier, name in pairs}
    codes, given = pd.factorize(genes)
    return np.array([names.get(gene) or gene for gene in map(_unversioned, given)], object)[codes]


def gene_lists(links: Iterable[pd.DataFrame], length: int) -> np.ndarray:
    """For each of `length` rows, its genes in order and joined by commas; None if it has none."""
    genes: dict[int, set[str]] = {}
    for table in links:
        for row, gene in zip(table["row"].tolist(), table["gene"].tolist(), strict=True):
            genes.setdefault(row, set()).add(gene)
    lists = np.full(length, None)
    lists[list(genes)] = [",".join(sorted(names)) for names in genes.values()]
    return lists


def _unversioned(gene: str) -> str:
    return _ENSEMBL_VERSION.sub("", gene) if gene.startswith("ENS") else gene
