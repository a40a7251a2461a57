"""How much less a count says when neighbouring regions are alike.

Neighbours inflate the variance of a count of tested, marked regions only if they resemble each
other in both respects. The inflation is the product of the two correlations, summed over all pairs
of regions (Clifford, Richardson and Hémon 1989). Pairs are classed by the smallest of nested blocks
that holds both, so no one size of cluster is assumed.
"""

import numpy as np
import pandas as pd

_BLOCK_BITS = range(12, 33)  # from 4 kb, doubling up to a whole chromosome


class Clustering:
    def __init__(self, regions: pd.DataFrame, tested: np.ndarray) -> None:
        """`tested`, like a mark, is given as each region's departure from its group's mean."""
        chromosome = pd.factorize(regions["chrom"], sort=True)[0].astype(np.int64)
        places = (chromosome << _BLOCK_BITS[-1]) + regions["start"].to_numpy()
        self._order = np.argsort(places, kind="stable")
        places = places[self._order]
        self._parents = []  # at each size, the block that holds each block of the size before
        for bits in _BLOCK_BITS:
            _, first, parent = np.unique(places >> bits, return_index=True, return_inverse=True)
            self._parents.append(parent)
            places = places[first]
        pairs = self._products(np.ones(len(regions)))
        self._covariances = self._products(tested) / np.maximum(pairs, 1)

    def inflation(self, marked: np.ndarray) -> float:
        """The count's variance over that among independent regions; 1 at least."""
        terms = self._covariances * self._products(marked)
        return max(float(terms.sum() / terms[0]), 1) if terms[0] else 1

    def _products(self, values: np.ndarray) -> np.ndarray:
        """Summed over each region with itself, then over the pairs that each size of block adds."""
        sums = values[self._order]
        squares = [sums @ sums]
        for parent in self._parents:
            sums = np.bincount(parent, sums)
            squares.append(sums @ sums)
        return np.diff(squares, prepend=0)
