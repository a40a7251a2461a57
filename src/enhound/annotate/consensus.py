"""A cohort's enhancers as one list."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.annotate.targets import BEST_GENE
from enhound.genome import intervals
from enhound.genome.pieces import strongest
from enhound.genome.places import PLACE, region_ids


def consensus_enhancers(calls: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The best-scoring call at each place, with every sample's score there (0 for no call).

    Its best gene is that call's. Merging would chain neighbouring enhancers together,
    the more so the larger the cohort.
    """
    pooled = pd.concat(
        [sample.reindex(columns=[*PLACE, "score", *BEST_GENE]) for sample in calls.values()]
    )
    chosen = intervals.sort(pooled.iloc[strongest(pooled, pooled["score"])])
    scores = np.array(
        [intervals.best_overlap(chosen, own, own["score"].to_numpy()) for own in calls.values()]
    )
    called = ~np.isnan(scores)
    specific = (called.sum(axis=0) == 1) & (len(calls) > 1)
    only = np.array(list(calls), dtype=object)[called.argmax(axis=0)]
    summary = chosen[PLACE].assign(
        id=region_ids(chosen),
        score=chosen["score"],
        samples=called.sum(axis=0),
        specific_to=np.where(specific, only, ""),
    )
    columns = [f"score_{sample}" for sample in calls]
    return summary.join(pd.DataFrame(np.nan_to_num(scores).T, columns=columns)).join(
        chosen[BEST_GENE]
    )
