"""How well scores rank labelled rows, and how well yes-or-no calls sort them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
TOP_RANKS = (5, 10, 20)
BOOTSTRAP_CELLS = 1 << 20


class ScoreTally(NamedTuple):
    """Positives and negatives at each distinct score, best first, along the last axis."""

    positives: Counts
    negatives: Counts


class Estimate(NamedTuple):
    """A value with its 95% interval, where it has one."""

    value: float
    low: float = np.nan
    high: float = np.nan


Metrics = Callable[[ScoreTally], dict[str, Floats]]


def average_precision(labels: ArrayLike, scores: ArrayLike) -> float:
    return float(ranking_metrics(tally_scores(labels, scores))["average_precision"])


def tally_scores(labels: ArrayLike, scores: ArrayLike) -> ScoreTally:
    """Rows with no score (NaN) rank last."""
    values = np.asarray(scores, np.float64)
    distinct, ranks = np.unique(np.where(np.isnan(values), np.inf, -values), return_inverse=True)
    return _tally(labels, ranks, len(distinct))


def tally_calls(labels: ArrayLike, called: ArrayLike) -> ScoreTally:
    """The called rows, then the rest."""
    return _tally(labels, ~np.asarray(called, bool), 2)


def _tally(labels: ArrayLike, ranks: NDArray, length: int) -> ScoreTally:
    positive = np.asarray(labels, bool)
    counts = (np.bincount(ranks[rows], minlength=length) for rows in (positive, ~positive))
    return ScoreTally(*counts)


def ranking_metrics(tally: ScoreTally) -> dict[str, Floats]:
    """Tied rows share their credit, so no metric depends on the order of the rows."""
    positives, negatives = tally
    sizes = positives + negatives
    found, taken = positives.cumsum(axis=-1), sizes.cumsum(axis=-1)
    precision = share(found, taken)
    recall_gain = share(positives, found[..., -1:])
    # The curve starts level, at its first precision: starting at 1 would reward a tie at the top.
    earlier = np.where(taken == sizes, precision, share(found - positives, taken - sizes))
    outranked_by = found - positives / 2
    metrics = {
        "auroc": share((negatives * outranked_by).sum(-1), found[..., -1] * negatives.sum(-1)),
        "average_precision": (recall_gain * precision).sum(-1),
        "aupr": (recall_gain * (precision + earlier)).sum(-1) / 2,
    }
    reached = np.max(np.sum(taken < max(TOP_RANKS), axis=-1)) + 1
    hit_rate = share(positives[..., :reached], sizes[..., :reached])
    for top in TOP_RANKS:
        inside = np.diff(np.minimum(taken[..., :reached], top), prepend=0)
        metrics[f"hits_in_top_{top}"] = (inside * hit_rate).sum(-1)
    return metrics


def call_metrics(tally: ScoreTally) -> dict[str, Floats]:
    true_yes, false_no = np.moveaxis(tally.positives, -1, 0)
    false_yes, true_no = np.moveaxis(tally.negatives, -1, 0)
    positives, negatives, wrong = true_yes + false_no, false_yes + true_no, false_no + false_yes
    recall, specificity = share(true_yes, positives), share(true_no, negatives)
    f1, negative_f1 = (share(2 * right, 2 * right + wrong) for right in (true_yes, true_no))
    return {
        "weighted_f1": share(positives * f1 + negatives * negative_f1, positives + negatives),
        "accuracy": share(true_yes + true_no, positives + negatives),
        "precision": share(true_yes, true_yes + false_yes),
        "recall": recall,
        "specificity": specificity,
        "geometric_mean": np.sqrt(recall * specificity),
        "f1": f1,
    }


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """A ratio of counts; a share of nothing is 0."""
    return np.divide(part, np.maximum(whole, 1))


def estimate(
    metrics: Metrics, tally: ScoreTally, bootstraps: int, seed: int
) -> dict[str, Estimate]:
    """Each metric with its percentile interval, resampling positives and negatives apart."""
    values = metrics(tally)
    if not bootstraps:
        return {name: Estimate(float(value)) for name, value in values.items()}
    generator = np.random.default_rng(seed)
    step = max(1, BOOTSTRAP_CELLS // int(np.sum(tally)))
    draws = [
        metrics(ScoreTally(*(_resample(c, min(step, bootstraps - done), generator) for c in tally)))
        for done in range(0, bootstraps, step)
    ]
    return {
        name: Estimate(
            float(value), *np.percentile(np.concatenate([d[name] for d in draws]), [2.5, 97.5])
        )
        for name, value in values.items()
    }


def _resample(counts: Counts, draws: int, generator: np.random.Generator) -> Counts:
    """Multinomial draws. Where most counts are 0 or 1, drawing the rows themselves is quicker."""
    total = counts.sum()
    if total > 4 * len(counts):
        return generator.multinomial(total, counts / total, draws)
    ranks = generator.choice(np.repeat(np.arange(len(counts)), counts), (draws, total))
    ranks += len(counts) * np.arange(draws)[:, None]
    return np.bincount(ranks.ravel(), minlength=draws * len(counts)).reshape(draws, -1)
