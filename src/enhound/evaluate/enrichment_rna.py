"""Whether genes change as their enhancers do."""

import numpy as np
import pandas as pd
from scipy import special

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.annotate.targets import with_nearest_tss
from enhound.evaluate.enrichment import results_table
from enhound.evaluate.enrichment_clustering import Clustering
from enhound.genome.places import PLACE

RNA_FDR = 0.05
REVERSED_PVALUE = 0.01


def genes_with_rna(sites: pd.DataFrame, genes: NearbyGenes, rna: pd.DataFrame) -> pd.DataFrame:
    """Each gene of the RNA table that the annotation has, in the order of the genome.

    A site has a `change`, and a `direction` of 1 or -1 if it was gained or lost. It is counted for
    its `best_gene`, or else the nearest, while its change is spread over all the genes around.
    """
    rows = genes.rows_of(rna["gene"])
    surest_first = rna.set_axis(pd.Index(rows))[rows >= 0].sort_values("fdr", kind="stable")
    measured = surest_first[~surest_first.index.duplicated()].sort_index()
    nearest = with_nearest_tss(sites[PLACE], genes.places)["nearest_gene"]
    owners = sites.get("best_gene", nearest)
    table = genes.places.assign(
        gained=owners[sites["direction"] > 0].value_counts().reindex(genes.names).to_numpy(),
        lost=owners[sites["direction"] < 0].value_counts().reindex(genes.names).to_numpy(),
        enhancer_change=genes.weights(sites) @ sites["change"].fillna(0).to_numpy(),
    )
    table[["gained", "lost"]] = table[["gained", "lost"]].fillna(0).astype(int)
    return table.join(measured[["log2_fold_change", "fdr"]].add_prefix("rna_"), how="inner")


def rna_test(genes: pd.DataFrame, name: str) -> pd.DataFrame:
    """Mann and Whitney's test of the enhancers of genes that go up against those that go down.

    `observed` is the AUROC. The p-value is two-sided, and allows for the likeness of neighbours.
    """
    changed = genes[genes["rna_fdr"] <= RNA_FDR]
    is_up = (changed["rna_log2_fold_change"] > 0).to_numpy()
    ranks = changed["enhancer_change"].rank().to_numpy() - (len(changed) + 1) / 2
    pairs = is_up.sum() * (~is_up).sum()
    auroc, z = np.nan, 0.0
    if pairs and ranks.any():
        auroc = 0.5 + ranks[is_up].sum() / pairs
        inflation = Clustering(changed, is_up - is_up.mean()).inflation(ranks)
        z = ranks[is_up].sum() / np.sqrt(inflation * pairs * ranks.var(ddof=1) / len(changed))
    return results_table(
        "rna",
        [name],
        size=is_up.sum(),
        background_size=(~is_up).sum(),
        observed=auroc,
        expected=0.5,
        pvalue=[2 * special.ndtr(-abs(z))],
    )


def is_reversed(test: pd.DataFrame) -> bool:
    """Whether genes so clearly go against their enhancers that one contrast must be upside down."""
    return bool(test["observed"][0] < 0.5 and test["pvalue"][0] <= REVERSED_PVALUE)


def followers_first(genes: pd.DataFrame) -> pd.DataFrame:
    """A gene follows if its RNA goes the way of its enhancers, and one of its own changed so."""
    sign = np.sign(genes["rna_log2_fold_change"])
    changed_so = genes["gained"].where(sign > 0, genes["lost"]) > 0
    follows = changed_so & (genes["rna_fdr"] <= RNA_FDR) & (sign * genes["enhancer_change"] > 0)
    agreement = (genes["enhancer_change"] * genes["rna_log2_fold_change"]).fillna(0)
    table = genes.drop(columns=PLACE).assign(follows=np.where(follows, "yes", "no"))
    return table.iloc[np.lexsort((-agreement, ~follows))]
