"""Metrics as the rows of a tidy table."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Annotated, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from enhound.base.options import Option, Seed, Settings
from enhound.evaluate import metrics
from enhound.evaluate.metrics import Estimate, estimate

Estimates = dict[str, Estimate]
HEADLINES = (
    "weighted_f1",
    "auroc",
    "average_precision",
    "misclassification_rate",
    "validation_rate",
    "f_by_count",
)


class Judge(Settings):
    """How scores and calls are held against labels."""

    cutoff: Annotated[
        float, Option("A score of 0 to 1 above this is a call.", minimum=0, maximum=1)
    ] = 0.5
    bootstraps: Annotated[
        int, Option("Resamples for the 95% intervals; 0 for none.", minimum=0, maximum=100_000)
    ] = 1000
    seed: Seed = 0

    def ranking(self, labels: ArrayLike, scores: ArrayLike) -> Estimates:
        tally = metrics.tally_scores(labels, scores)
        return estimate(metrics.ranking_metrics, tally, self.bootstraps, self.seed)

    def calls(self, labels: ArrayLike, called: ArrayLike) -> Estimates:
        tally = metrics.tally_calls(labels, called)
        return estimate(metrics.call_metrics, tally, self.bootstraps, self.seed)

    def predictions(self, labels: ArrayLike, scores: ArrayLike) -> Estimates:
        """Scores are ranked; those from 0 to 1 are also taken as calls at the cutoff."""
        values = np.asarray(scores, float)
        estimates = self.ranking(labels, values)
        if not ((values < 0) | (values > 1)).any():
            estimates = self.calls(labels, values > self.cutoff) | estimates
        return estimates


def rows(results: Mapping[str, Estimate | float], **keys: Any) -> Iterator[dict[str, Any]]:
    for metric, result in results.items():
        interval = result if isinstance(result, Estimate) else Estimate(result)
        yield keys | {"metric": metric, **interval._asdict()}


def chance(labels: ArrayLike) -> dict[str, float]:
    """The classes' sizes, and what ranking at random earns."""
    tally = metrics.tally_scores(labels, np.zeros(np.size(labels)))
    sizes = {"positives": tally.positives.sum(), "negatives": tally.negatives.sum()}
    return {name: float(value) for name, value in (sizes | metrics.ranking_metrics(tally)).items()}


def records(table: pd.DataFrame) -> list[dict[Hashable, Any]]:
    """The rows as JSON can hold them."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def summary(table: pd.DataFrame, keys: list[str]) -> str:
    """The main metrics side by side, for the log."""
    main = table[table["metric"].isin(HEADLINES)]
    wide = main.pivot_table("value", keys, "metric", sort=False).rename_axis(columns=None)
    text = wide.to_string(float_format="{:.3f}".format, na_rep="")
    return "\n".join(map(str.rstrip, text.splitlines()))
