"""The heat maps of marks around sites."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from enhound.figures.conditions import Conditions
from enhound.figures.heatmap import ABOUT, MOST_ROWS, SATURATED, heatmap
from enhound.figures.labels import counted
from enhound.figures.marks import OF_FOLD, OF_PEAKS
from enhound.figures.picture import Picture
from enhound.genome.places import PLACE
from enhound.report.signal import Lane, bins_around, by_mark_order

REACH, BINS, SITES = 3000, 60, 600
SPECIFIC, SHARED = "Specific to {}", "Not specific"


def usual_sites(sites: pd.DataFrame) -> pd.DataFrame:
    """Evenly chosen ones, as many of each `group` that they are specific to as of the others."""
    specific_to = sites.get("specific_to", pd.Series("", sites.index)).fillna("")
    groups = dict(sorted(sites[PLACE].groupby(specific_to), key=lambda each: not each[0]))
    if not groups:
        return sites[PLACE].assign(group="")
    chosen, most = [], max(SITES // len(groups), 1)
    for name, own in groups.items():
        count = min(most, len(own))
        label = SPECIFIC.format(name) if name else SHARED if len(groups) > 1 else "Enhancers"
        chosen.append(own.iloc[np.arange(count) * len(own) // count].assign(group=label))
    return pd.concat(chosen, ignore_index=True)


def signal_around(
    sample: str, lanes: Sequence[Lane], sites: pd.DataFrame, reach: int = REACH, bins: int = BINS
) -> pd.DataFrame:
    """A row for each lane and site. Sites on the minus `strand` are turned round."""
    if sites.empty:
        return pd.DataFrame()
    pieces, tables = bins_around(sites, reach, bins), []
    is_minus = (sites.reindex(columns=["strand"])["strand"] == "-").to_numpy(bool)
    offsets = [str(first) for first in np.linspace(-reach, reach, bins + 1, dtype=int)[:-1]]
    for lane in lanes:
        values = lane.heights(pieces).astype(np.float32).reshape(-1, bins)
        values[is_minus] = values[is_minus, ::-1]
        about = sites.assign(sample=sample, mark=lane.mark, unit=lane.unit)[ABOUT]
        tables.append(about.reset_index(drop=True).join(pd.DataFrame(values, columns=offsets)))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def heat_picture(
    around: Sequence[pd.DataFrame],
    conditions: Conditions,
    reach: int = REACH,
    *,
    are_usual: bool = True,
) -> Picture:
    """From each sample's `signal_around` the same sites."""
    numbers = pd.concat(around, ignore_index=True)
    panels: dict[Any, Any] = numbers.groupby(["mark", "sample"], sort=False, observed=True).indices
    marks = by_mark_order(mark for mark, _ in panels)
    rows = np.array([own for mark in marks for (name, _), own in panels.items() if name == mark])
    leading = rows[: sum(name == marks[0] for name, _ in panels)]
    means = numbers.iloc[leading.ravel(), len(ABOUT) :].mean(axis="columns").fillna(0).to_numpy()
    groups, names = pd.factorize(numbers["group"].iloc[rows[0]])
    if are_usual:  # a sample's own sites then lie on the diagonal
        owners = (SPECIFIC.format(conditions.get(sample, sample)) for _, sample in panels)
        by_sample = pd.Index([*owners, *names]).unique()
        groups = by_sample.get_indexer(names).argsort().argsort()[groups]
    order = np.lexsort((-means.reshape(leading.shape).mean(axis=0), groups))
    numbers = numbers.iloc[rows[:, order].ravel()].reset_index(drop=True)
    units, bins = set(numbers["unit"]), numbers.shape[1] - len(ABOUT)
    sentences = {
        f"{counted(len(order), 'site')}, in bins of {2 * reach / bins:,.0f} bp.": True,
        "They are evenly chosen from the enhancers.": are_usual and not groups.any(),
        "They are evenly chosen from each group's specific enhancers and from the others.": (
            are_usual and groups.any()
        ),
        f"They have the same order in every panel, by their mean {marks[0]}.": True,
        "Neighbouring rows are averaged.": len(order) > MOST_ROWS,
        "Lines are the mean profiles, and a mark's samples share a scale.": True,
        f"Colours run from 0 to the {SATURATED}th percentile.": units & {"fold", "linear"},
        "Coverage is as given, not scaled between samples.": "linear" in units,
        OF_FOLD: "fold" in units,
        OF_PEAKS: "peaks" in units,
        "Beige is no data.": numbers.iloc[:, len(ABOUT) :].isna().any(axis=None),
    }
    caption = " ".join(sentence for sentence, holds in sentences.items() if holds)
    return Picture("heatmap", "Marks around sites", caption, heatmap(numbers, reach, conditions))
