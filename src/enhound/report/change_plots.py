"""The plots of a test's libraries and patterns."""

import pandas as pd
from matplotlib.axes import Axes

from enhound.report.cohort_plots import MOST_LABELS, label_apart, sample_labels, shortened
from enhound.report.drawing import BLUE, COLOURS, PALE, legend_above, new_axes, png


@png
def libraries(table: pd.DataFrame, is_doubted: pd.Series) -> Axes:
    """Rows are indexed by library. Those in doubt are ringed, and always named."""
    axes = new_axes(4.6, 3.6, left=0.45)
    is_coloured = table["group"].nunique() <= len(COLOURS)
    groups = table.groupby("group" if is_coloured else lambda _: "", sort=False)
    for (name, own), colour in zip(groups, COLOURS if is_coloured else [BLUE], strict=False):
        axes.plot(own["pc1"], own["pc2"], "o", color=colour, label=f" {shortened(str(name))}")
    points = table[["pc1", "pc2"]].set_axis([0, 1], axis="columns")
    axes.plot(*points[is_doubted].to_numpy().T, "o", ms=13, mfc="none", mec="black")
    label_apart(
        axes, points, points.index if len(points) <= MOST_LABELS else points.index[is_doubted]
    )
    first, second = (f"Component {n} ({table[f'pc{n}_share'].iloc[0]:.0%})" for n in (1, 2))
    axes.set(xlabel=first, ylabel=second, xticks=[], yticks=[])
    axes.margins(0.08)
    if is_coloured:
        legend_above(axes)
    return axes


@png
def pattern(groups: pd.DataFrame, reach: float, unit: str) -> Axes:
    """One pattern's rows of the table of patterns. All of a test's share their `reach`."""
    labels, size, margin = sample_labels(list(groups["group"]))
    axes, places = new_axes(3.6, 1.9 + margin, bottom=margin), range(len(groups))
    axes.axhline(0, color=PALE, linewidth=1)
    axes.fill_between(
        places, groups["lower_quartile"], groups["upper_quartile"], color=BLUE, alpha=0.2, lw=0
    )
    axes.plot(places, groups["median"], "o-", color=BLUE)
    axes.set_xticks(places, labels, rotation=90, size=size)
    axes.set(ylabel=unit, ylim=(-reach, reach))
    return axes
