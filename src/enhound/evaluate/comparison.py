"""Every measure that the given labels, landmarks and evidence allow, as one tidy table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.evaluate.call_sets import comparison_sizes, ranked
from enhound.evaluate.genome_wide import Landmarks, evidence_metrics, extent, landmark_metrics
from enhound.evaluate.results import Judge, chance, rows
from enhound.genome import intervals

COLUMNS = ["method", "against", "top", "metric", "value", "low", "high"]
ALL = "all"
Rows = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Truth:
    """What to judge by. `elements` are the regions that the `labels` belong to."""

    labels: np.ndarray | None = None
    elements: pd.DataFrame | None = None
    landmarks: Landmarks | None = None
    evidence: Mapping[str, pd.DataFrame] = field(default_factory=dict)


def compare(
    truth: Truth,
    call_sets: Mapping[str, pd.DataFrame],
    scores: Mapping[str, np.ndarray],
    baselines: Mapping[str, np.ndarray],
    tops: Sequence[int] = (),
    judge: Judge = Judge(),
) -> pd.DataFrame:
    """`scores` and `baselines` have a value for each label."""
    results: list[dict[str, Any]] = []
    if truth.labels is not None:
        results += _score_rows(truth.labels, scores, baselines, judge)
    sizes = comparison_sizes([len(calls) for calls in call_sets.values()], tops)
    for method, calls in call_sets.items():
        best = ranked(calls, judge.seed)
        results += _call_rows(best, truth, judge, method=method, top=ALL)
        for size in sizes:
            results += _call_rows(best[:size], truth, judge, method=method, top=str(size))
    return pd.DataFrame(results, columns=COLUMNS)


def _score_rows(
    labels: np.ndarray,
    scores: Mapping[str, np.ndarray],
    baselines: Mapping[str, np.ndarray],
    judge: Judge,
) -> Rows:
    if labels.all() or not labels.any():
        raise InputError(
            f"all {len(labels):,} labels are {int(labels.any())}, and both 1 and 0 are needed. "
            "To judge calls by known enhancers alone, give those as evidence."
        )
    keys = {"against": "labels", "top": ALL}
    for method, values in scores.items():
        yield from rows(judge.predictions(labels, values), method=method, **keys)
    for name, values in baselines.items():
        yield from rows(judge.ranking(labels, values), method=f"baseline {name}", **keys)
    yield from rows(chance(labels), method="baseline chance", **keys)


def _call_rows(calls: pd.DataFrame, truth: Truth, judge: Judge, **keys: str) -> Rows:
    yield from rows(extent(calls), against="genome", **keys)
    if truth.landmarks:
        yield from rows(landmark_metrics(calls, truth.landmarks), against="genome", **keys)
    if truth.labels is not None and truth.elements is not None:
        estimates = judge.calls(truth.labels, intervals.overlaps(truth.elements, calls))
        if calls["strength"].nunique() > 1:
            best = intervals.best_overlap(truth.elements, calls, calls["strength"].to_numpy())
            estimates |= judge.ranking(truth.labels, best)
        yield from rows(estimates, against="labels", **keys)
    for category, sites in truth.evidence.items():
        yield from rows(evidence_metrics(calls, sites), against=category, **keys)
