import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from enhound.base.errors import InputError
from enhound.models import growing
from enhound.models.fitting import cross_validate, fit
from enhound.models.folds import grouped_folds, out_of_fold, stratified_folds
from enhound.models.forest import Forest
from enhound.models.recipes import ForestRecipe, LinearRecipe, SvmRecipe
from enhound.models.splits import MAX_DEPTH, NO, SUBTREE, YES
from enhound.models.voting import BLOCK, BLOCKS_PER_TASK

RECIPES = [
    ForestRecipe(trees=60),
    ForestRecipe(trees=60, extra_trees=True, leaf_size=3),
    LinearRecipe(),
    SvmRecipe(),
]


def examples(rows, seed=0):
    """Two informative features on unlike scales, a flag, noise and a constant."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(5, rows))
    labels = values[0] + values[1] + rng.normal(0, 0.4, rows) > 0.5
    values[1] *= 1e4
    values[2] = values[2] > 0
    values[4] = 0.1
    return values.astype(np.float32), labels


def plain_votes(forest, values):
    def walk(split):
        """The subtree's vote on each row, and the split that follows it."""
        feature = forest.features[split]
        goes_left = values[feature] <= forest.edges[feature, forest.levels[split]]
        following, sides = split + 1, []
        for side in divmod(forest.children[split], 3):
            if side == SUBTREE:
                side, following = walk(following)
            sides.append(side)
        return np.where(goes_left, *sides), following

    return sum(walk(root)[0].astype(int) for root in np.cumsum(forest.sizes) - forest.sizes)


def forest_of(trees, rng, features=3):
    children = np.concatenate(trees).astype(np.uint8)
    return Forest(
        np.sort(rng.integers(-99, 99, (features, 255))).astype(np.float32),
        np.array([len(tree) for tree in trees], np.int32),
        rng.integers(0, features, len(children), np.uint8),
        rng.integers(0, 255, len(children), np.uint8),
        children,
        np.ones(features) / features,
    )


def random_tree(rng, depth=5):
    sides = rng.choice([NO, YES, SUBTREE, SUBTREE] if depth else [NO, YES], 2)
    below = [random_tree(rng, depth - 1) for side in sides if side == SUBTREE]
    return np.concatenate([[3 * sides[0] + sides[1]], *below])


@pytest.mark.parametrize("kind", [RandomForestClassifier, ExtraTreesClassifier])
@pytest.mark.parametrize("leaf_size", [1, 4])
def test_votes_equal_scikit_learns(kind, leaf_size):
    values, labels = examples(600)
    edges = np.array([growing.level_edges(feature) for feature in values])
    peer = kind(37, min_samples_leaf=leaf_size, random_state=0)
    peer.fit(growing.quantise(values, edges), labels, np.linspace(1, 3, 600))
    forest = growing.join(edges, [growing.pack(t.tree_) for t in peer.estimators_], np.ones(5))
    # Unseen rows, rows exactly on the edges, and rows beyond the training range.
    queries = np.hstack([examples(2 * BLOCK + 5, seed=1)[0], edges, values * 100])
    levels = growing.quantise(queries, edges)
    expected = sum(tree.predict(levels) for tree in peer.estimators_)
    assert np.array_equal(forest.votes(queries), expected)
    assert np.allclose(forest.score(queries), expected / 37)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 999), st.integers(1, 70), st.sampled_from([0, 1, 63, 65, BLOCK, BLOCK + 1]))
def test_votes_equal_a_plain_walk(seed, trees, rows):
    rng = np.random.default_rng(seed)
    forest = forest_of([random_tree(rng) for _ in range(trees)], rng)
    values = rng.integers(-110, 110, (3, rows)).astype(np.float32)
    assert np.array_equal(forest.votes(values), plain_votes(forest, values))


def test_the_largest_forest_counts_every_vote():
    forest = forest_of([[3 * YES + YES]] * 65_535, np.random.default_rng(0))
    assert forest.score(np.zeros((3, 2))).tolist() == [1, 1]


def test_the_deepest_tree_scores_and_a_deeper_one_is_refused():
    rng = np.random.default_rng(0)

    def comb(depth):
        return [3 * SUBTREE + SUBTREE] * (depth - 1) + [3 * NO + YES] * depth

    forest = forest_of([comb(MAX_DEPTH)] * 9, rng)
    values = rng.integers(-110, 110, (3, 500)).astype(np.float32)
    assert np.array_equal(forest.votes(values), plain_votes(forest, values))
    with pytest.raises(InputError, match="at most 250 levels"):
        forest_of([comb(MAX_DEPTH + 1)], rng)


@given(st.lists(st.lists(st.integers(0, 8), min_size=1, max_size=5), min_size=1, max_size=3))
def test_only_well_formed_trees_are_accepted(trees):
    def is_tree(children):
        open_sides = 1
        for child in children:
            if not open_sides:
                return False
            open_sides += divmod(child, 3).count(SUBTREE) - 1
        return not open_sides

    if all(map(is_tree, trees)):
        assert forest_of(trees, np.random.default_rng(0)).trees == len(trees)
    else:
        with pytest.raises(InputError, match="do not form trees"):
            forest_of(trees, np.random.default_rng(0))


def test_few_distinct_values_each_keep_a_level():
    values = np.repeat(np.arange(256, dtype=np.float32), [5000] + [1] * 255)
    levels = growing.quantise(values[None], growing.level_edges(values)[None])
    assert np.array_equal(levels[:, 0], values)


@pytest.mark.parametrize("recipe", RECIPES)
def test_fitting_learns_and_is_the_same_at_any_thread_count(recipe):
    values, labels = examples(400)
    queries, truth = examples(BLOCK * BLOCKS_PER_TASK + 100, seed=1)
    scores = fit(recipe, values, labels).score(queries)
    assert scores.dtype == np.float32
    assert np.mean((scores > 0.5) == truth) > 0.85
    assert np.array_equal(scores, fit(recipe, values, labels, threads=3).score(queries, threads=3))


@pytest.mark.parametrize("recipe", RECIPES)
def test_weights_pull_the_scores(recipe):
    values, labels = examples(300)
    queries = examples(1000, seed=1)[0]
    weighted = fit(recipe, values, labels, weights=np.where(labels, 1, 0.05))
    assert weighted.score(queries).mean() > fit(recipe, values, labels).score(queries).mean() + 0.03


@pytest.mark.parametrize("recipe", RECIPES[:3])
def test_importances_find_the_informative_features(recipe):
    importances = fit(recipe, *examples(400)).importances
    assert importances.sum() == pytest.approx(1)
    assert importances[:2].min() > 2 * importances[2:].max()


def test_another_seed_grows_another_forest():
    values, labels = examples(200)
    first, second = (fit(ForestRecipe(trees=100), values, labels, seed=seed) for seed in (0, 1))
    assert first.trees == 100
    assert not np.array_equal(first.sizes, second.sizes)
    assert not np.array_equal(first.sizes[: growing.BATCH], first.sizes[growing.BATCH :])


def test_linear_equals_scikit_learn():
    values, labels = examples(400)
    rows = values.T.astype(float)
    peer = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, tol=1e-9)).fit(rows, labels)
    scores = fit(LinearRecipe(c=0.1), values, labels).score(values)
    assert np.allclose(scores, peer.predict_proba(rows)[:, 1], atol=1e-3)


def test_svm_log_odds_are_scikit_learns_margins_calibrated():
    values, labels = examples(400)
    queries, truth = examples(3000, seed=1)
    peer = make_pipeline(StandardScaler(), SVC(C=2, gamma=0.3)).fit(values.T.astype(float), labels)
    scores = fit(SvmRecipe(c=2, gamma=0.3), values, labels).score(queries).astype(float)
    margins = peer.decision_function(queries.T.astype(float))
    assert np.corrcoef(np.log(scores / (1 - scores)), margins)[0, 1] > 1 - 1e-6
    assert scores.mean() == pytest.approx(truth.mean(), abs=0.04)


@pytest.mark.parametrize("recipe", RECIPES)
def test_bad_values_are_refused(recipe):
    values, labels = examples(50)
    classifier = fit(recipe, values, labels)
    assert classifier.score(values[:, :0]).shape == (0,)
    with pytest.raises(InputError, match="takes 5 features"):
        classifier.score(values[:4])
    with pytest.raises(InputError, match="has 0 and 50"):
        fit(recipe, values, labels & False)
    values[1, 7] = np.nan
    with pytest.raises(InputError, match="feature 2 of row 8 is nan"):
        classifier.score(values)


@pytest.mark.parametrize("name", ["features", "levels", "children"])
def test_a_split_out_of_range_is_refused(name):
    forest = fit(ForestRecipe(trees=2), *examples(50))
    with pytest.raises(InputError, match=f"{name} holds a number out of range"):
        replace(forest, **{name: np.full_like(forest.features, 255)})


def test_using_a_model_imports_neither_scikit_learn_nor_numba():
    script = (
        "import sys, enhound.formats.stored.catalogue\n"
        "assert not {'sklearn', 'numba'} & {*sys.modules}"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_stratified_folds_spread_each_class():
    labels = np.arange(103) < 21
    counts = pd.crosstab(stratified_folds(labels, 5), labels)
    assert counts.shape == (5, 2)
    assert (counts.max() - counts.min()).max() == 1


def test_grouped_folds_keep_groups_whole_and_balance_them():
    groups = list("aaaabbbccd")
    assert grouped_folds(groups, 2).tolist() == [0, 0, 0, 0, 1, 1, 1, 1, 1, 0]
    assert grouped_folds(groups).tolist() == [0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    with pytest.raises(InputError, match="two folds"):
        out_of_fold(None, grouped_folds(["a", "a"]))


def test_cross_validation_never_scores_a_row_it_trained_on():
    values, labels = examples(400)
    noise = np.random.default_rng(3).random(400) < 0.5
    folds = stratified_folds(noise, 4)
    recipe = ForestRecipe(trees=15)
    assert np.mean((cross_validate(recipe, values, noise, folds) > 0.5) == noise) < 0.6
    assert np.mean((cross_validate(recipe, values, labels, folds) > 0.5) == labels) > 0.8
