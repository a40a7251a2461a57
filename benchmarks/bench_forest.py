"""Forest scoring against scikit-learn, on the same 2,000 trees."""

import numpy as np
import pandas as pd
from harness import REAL_DATA, Comparison, available, measure_call
from sklearn.ensemble import RandomForestClassifier

from enhound.models import growing

TREES, ROWS = 2000, 200_000
TRAINING = REAL_DATA / "mouse" / "training" / "regions.tsv"


def run(bench):
    if not available(TRAINING):
        return
    table = pd.read_csv(TRAINING, sep="\t", index_col="id")
    values = table.drop(columns="label").to_numpy(np.float32).T
    edges = np.array([growing.level_edges(feature) for feature in values])
    peer = RandomForestClassifier(TREES, random_state=bench.seed)
    peer.fit(growing.quantise(values, edges), table["label"])
    trees = [growing.pack(estimator.tree_) for estimator in peer.estimators_]
    forest = growing.join(edges, trees, peer.feature_importances_)

    # Windows like a genome's: random regions, each drifting into the next as neighbours do.
    rng = np.random.default_rng(bench.seed)
    anchors = values[:, rng.choice(np.flatnonzero(table.index.str.startswith("bg_")), ROWS // 20)]
    places = np.linspace(0, anchors.shape[1] - 1, ROWS)
    windows = np.array([np.interp(places, np.arange(len(row)), row) for row in anchors], np.float32)

    growing.join(edges, trees[:1], peer.feature_importances_).votes(windows[:, :1])  # compiles
    votes, ours = measure_call(forest.votes, windows)
    levels = np.ascontiguousarray(growing.quantise(windows, edges))
    shares, theirs = measure_call(peer.predict_proba, levels)
    # Full-grown trees have pure leaves, so scikit-learn's mean probability is the share of votes.
    assert np.array_equal(votes, np.round(shares[:, 1] * TREES))
    work = f"Forest scoring, {TREES:,} trees, {ROWS:,} windows"
    yield Comparison(work, ours, "scikit-learn", theirs, "the same votes on every window")
