"""The genes that an enhancer may act on: the nearest, those across a loop, and eQTL genes."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from enhound.base.marks import marks_with
from enhound.genome import intervals
from enhound.gep.peaks import Peaks
from enhound.links.inputs import PROMOTER_MARKS
from enhound.links.starts import used_starts

BEST_GENE = ["best_gene", "link_score"]
GENE_COLUMNS = [*BEST_GENE, "other_genes"]  # what linking adds to a list of enhancers
_IDENTIFIER = re.compile(r"\w*\d{5}[\d.]*")
_VERSION = re.compile(r"(?<=\d{6})\.\d+(_\d+)?(_PAR_Y)?$")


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


def starts_in_use(tss: pd.DataFrame, peaks: Peaks) -> pd.DataFrame:
    """The TSSs that make a call a promoter: those that the sample's peaks show it to use."""
    marks = {
        kind: [peaks[mark] for mark in marks_with(role) if mark in peaks]
        for kind, role in PROMOTER_MARKS.items()
    }
    return used_starts(tss, marks)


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
    """Identifiers without their versions, replaced by the annotation's names where it has them.

    A transcript's identifier gives its gene.
    """
    codes, given = pd.factorize(genes)
    names = {} if tss is None else _names_by_identifier(tss)

    def name(gene: str) -> str:
        # GENCODE's FASTA puts more after a bar, and RSEM a symbol after an underscore.
        plain = _unversioned(gene.partition("|")[0])
        stem = plain.partition("_")[0]
        is_appended = plain not in names and _IDENTIFIER.fullmatch(stem)
        return names.get(_unversioned(stem) if is_appended else plain) or plain

    return np.array([name(gene) for gene in given], object)[codes]


def _names_by_identifier(tss: pd.DataFrame) -> dict[str, str]:
    genes = tss["gene"].tolist()
    transcripts = zip(tss.get("transcript_ids", ()), genes, strict=False)
    names = {_unversioned(each): gene for listed, gene in transcripts for each in listed.split()}
    names |= {gene: gene for gene in genes}
    return names | dict(zip(map(_unversioned, tss["gene_id"]), genes, strict=True))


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
    return _VERSION.sub("", gene) if gene.startswith(("ENS", "NM_", "NR_", "XM_", "XR_")) else gene
