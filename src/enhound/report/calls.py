"""A sample's results, cut down to what the page's list needs of each call."""

import numpy as np
import pandas as pd

from enhound.annotate.activity import SCORED
from enhound.genome import intervals
from enhound.genome.places import PLACE

# Each is a bit of a call's `flags`. "site" says that it gave its place to a consensus site.
FLAGS = (*SCORED, "reptile", "gep", "open_chromatin", "dmr", "super", "site", "variant")
# How a gene is tied to a call. The list shows a call's first tie.
TIES = ("best", "linked", "loop", "eqtl", "nearest")
UNKNOWN = -1  # for a TSS or a link's score


def texts(table: pd.DataFrame, column: str) -> pd.Series:
    """A column's cells, less the missing ones; none if there is no such column."""
    cells = table.get(column, pd.Series(dtype=str))
    return cells[~cells.isin(["NA", ""])]


def numbers(table: pd.DataFrame, column: str) -> pd.Series:
    return pd.to_numeric(texts(table, column), errors="coerce").dropna()


def compact_calls(table: pd.DataFrame, stitched: pd.DataFrame | None) -> pd.DataFrame:
    cells = table.reindex(columns=[*SCORED, "methods", "centred_on"], fill_value="")
    held = {name: cells[name] == "1" for name in SCORED}
    held |= {name: cells["methods"].str.contains(name) for name in ("reptile", "gep")}
    held |= {name: cells["centred_on"] == name for name in ("open_chromatin", "dmr")}
    if stitched is not None:
        held["super"] = pd.Series(intervals.overlaps(table, stitched[stitched["is_super"] == 1]))
    flags = sum(is_held.to_numpy(np.int16) << FLAGS.index(name) for name, is_held in held.items())
    motif = texts(table, "best_motif").reindex(table.index, fill_value="").astype("category")
    tier = numbers(table, "tier").reindex(table.index, fill_value=0).astype("int8")
    return table[[*PLACE, "score"]].assign(flags=flags, motif=motif, tier=tier)


def gene_ties(
    table: pd.DataFrame, links: pd.DataFrame | None, genes: pd.DataFrame | None
) -> pd.DataFrame:
    """A row for each `call` and `gene`, with the `tie`, the `tss` and any link's `score`.

    A link is `unlisted` if the call's `other_genes` leave it out, as they do non-coding genes.
    """

    def listed(column: str) -> pd.DataFrame:
        return texts(table, column).str.split(",").explode().to_frame("gene")

    best = texts(table, "best_gene").to_frame("gene")
    ties = {
        "best": best.assign(score=numbers(table, "link_score").reindex(best.index)),
        "loop": listed("loop_genes"),
        "eqtl": listed("eqtl_genes"),
        "nearest": texts(table, "nearest_gene").to_frame("gene"),
    }
    ties = {name: _with_tss(own, table, genes) for name, own in ties.items()}
    ties["nearest"]["tss"] = numbers(table, "nearest_tss").reindex(ties["nearest"].index)
    if links is not None:
        links = links[links["silent"] == 0]
        call, link = intervals.overlap_pairs(table, links)
        ties["linked"] = links[["gene", "tss", "score"]].iloc[link].set_axis(call)
    found = pd.concat(own.assign(tie=TIES.index(name)) for name, own in ties.items())
    found = found.reset_index(names="call").astype({"score": float, "tss": float})
    found = found.sort_values(["call", "tie", "score"], ascending=[True, True, False])
    found = found.drop_duplicates(["call", "tie", "gene"]).fillna(UNKNOWN)
    others = listed("other_genes")["gene"]
    is_other = pd.MultiIndex.from_frame(found[["call", "gene"]]).isin(list(others.items()))
    found["unlisted"] = (
        (found["tie"] == TIES.index("linked")) & ~is_other & ("other_genes" in table)
    )
    kinds = {"call": "int32", "gene": "category", "tie": "int8", "tss": "int64", "score": "float32"}
    kinds["unlisted"] = "int8"
    return found[list(kinds)].astype(kinds).reset_index(drop=True)


def _with_tss(ties: pd.DataFrame, calls: pd.DataFrame, genes: pd.DataFrame | None) -> pd.DataFrame:
    """Of several genes with one name, the nearest is meant."""
    if genes is None:
        return ties.assign(tss=np.nan)
    placed = ties.join(calls[["chrom", "start"]]).reset_index(names="call")
    found = placed.merge(genes[["chrom", "gene", "tss"]], "left", on=["chrom", "gene"])
    by_distance = (found["tss"] - found["start"]).abs().sort_values(kind="stable").index
    nearest = found.loc[by_distance].drop_duplicates(["call", "gene"]).sort_index()
    return nearest.set_index("call").rename_axis(None)[[*ties, "tss"]]
