"""Changes summed up for each gene."""

import pandas as pd


def changes_by_gene(changes: pd.DataFrame, fdr: float) -> pd.DataFrame:
    """Over the regions whose `best_gene` it is; the surest first, then the largest.

    Its fold change is the mean of theirs, weighed by their counts and their links' scores.
    """
    linked = changes[changes["best_gene"].notna()]
    sure, change = linked["fdr"] <= fdr, linked["log2_fold_change"]
    weight = linked["mean_count"] * linked["link_score"]
    genes = (
        linked.assign(gained=sure & (change > 0), lost=sure & (change < 0))
        .assign(weight=weight, weighted=change * weight)
        .groupby("best_gene")
        .agg(
            enhancers=("start", "size"),
            gained=("gained", "sum"),
            lost=("lost", "sum"),
            weight=("weight", "sum"),
            log2_fold_change=("weighted", "sum"),
            best_fdr=("fdr", "min"),
            best_link_score=("link_score", "max"),
        )
    )
    genes["log2_fold_change"] /= genes.pop("weight")
    genes = genes.sort_values("log2_fold_change", key=abs, ascending=False, kind="stable")
    return genes.sort_values("best_fdr", kind="stable").rename_axis("gene").reset_index()
