"""A linear model of the libraries' levels, solved for many regions at once.

Arrays of data have a row a library and a column a region.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Codes = NDArray[Any]  # whole numbers from 0

_NEGLIGIBLE = 1e-8
_CELLS_IN_CACHE = 40_000


class Solution(NamedTuple):
    levels: Floats  # fitted, for each library
    effects: Floats  # a row for each tested column


@dataclass(frozen=True, eq=False)
class Model:
    """A level for each block, such as a donor, plus covariates, plus what is tested.

    The blocks' levels are never solved for together, so many donors cost little more than few.
    """

    blocks: Codes
    covariates: Floats
    tested: Floats

    @classmethod
    def of(cls, untested: Floats, tested: Floats, factors: Iterable[Codes] = ()) -> Self:
        """The blocks are the levels of the largest of `factors` that `untested` allows for."""
        allowed = [codes for codes in factors if spans(untested, indicators(codes))]
        blocks = max([np.zeros(len(tested), np.intp), *allowed], key=np.max)
        return cls(blocks, basis(residuals(indicators(blocks), untested)), tested)

    @cached_property
    def reduced(self) -> "Model":
        """The model in which nothing changes."""
        return Model(self.blocks, self.covariates, self.tested[:, :0])

    @cached_property
    def matrix(self) -> Floats:
        return np.column_stack([self._members.T, self._columns])

    @property
    def spare_libraries(self) -> int:
        """The residual degrees of freedom."""
        return len(self.matrix) - self.matrix.shape[1]

    @cached_property
    def tested_alone(self) -> Floats:
        """The tested columns, less all that the rest of the model explains of them."""
        return residuals(self.reduced.matrix, self.tested)

    @cached_property
    def estimator(self) -> Floats:
        """Times the libraries' levels, it gives the tested effects by least squares."""
        return np.linalg.pinv(self.tested_alone)

    @cached_property
    def _members(self) -> Floats:
        return np.ascontiguousarray(indicators(self.blocks).T)

    @cached_property
    def _columns(self) -> Floats:
        return np.column_stack([self.covariates, self.tested])

    def solve(self, weights: Floats, weighted_values: Floats) -> Solution:
        """Weighted least squares in each region."""
        totals, centres, information = self._information(weights)
        sums = self._members @ weighted_values
        scores = self._columns.T @ weighted_values - np.einsum("jbr,br->jr", centres, sums)
        slopes = _eliminated(information, scores[:, None])[:, 0]
        of_blocks = sums / totals - np.einsum("jbr,jr->br", centres, slopes)
        levels = of_blocks[self.blocks] + self._columns @ slopes
        return Solution(levels, slopes[self.covariates.shape[1] :])

    def leverages(self, weights: Floats) -> Floats:
        """How much each library's fitted level follows its own value, from 0 to 1."""
        totals, centres, information = self._information(weights)
        centred = self._columns.T[:, :, None] - centres[:, self.blocks]
        within = np.einsum("jlr,jlr->lr", centred, _eliminated(information, centred.copy()))
        return weights * (1 / totals[self.blocks] + within)

    def _information(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Each block's weight, its mean of each column, and the columns' products about those."""
        columns = self._columns.T
        totals = self._members @ weights
        sums = (self._members * columns[:, None]) @ weights
        centres = sums / totals
        products = (columns[:, None] * columns) @ weights
        return totals, centres, products - np.einsum("jbr,kbr->jkr", sums, centres)


def _eliminated(matrices: Floats, sides: Floats) -> Floats:
    """Solves each region's positive definite system in place. LAPACK is slow at this size."""
    for row in range(len(matrices)):
        ratios = matrices[row + 1 :, row, None] / matrices[row, row]
        matrices[row + 1 :, row:] -= ratios * matrices[row, row:]
        sides[row + 1 :] -= ratios * sides[row]
    for row in reversed(range(len(matrices))):
        sides[row] /= matrices[row, row]
        sides[:row] -= matrices[:row, row, None] * sides[row]
    return sides


def batches(data: NDArray) -> Iterator[slice]:
    """Runs of regions that are few enough to stay in the processor's cache."""
    libraries, regions = data.shape
    size = max(_CELLS_IN_CACHE // libraries, 256)
    return (slice(start, start + size) for start in range(0, regions, size))


def indicators(codes: NDArray[np.integer]) -> Floats:
    """A column for each code that occurs."""
    return (codes[:, None] == np.unique(codes)).astype(float)


def averaging(codes: NDArray[np.integer]) -> Floats:
    """Times data, it gives the mean of the libraries of each code."""
    members = indicators(codes)
    return (members / members.sum(axis=0)).T


def basis(columns: Floats) -> Floats:
    """Orthonormal columns that span the same."""
    vectors, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return vectors[:, sizes > _NEGLIGIBLE * max(1, sizes.max(initial=0))]


def residuals(columns: Floats, values: Floats) -> Floats:
    """What least squares on the columns leaves of the values."""
    vectors = basis(columns)
    return values - vectors @ (vectors.T @ values)


def spans(columns: Floats, others: Floats) -> bool:
    return bool(np.abs(residuals(columns, others)).max(initial=0) < 1e-6)
