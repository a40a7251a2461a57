"""How much each site speaks for each gene around it."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.places import PLACE

GENES_EACH_SIDE = 4
REACH = 1_000_000
HALF_WEIGHT = 20_000  # bp; less where genes lie closer together, as in a fly


class NearbyGenes:
    """The coding genes in the order of the genome, each at the middle one of its start sites."""

    def __init__(self, tss: pd.DataFrame) -> None:
        named = tss[tss["coding"] & (tss["gene"] != "")]
        if named.empty:
            raise InputError("the annotation names no coding gene. Give one with names, as a GTF.")
        by_gene = named.groupby(["chrom", "gene"], observed=True)
        middles = named[by_gene.cumcount() == by_gene["start"].transform("size") // 2]
        self.places = intervals.sort(middles.drop_duplicates("gene"))[[*PLACE, "gene"]]
        self.names = pd.Index(self.places["gene"])
        self.positions = intervals.on_axis(self.places)[0]
        self.spacing = max(intervals.spanned_bases(self.places) // len(self.places), 1)
        self._identifiers = named[["gene_id", "gene"]]

    def weights(self, sites: pd.DataFrame) -> sparse.csr_array:
        """Genes by sites. A site's own gene is often not the nearest, so several have a weight."""
        centres = intervals.on_axis(intervals.centres(sites[PLACE]), self.places)[0]
        steps = np.arange(-GENES_EACH_SIDE, GENES_EACH_SIDE)
        gene = (np.searchsorted(self.positions, centres)[:, None] + steps).ravel()
        site = np.arange(len(sites)).repeat(len(steps))
        distance = np.abs(self.positions.take(gene, mode="clip") - centres[site])
        kept = (gene >= 0) & (gene < len(self.names)) & (distance < REACH)
        weights = 1 / (1 + distance[kept] / min(HALF_WEIGHT, self.spacing / 4))
        return sparse.csr_array((weights, (gene[kept], site[kept])), (len(self.names), len(sites)))

    def rows_of(self, genes: Iterable[str]) -> np.ndarray:
        """Each gene's row, by its name or identifier; -1 for an unknown one."""
        codes, given = pd.factorize(np.array(list(genes), object))
        return named_rows(gene_names(pd.Index(given), self._identifiers), self.names)[codes]


def named_rows(wanted: Iterable[str], names: pd.Index) -> np.ndarray:
    """Where each name is, or -1. Letter case decides only between names that differ in no more.

    Gene sets and motifs spell a mouse's Gata1 as GATA1, but a fly has both dl and Dl.
    """
    exact = {name: row for row, name in enumerate(names)}
    folded = {name.casefold(): row for name, row in exact.items()}
    return np.array([exact.get(name, folded.get(name.casefold(), -1)) for name in wanted], np.intp)
