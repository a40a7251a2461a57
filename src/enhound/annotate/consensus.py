"""A cohort's enhancers as one list."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.annotate.settings import CombineSettings
from enhound.genome import intervals
from enhound.genome.pieces import strongest
from enhound.genome.places import PLACE

SHARPNESS = {"open_chromatin": 2, "dmr": 1}  # by what a call is `centred_on`


def consensus_sites(
    calls: Mapping[str, pd.DataFrame], site_width: int = CombineSettings().site_width
) -> pd.DataFrame:
    """The best placed call at each place: the most sharply centred, narrow, then the best scored.

    A wide call often scores best only because it reaches more. Merging would chain neighbouring
    enhancers together, the more so the larger the cohort.
    """
    pooled = pd.concat(calls.values(), ignore_index=True)
    centred_on = pooled.get("centred_on", pd.Series("", pooled.index))
    sharpness = centred_on.map(SHARPNESS).fillna(0)
    is_narrow = pooled["end"] - pooled["start"] <= site_width
    merit = 2 * sharpness + is_narrow + pooled["score"].rank(pct=True) / 2
    return intervals.sort(pooled.iloc[strongest(pooled, merit)])


def at_given_sites(given: pd.DataFrame, consensus: pd.DataFrame) -> pd.DataFrame:
    """Each with the columns of the best consensus site on it. One without any scores 0."""
    sites = intervals.sort(given[PLACE].drop_duplicates()).reset_index(drop=True)
    site, row = intervals.overlap_pairs(sites, consensus)
    found = consensus.drop(columns=PLACE).iloc[row].set_axis(site).sort_values("score")
    return sites.join(found[~found.index.duplicated(keep="last")]).fillna({"score": 0})


def called_in(sites: pd.DataFrame, calls: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Whether each sample, a column, has a call on each site."""
    return pd.DataFrame({name: intervals.overlaps(sites, own) for name, own in calls.items()})


def calls_at(sites: pd.DataFrame, calls: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each site's `id` and each call that overlaps it, by the `enhancer`'s own id."""
    found = []
    for name, own in calls.items():
        site, call = intervals.overlap_pairs(sites, own)
        ids = {"id": sites["id"].to_numpy()[site], "enhancer": own["id"].to_numpy()[call]}
        found.append(pd.DataFrame(ids, site).assign(sample=name))
    return pd.concat(found).sort_index(kind="stable")


def best_call(sites: pd.DataFrame, calls: pd.DataFrame) -> np.ndarray:
    """The best score of a sample's calls on each site, or 0."""
    return intervals.best_overlap(sites, calls, calls["score"].to_numpy(), 0)
