"""A forest of voting trees over features quantised to 256 levels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enhound.models.checks import feature_matrix, require, require_array, require_feature_count
from enhound.models.splits import LEVELS, MAX_DEPTH, MAX_TREES

MAX_SPLITS = 30_000_000


@dataclass(frozen=True, eq=False)
class Forest:
    """Each tree's splits in preorder, one tree after another, at three bytes a split.

    Split i sends a row left if its value of `features[i]` is at most that feature's edge number
    `levels[i]`. `children[i]` is 3 * left + right, where a side is NO, YES or SUBTREE.
    No Forest exists unchecked, so compiled code can index with its arrays.
    """

    edges: NDArray[np.float32]
    sizes: NDArray[np.int32]
    features: NDArray[np.uint8]
    levels: NDArray[np.uint8]
    children: NDArray[np.uint8]
    importances: NDArray[np.float64]

    def __post_init__(self) -> None:
        require_array(self.edges, "edges", np.float32, None, LEVELS - 1)
        require_feature_count(self.feature_count)
        require((self.edges[:, 1:] >= self.edges[:, :-1]).all(), "its edges are not in order")
        require_array(self.importances, "importances", np.float64, self.feature_count)
        require_array(self.sizes, "sizes", np.int32, None)
        require(1 <= self.trees <= MAX_TREES, f"it has {self.trees} trees (limit: {MAX_TREES:,})")
        require(self.sizes.min() > 0, "a tree is empty")
        splits = int(self.sizes.sum(dtype=np.int64))
        require(splits <= MAX_SPLITS, f"it has {splits:,} splits (limit: {MAX_SPLITS:,})")
        for name, limit in (
            ("features", self.feature_count),
            ("levels", LEVELS - 1),
            ("children", 9),
        ):
            require_array(getattr(self, name), name, np.uint8, splits)
            require(getattr(self, name).max() < limit, f"{name} holds a number out of range")
        waiting = self.waiting
        require(
            (waiting[np.cumsum(self.sizes) - self.sizes] == 0).all()
            and 0 <= waiting.min() <= waiting.max() < MAX_DEPTH,
            f"its splits do not form trees of at most {MAX_DEPTH} levels",
        )

    @property
    def feature_count(self) -> int:
        return len(self.edges)

    @property
    def trees(self) -> int:
        return len(self.sizes)

    @property
    def waiting(self) -> NDArray[np.int32]:
        """For each split, how many finished subtrees lie beneath it on the scoring stack.

        Scoring reads a tree backwards: each split pops its subtrees and pushes itself.
        """
        pushed = np.array([1, 1, 0, 1, 1, 0, 0, 0, -1], np.int8)[self.children]
        stack = np.cumsum(pushed[::-1], dtype=np.int32)[::-1]
        return stack - np.repeat(np.arange(self.trees, 0, -1, dtype=np.int32), self.sizes)

    @cached_property
    def _program(self) -> Any:
        from enhound.models.voting import assemble

        return assemble(self.sizes, self.features, self.levels, self.children, self.waiting)

    def votes(self, values: ArrayLike, threads: int = 1) -> NDArray[np.uint16]:
        """How many trees vote yes on each row."""
        from enhound.models.voting import count_votes  # numba is slow to import

        matrix = feature_matrix(values, self.feature_count)
        return count_votes(self._program, self.edges, matrix, threads)

    def score(self, values: ArrayLike, threads: int = 1) -> NDArray[np.float32]:
        """The share of trees that vote yes on each row."""
        return np.divide(self.votes(values, threads), self.trees, dtype=np.float32)
