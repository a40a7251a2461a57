"""Whether the genes of a set have more of the chosen sites than other genes do.

The unit is the gene, not the site: one locus can hold a hundred enhancers that all change together.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse, special

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.evaluate.enrichment import results_table
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import split

FEWEST_GENES, MOST_GENES = 5, 1000
MOST_CLASSES, GENES_PER_CLASS = 20, 100
NEIGHBOURS = 1_000_000  # bp
FEWEST_NEIGHBOURHOODS = 1000  # in a genome, so that a small one has smaller ones
FOLDED_PVALUE, FOLDED_OVERLAP = 0.05, 0.5
_TILTS = np.geomspace(0.01, 12, 120)
GeneSets = Mapping[str, Sequence[str]]


def whole_genome(genome: Genome, genes: NearbyGenes) -> pd.DataFrame:
    """Evenly spread sites: the background if there is no other."""
    chromosomes = genome.regions()
    with_genes = chromosomes[chromosomes["chrom"].isin(genes.places["chrom"].unique())]
    return split(with_genes, max(genes.spacing // 10, 1))


class GeneSetTest:
    """What the tests of all subsets of the same sites share."""

    def __init__(self, sets: GeneSets, genes: NearbyGenes, all_sites: pd.DataFrame) -> None:
        self._genes = genes
        totals = genes.weights(all_sites).sum(axis=1)
        members = memberships(sets, genes)
        self._used = np.flatnonzero(totals > 0)
        members = members[:, self._used]
        sizes = members.sum(axis=1)
        testable = np.flatnonzero((sizes >= FEWEST_GENES) & (sizes <= MOST_GENES))
        self._members = members[testable].sorted_indices()
        self._terms = pd.Index(list(sets))[testable]
        gap = min(NEIGHBOURS, intervals.spanned_bases(genes.places) // FEWEST_NEIGHBOURHOODS)
        self._votes = _votes(self._members, genes.positions[self._used], gap)
        self._totals = totals[self._used]
        self._classes = _classes(self._totals)

    def table(self, chosen_sites: pd.DataFrame) -> pd.DataFrame:
        """A row for each set, with the `genes` behind it and the `similar` sets folded into it."""
        counts = self._genes.weights(chosen_sites).sum(axis=1)[self._used]
        rates = np.bincount(self._classes, counts) / np.bincount(self._classes, self._totals)
        expected = self._totals * rates[self._classes]
        scores = _standardised((counts - expected) / np.sqrt(self._totals), self._classes)
        table = results_table(
            "gene_set",
            list(self._terms),
            size=np.diff(self._members.indptr),
            background_size=len(self._used),
            observed=self._votes @ counts,
            expected=self._votes @ expected,
            pvalue=upper_tails(self._votes, scores, self._classes),
        )
        # Benjamini and Yekutieli's rate, since sets overlap and the far tails are estimates.
        table["qvalue"] = (table["qvalue"] * (1 / np.arange(1, len(table) + 1)).sum()).clip(upper=1)
        members = self._members[self._terms.get_indexer(pd.Index(table["name"]))]
        names = self._genes.names.to_numpy()[self._used]
        return _folded(table.assign(genes=_genes_behind(members, scores, names)), members)


def _votes(members: sparse.csr_array, positions: np.ndarray, gap: int) -> sparse.csr_array:
    """Sets by genes. A run of a set's genes that are neighbours shares one vote."""
    opens = np.diff(positions[members.indices], prepend=0) > gap
    opens[members.indptr[:-1]] = True
    run = opens.cumsum()
    shares = 1 / np.bincount(run)[run]
    return sparse.csr_array((shares, members.indices, members.indptr), members.shape)


def memberships(sets: GeneSets, genes: NearbyGenes) -> sparse.csr_array:
    """Sets by genes: 1 where the set names the gene, however often."""
    listed = [gene for own in sets.values() for gene in own]
    gene = genes.rows_of(listed)
    known = gene >= 0
    term = np.repeat(np.arange(len(sets)), [len(own) for own in sets.values()])
    shape = len(sets), len(genes.names)
    return sparse.csr_array((np.ones(known.sum()), (term[known], gene[known])), shape).sign()


def _classes(totals: np.ndarray) -> np.ndarray:
    """Genes in classes of equal size, by how many sites they have."""
    count = min(max(len(totals) // GENES_PER_CLASS, 1), MOST_CLASSES)
    return np.argsort(np.argsort(totals, kind="stable")) * count // len(totals)


def _standardised(values: np.ndarray, classes: np.ndarray) -> np.ndarray:
    sizes = np.bincount(classes)
    centred = values - (np.bincount(classes, values) / sizes)[classes]
    spreads = np.sqrt(np.bincount(classes, centred**2) / sizes)
    return centred / np.where(spreads > 1e-9, spreads, np.inf)[classes]


def upper_tails(votes: sparse.csr_array, scores: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """For each set, the chance of so high a sum from genes drawn at random in the same classes.

    Scores are skewed, so the tail comes from their own distribution, by the saddlepoint method
    (Barndorff-Nielsen's r*). Genes that share a vote are taken to move as one, which is the worst.
    """
    kinds = np.arange(classes.max() + 1)
    drawn = votes @ (classes[:, None] == kinds).astype(float)
    logs, variances = np.stack([_tilted(scores[classes == kind]) for kind in kinds], axis=1)
    exponents = np.outer(votes @ scores, _TILTS) - drawn @ logs
    best = exponents.argmax(axis=1)
    root = np.sqrt(2 * exponents.max(axis=1).clip(min=1e-12))
    slope = _TILTS[best] * np.sqrt((drawn * variances.T[best]).sum(axis=1).clip(min=1e-12))
    tails = special.ndtr(-root - np.log(slope / root) / root)
    # The method breaks down near the mean, and near the highest sum, where Chernoff's bound holds.
    normal = special.ndtr(-(votes @ scores) / np.sqrt(drawn.sum(axis=1)))
    return np.where(root > 0.5, np.minimum(tails, np.exp(-(root**2) / 2)), normal)


def _tilted(scores: np.ndarray) -> np.ndarray:
    """The cumulant generating function at each tilt, and its second derivative."""
    weights = np.exp(np.outer(_TILTS, scores - scores.max()))
    totals = weights.sum(axis=1)
    means, squares = weights @ scores / totals, weights @ scores**2 / totals
    return np.stack([np.log(totals / len(scores)) + _TILTS * scores.max(), squares - means**2])


def _genes_behind(members: sparse.csr_array, scores: np.ndarray, names: np.ndarray) -> list[str]:
    """Each set's genes with more chosen sites than expected, the highest first."""
    order = np.argsort(-scores, kind="stable")[: (scores > 0).sum()]
    ranked = members[:, order].sorted_indices()
    listed, bounds = names[order][ranked.indices].tolist(), ranked.indptr.tolist()
    return [",".join(listed[first:last]) for first, last in pairwise(bounds)]


def _folded(table: pd.DataFrame, members: sparse.csr_array) -> pd.DataFrame:
    """An enriched set gives up its row to the best one with which it shares half their genes."""
    enriched = members[: (table["pvalue"] <= FOLDED_PVALUE).sum()]
    sizes, shared = np.diff(enriched.indptr), sparse.tril(enriched @ enriched.T, -1).tocoo()
    alike = shared.data >= FOLDED_OVERLAP * (sizes[shared.row] + sizes[shared.col] - shared.data)
    folded_into: dict[int, int] = {}
    for row, better in sorted(zip(shared.row[alike], shared.col[alike], strict=True)):
        if better not in folded_into:
            folded_into.setdefault(row, better)
    similar = (
        table["name"][list(folded_into)].groupby(pd.Series(folded_into, dtype=int)).agg("; ".join)
    )
    table = table.assign(similar=similar.reindex(table.index, fill_value=""))
    return table.drop(index=list(folded_into)).reset_index(drop=True)
