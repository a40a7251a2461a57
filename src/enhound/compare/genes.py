"""The gene of each region that changes, and changes summed up for each gene."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enhound.annotate.targets import GENE_COLUMNS
from enhound.genome import intervals


def genes_where_higher(
    changes: pd.DataFrame, enhancers: Mapping[str, Sequence[pd.DataFrame]]
) -> pd.DataFrame:
    """Each region's `GENE_COLUMNS`, from the `enhancers` of each group's samples.

    They are those of the group that it is `higher_in`, or of another if that has no link there.
    Of a group's samples, the gene whose links add up to most wins.
    """
    links = []
    for group, tables in enhancers.items():
        for table in tables:
            linked = table[table["best_gene"].notna()]
            region, row = intervals.overlap_pairs(changes, linked)
            is_higher = changes["higher_in"].to_numpy(object)[region] == group
            named = linked.reindex(columns=GENE_COLUMNS).iloc[row]
            links.append(named.assign(region=region, is_higher=is_higher))
    genes = (
        pd.concat(links)
        .sort_values("link_score", ascending=False, kind="stable")
        .groupby(["region", "is_higher", "best_gene"], as_index=False)
        .agg(
            support=("link_score", "sum"),
            link_score=("link_score", "max"),
            other_genes=("other_genes", "first"),
        )
        .sort_values(["is_higher", "support"], ascending=False, kind="stable")
        .drop_duplicates("region")
        .set_index("region")
    )
    return genes[GENE_COLUMNS].reindex(np.arange(len(changes))).set_axis(changes.index)


def changes_by_gene(changes: pd.DataFrame, fdr: float, has_direction: bool = True) -> pd.DataFrame:
    """Over the regions whose `best_gene` it is; the surest first, then the largest.

    Its change is the mean of theirs, weighed by their links' scores and any counts.
    """
    size = "log2_fold_change" if "log2_fold_change" in changes else "difference"
    linked = changes[changes["best_gene"].notna() & changes[size].notna()]
    sure, change = linked["fdr"] <= fdr, linked[size]
    weight = linked.get("mean_count", 1) * linked["link_score"]
    tallies = {"gained": sure & (change > 0), "lost": sure & (change < 0)}
    tallies = tallies if has_direction else {"changed": sure}
    genes = (
        linked.assign(**tallies, weight=weight, weighted=change * weight)
        .groupby("best_gene")
        .agg(
            enhancers=("start", "size"),
            **{name: (name, "sum") for name in tallies},
            weight=("weight", "sum"),
            **{size: ("weighted", "sum")},
            best_fdr=("fdr", "min"),
            best_link_score=("link_score", "max"),
        )
    )
    genes[size] /= genes.pop("weight")
    genes = genes.sort_values(size, key=abs, ascending=False, kind="stable")
    return genes.sort_values("best_fdr", kind="stable").rename_axis("gene").reset_index()
