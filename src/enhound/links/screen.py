"""The pairs that a CRISPR screen tested, as a sample's elements and genes."""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.features import pair_features
from enhound.links.landscape import Landscape


def screen_features(screen: pd.DataFrame, landscape: Landscape) -> pd.DataFrame:
    """A row for each element under each tested pair: chrom, start, end and `gene` (name or id).

    `pair` is the screen's row position; `silent`, `chance_on` and `likely_on` are the gene's.
    Pairs that could get no link have no row.
    """
    pair, element = intervals.overlap_pairs(screen, landscape.elements)
    tested = pd.DataFrame(
        {"pair": pair, "element": element, "name": screen["gene"].to_numpy()[pair]}
    )
    names = landscape.genes[["gene", "gene_id"]].melt(value_name="name", ignore_index=False)
    rows = tested.merge(names[["name"]].reset_index(names="gene").drop_duplicates())
    rows = rows[landscape.linkable(rows["element"].to_numpy(), rows["gene"].to_numpy())]
    element, gene = rows["element"].to_numpy(), rows["gene"].to_numpy()
    features = {name: find(element, gene) for name, find in pair_features(landscape).items()}
    of_gene = landscape.genes[["silent", "chance_on", "likely_on"]].iloc[gene]
    return of_gene.reset_index(drop=True).assign(pair=rows["pair"].to_numpy(), **features)


def best_per_pair(rows: pd.DataFrame, scores: np.ndarray, pairs: int) -> np.ndarray:
    """Each tested pair's best score among its rows, and 0 if it has none."""
    best = np.zeros(pairs)
    np.maximum.at(best, rows["pair"].to_numpy(), scores)
    return best
