import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from single_metrics import auroc
from sklearn import metrics as peer

from enhound.evaluate import metrics


def labelled(values):
    """Rows of (label, value) with both labels present."""
    rows = st.lists(st.tuples(st.booleans(), values), min_size=2, max_size=60)
    return rows.filter(lambda r: len({label for label, _ in r}) == 2).map(
        lambda r: tuple(map(np.array, zip(*r, strict=True)))
    )


def ranking(labels, scores):
    return metrics.ranking_metrics(metrics.tally_scores(labels, scores))


@settings(max_examples=60)
@given(labelled(st.integers(-9, 9)))
def test_ranking_metrics_equal_scikit_learns(rows):
    precision, recall, _ = peer.precision_recall_curve(*rows)
    precision[-1] = precision[-2]  # our curve starts level
    assert auroc(*rows) == pytest.approx(peer.roc_auc_score(*rows))
    assert metrics.average_precision(*rows) == pytest.approx(peer.average_precision_score(*rows))
    assert ranking(*rows)["aupr"] == pytest.approx(peer.auc(recall, precision))


@settings(max_examples=30)
@given(labelled(st.booleans()))
def test_call_metrics_equal_scikit_learns(rows):
    specificity, recall = peer.recall_score(*rows, average=None)
    assert metrics.call_metrics(metrics.tally_calls(*rows)) == pytest.approx(
        {
            "weighted_f1": peer.f1_score(*rows, average="weighted"),
            "accuracy": peer.accuracy_score(*rows),
            "precision": peer.precision_score(*rows, zero_division=0),
            "recall": recall,
            "specificity": specificity,
            "geometric_mean": np.sqrt(recall * specificity),
            "f1": peer.f1_score(*rows),
        }
    )


def test_hits_in_the_top_share_ties():
    # Three clear hits, then four tied rows with one hit, then five clear rows with two.
    labels = [1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1]
    scores = [9, 8, 7, 6, 6, 6, 6, 5, 4, 3, 2, 1]
    found = ranking(labels, scores)
    assert [found[f"hits_in_top_{top}"] for top in (5, 10, 20)] == [3.5, 5, 6]


def test_a_constant_score_earns_only_chance():
    found = ranking([1, 0, 0, 0], np.ones(4))
    assert (found["auroc"], found["average_precision"], found["aupr"]) == (0.5, 0.25, 0.25)


def test_a_missing_score_ranks_last():
    assert auroc([0, 1, 0], [np.nan, -5, -np.inf]) == 1


@pytest.mark.parametrize("decimals", [0, 6])
def test_intervals_agree_with_scipys_bootstrap(decimals):
    rng = np.random.default_rng(0)
    positives, negatives = (
        rng.normal(1, 1, 60).round(decimals),
        rng.normal(0, 1, 140).round(decimals),
    )
    tally = metrics.tally_scores(np.arange(200) < 60, np.r_[positives, negatives])
    found = metrics.estimate(metrics.ranking_metrics, tally, 6000, seed=0)
    expected = stats.bootstrap(
        (positives, negatives),
        lambda a, b, axis: stats.mannwhitneyu(a, b, axis=axis).statistic / (60 * 140),
        n_resamples=3000,
        method="percentile",
        rng=rng,
    )
    assert found["auroc"][1:] == pytest.approx(tuple(expected.confidence_interval), abs=0.008)
    assert all(low <= value <= high for value, low, high in found.values())
    assert found == metrics.estimate(metrics.ranking_metrics, tally, 6000, seed=0)


def test_resamples_with_empty_ranks_score_as_their_rows_do():
    resample = metrics.ScoreTally(np.array([[0, 2, 0, 0, 1]]), np.array([[0, 1, 0, 3, 0]]))
    expected = ranking([1, 1, 0, 0, 0, 0, 1], [4, 4, 4, 2, 2, 2, 1])
    found = {name: value[0] for name, value in metrics.ranking_metrics(resample).items()}
    assert found == pytest.approx(expected)
