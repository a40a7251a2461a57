"""Grows a forest with scikit-learn on quantised features, and packs its trees."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from enhound.base.threads import ordered_map
from enhound.models.forest import Forest
from enhound.models.recipes import ForestRecipe
from enhound.models.splits import LEVELS, MAX_DEPTH, NO, SUBTREE, YES

# Trees grow in seeded batches that are packed at once: scikit-learn's take 50 times the memory.
BATCH = 50


def grow_forest(
    recipe: ForestRecipe,
    values: NDArray[np.float32],
    labels: NDArray[np.bool_],
    weights: NDArray[np.float64] | None,
    seed: int,
    threads: int,
) -> Forest:
    from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

    edges = np.array([level_edges(feature) for feature in values])
    levels = quantise(values, edges)
    kind = ExtraTreesClassifier if recipe.extra_trees else RandomForestClassifier

    def grow(first: int) -> tuple[list[NDArray[np.uint8]], NDArray[np.float64]]:
        batch = kind(
            min(BATCH, recipe.trees - first),
            max_depth=MAX_DEPTH,
            min_samples_leaf=recipe.leaf_size,
            max_features="sqrt",
            random_state=np.random.RandomState(np.random.MT19937([seed, first])),
        ).fit(levels, labels, weights)
        trees = [estimator.tree_ for estimator in batch.estimators_]
        gains = np.sum([tree.compute_feature_importances() for tree in trees], axis=0)
        return [pack(tree) for tree in trees], gains

    batches = list(ordered_map(grow, range(0, recipe.trees, BATCH), threads))
    gains = np.sum([gain for _, gain in batches], axis=0)
    return join(edges, [tree for trees, _ in batches for tree in trees], gains / (gains.sum() or 1))


def level_edges(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """The 255 cuts between one feature's levels: equal shares of its distinct values.

    Up to 256 distinct values each keep a level of their own; spare edges repeat the last.
    """
    distinct = np.unique(values).astype(np.float64)
    gaps = (distinct[:-1] + distinct[1:]) / 2 if len(distinct) > 1 else distinct
    if len(gaps) >= LEVELS:
        gaps = gaps[np.arange(1, LEVELS) * len(gaps) // LEVELS]
    return np.pad(gaps, (0, LEVELS - 1 - len(gaps)), mode="edge").astype(np.float32)


def quantise(values: NDArray[np.float32], edges: NDArray[np.float32]) -> NDArray[np.float32]:
    """The number of edges below each value, as rows by features, which scikit-learn takes."""
    return np.array(list(map(np.searchsorted, edges, values)), np.float32).T


def pack(tree: Any) -> NDArray[np.uint8]:
    """A scikit-learn tree's splits as three rows: features, levels and children.

    A subtree whose leaves all vote alike becomes one leaf. The nodes are already in preorder,
    so a subtree is the run from its root to its rightmost leaf.
    """
    left, right = tree.children_left, tree.children_right
    nodes = np.arange(len(left))
    is_leaf = left < 0
    says_yes = tree.value[:, 0, 1] > tree.value[:, 0, 0]
    last = np.where(is_leaf, nodes, right)
    for _ in range(tree.max_depth.bit_length()):
        last = last[last]

    def holds(wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        seen = np.cumsum(wanted)
        return seen[last] > seen - wanted

    side = np.where(
        holds(is_leaf & says_yes), np.where(holds(is_leaf & ~says_yes), SUBTREE, YES), NO
    )
    if side[0] != SUBTREE:
        return np.array([[0], [0], [3 * side[0] + side[0]]], np.uint8)
    kept = side == SUBTREE
    children = 3 * side[left[kept]] + side[right[kept]]
    return np.array([tree.feature[kept], np.floor(tree.threshold[kept]), children], np.uint8)


def join(
    edges: NDArray[np.float32], trees: list[NDArray[np.uint8]], importances: NDArray[np.float64]
) -> Forest:
    features, levels, children = np.concatenate(trees, axis=1)
    sizes = np.array([tree.shape[1] for tree in trees], np.int32)
    return Forest(edges, sizes, features, levels, children, importances)
