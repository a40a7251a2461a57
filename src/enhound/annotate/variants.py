"""Each variant and credible set with its enhancer, the samples that use it, and its genes."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE

_SET = ["trait", "credible_set"]


def variants_in_enhancers(
    variants: pd.DataFrame, enhancers: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """A row for each variant, by its `row`, and each sample's enhancer that holds it.

    Enhancers have an `id`, a `score`, a `best_gene` with its `link_score`, and `other_genes`.
    """
    found = []
    for sample, own in enhancers.items():
        row, enhancer = intervals.overlap_pairs(variants, own)
        found.append(own.iloc[enhancer].drop(columns=PLACE).assign(row=row, sample=sample))
    hits = pd.concat(found, ignore_index=True)
    return hits.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def variant_table(
    variants: pd.DataFrame, hits: pd.DataFrame, genes: pd.DataFrame | None
) -> pd.DataFrame:
    """Every variant, in an enhancer or not. `genes` are the spans to find the nearest among."""
    table = pd.DataFrame(
        {
            "trait": variants["trait"],
            "chrom": variants["chrom"],
            "position": variants["start"] + 1,
            "variant": variants["id"],
            "neg_log10_pvalue": variants["strength"].where(variants["strength"] > 0),
            "credible_set": variants["credible_set"],
            "probability": variants["probability"],
        }
    )
    table = table.join(_enhancers_and_genes(hits.assign(owner=hits["row"], weight=1.0)))
    if genes is None:
        return table.assign(nearest_gene=None, gene_distance=np.nan)
    closest, distance = intervals.nearest(variants, genes)
    return table.assign(
        nearest_gene=genes["gene"].reset_index(drop=True).reindex(closest).to_numpy(),
        gene_distance=pd.array(np.where(closest < 0, np.nan, distance), dtype="Int64"),
    )


def credible_set_table(variants: pd.DataFrame, hits: pd.DataFrame) -> pd.DataFrame:
    """From `variant_table`. A set's variants each count by their probability of being causal."""
    members = variants[variants["credible_set"] != ""]
    members = members.assign(owner=members.groupby(_SET, sort=False).ngroup())
    by_set = members.groupby("owner")
    leads = members.loc[by_set["probability"].idxmax()].set_index("owner")
    inside = members["probability"].where(members["enhancer"].notna(), 0)
    table = leads[[*_SET, "chrom", "position", "variant", "probability"]].assign(
        variants=by_set.size(), probability_in_enhancers=inside.groupby(members["owner"]).sum()
    )
    members = members.rename(columns={"probability": "weight"})
    hits = hits.join(members[["owner", "weight"]], on="row", how="inner")
    nearest = _ranked(members, "nearest_gene").groupby("owner")["nearest_gene"].first()
    return table.join(_enhancers_and_genes(hits)).assign(nearest_gene=nearest)


def _enhancers_and_genes(hits: pd.DataFrame) -> pd.DataFrame:
    """By `owner`: the enhancer that holds most `weight`, its samples, and the genes of all."""
    hits = hits.assign(held=hits.groupby(["owner", "sample", "id"])["weight"].transform("sum"))
    hits = hits.sort_values(["held", "score"], ascending=False, kind="stable")
    top = hits.drop_duplicates("owner")
    # Samples may draw one enhancer differently, so it is known by the variants that it holds.
    inside_top = hits.merge(top[["owner", "sample", "id"]])[["owner", "row"]]
    using = hits.merge(inside_top).drop_duplicates(["owner", "sample"])

    links = hits.dropna(subset="best_gene").sort_values(
        "link_score", ascending=False, kind="stable"
    )
    links = links.drop_duplicates(["row", "best_gene"])
    ranked = _ranked(links.assign(weight=links["weight"] * links["link_score"]), "best_gene")
    best = ranked.drop_duplicates("owner").set_index("owner")["best_gene"]
    genes = hits["best_gene"].astype("string").str.cat(hits["other_genes"], ",", na_rep="")
    named = hits[["owner", "weight"]].assign(gene=genes.str.split(",")).explode("gene")
    others = _ranked(named[named["gene"] != ""], "gene")
    others = others[others["gene"] != others["owner"].map(best)]
    return pd.DataFrame(
        {
            "enhancer": top.set_index("owner")["id"],
            "active_in": using.groupby("owner")["sample"].agg(",".join),
            "best_gene": best,
            "link_score": links[links["best_gene"] == links["owner"].map(best)]
            .groupby("owner")["link_score"]
            .max(),
            "other_genes": others.groupby("owner")["gene"].agg(",".join),
        }
    )


def _ranked(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Each `owner`'s values of a column, those with the most `weight` in all first."""
    totals = rows.groupby(["owner", column], sort=False)["weight"].sum()
    return totals.sort_values(ascending=False, kind="stable").reset_index()
