"""How much each site speaks for each gene around it."""

from collections.abc import Iterable
from pathlib import Path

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
FEWEST_KNOWN = 0.2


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
        self._tss = tss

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
        return named_rows(gene_names(pd.Index(given), self._tss), self.names)[codes]

    def require_known(self, genes: Iterable[str], path: Path) -> None:
        """Either may hold just some of the genes. If few of both match, their names differ."""
        given = list(dict.fromkeys(genes))
        is_known = self.rows_of(given) >= 0
        if is_known.sum() >= FEWEST_KNOWN * min(len(given), len(self.names)):
            return
        unknown = given[is_known.argmin()]
        advice = "Give genes of this species, by symbol or by the annotation's gene_id."
        if unknown.isdecimal():
            advice = "Give symbols or, for Entrez ids, an annotation that has them, such as NCBI's."
        raise InputError(
            f"only {is_known.sum():,} of its {len(given):,} genes are coding genes of the "
            f'annotation. It has names such as "{unknown}", and the annotation "{self.names[0]}". '
            f"{advice}",
            path,
        )


def named_rows(wanted: Iterable[str], names: pd.Index) -> np.ndarray:
    """Where each name is, or -1. Letter case decides only between names that differ in no more.

    Gene sets and motifs spell a mouse's Gata1 as GATA1, but a fly has both dl and Dl.
    """
    exact = {name: row for row, name in enumerate(names)}
    folded = {name.casefold(): row for name, row in exact.items()}
    return np.array([exact.get(name, folded.get(name.casefold(), -1)) for name in wanted], np.intp)
