"""What the tests between groups found, and which sites set each group apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from enhound.compare.genes import changes_by_gene

LEADING_GENES, GENE_ROWS = 5, 20
View = dict[str, str]  # of the list of calls, as in its address


@dataclass(frozen=True, eq=False)
class Subset:
    """Sites that the page tells of together."""

    name: str  # as enrichment.tsv has it
    label: str  # for a table or a menu
    count: int
    predicate: str  # follows the count
    genes: list[str] = field(default_factory=list)
    view: View | None = None  # that lists them
    members: np.ndarray | None = None  # by site, where the list has no other filter for them


@dataclass(frozen=True, eq=False)
class Outcome:
    """One test."""

    name: str
    title: str
    sites: int
    changed: int | None  # None without replicates
    fdr: float
    samples: list[str]
    warnings: list[str]
    subsets: list[Subset]
    genes: pd.DataFrame | None  # from `changed_genes`
    view: View  # that lists a gene's changed sites, with the gene


def changed_genes(changes: pd.DataFrame, fdr: float, has_direction: bool) -> pd.DataFrame:
    """Those with a site that changes, in the order of genes.tsv, with such sites' best `link`."""
    genes = changes_by_gene(changes, fdr, has_direction)
    links = changes[changes["fdr"] <= fdr].groupby("best_gene")["link_score"].max()
    return genes.join(links.rename("link"), on="gene", how="inner")


def surest_genes(sites: pd.DataFrame, genes: pd.DataFrame, size: str, cutoff: float) -> list[str]:
    """The first `changed_genes` that these sites are linked to and that, in all, go their way."""
    linked = sites.loc[sites["link_score"] >= cutoff, "best_gene"]
    agree = genes["gene"].isin(linked) & (genes[size] * sites[size].mean() > 0)
    return genes.loc[agree, "gene"].head(LEADING_GENES).tolist()


def most_linked_genes(sites: pd.DataFrame, cutoff: float) -> list[str]:
    """The best genes whose links from these sites add up to most."""
    linked = sites[sites["link_score"] >= cutoff]
    totals = linked.groupby("best_gene", observed=True)["link_score"].sum()
    return totals.nlargest(LEADING_GENES).index.tolist()


def specific_subsets(sites: pd.DataFrame, counts: Mapping[str, int], cutoff: float) -> list[Subset]:
    known = sites.reindex(columns=["specific_to", "best_gene", "link_score"])
    return [
        Subset(
            name=f"specific to {group}",
            label=f"specific to {group}",
            count=count,
            predicate=f"specific to {group}",
            genes=most_linked_genes(known[known["specific_to"] == group], cutoff),
            view={"specific": f"to {group}", "merged": "on"},
        )
        for group, count in counts.items()
    ]


def gene_table(genes: pd.DataFrame) -> pd.DataFrame:
    headings = {
        "gene": "Gene",
        "enhancers": "Its sites",
        "gained": "Gained",
        "lost": "Lost",
        "changed": "Changed",
        "log2_fold_change": "Mean log2 fold change",
        "difference": "Mean difference",
        "best_fdr": "Best FDR",
        "link": "Link score",
    }
    return genes.head(GENE_ROWS).filter(list(headings)).rename(columns=headings)
