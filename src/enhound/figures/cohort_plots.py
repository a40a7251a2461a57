"""The plots that compare samples."""

from collections.abc import Sequence

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from enhound.figures.conditions import Conditions, Span, condition_spans
from enhound.figures.drawing import BLUE, COLOURS, GREY, ORANGE, PALE, SMALL, plot
from enhound.figures.labels import distinct, fitted, name_points, round_up, sample_labels
from enhound.figures.layout import Grid, count_ticks, legend_above, new_axes

MOST_NAMED, OUTERMOST = 30, 10  # of more samples than the first, the second are named
MOST_WRITTEN = 6  # rows of cells with their numbers
WITH = "with_"  # before a sample's name, its column
_SHAPES = "osD^vP<>"  # so that groups differ in grey too


def _by_first(table: pd.DataFrame, prefix: str = "") -> pd.DataFrame:
    """The columns with the `prefix`, without it. The table's first column names the rows."""
    rest = table.set_index(table.columns[0]).filter(regex=f"^{prefix}")
    return rest.rename(columns=lambda name: name.removeprefix(prefix))


def write_cells(axes: Axes, values: pd.DataFrame, form: str, dark_from: float) -> None:
    if len(values) <= MOST_WRITTEN:
        for (row, column), value in np.ndenumerate(values.to_numpy()):
            colour = "white" if value > dark_from else "black"
            text = format(value, form)
            axes.text(column, row, text, ha="center", va="center", size=SMALL, color=colour)


@plot
def similarity(table: pd.DataFrame, conditions: Conditions) -> Axes:
    """A square of percentages, with samples as rows and columns."""
    shared = _by_first(table, WITH)
    side = float(np.clip(0.14 * len(shared), 1.8, 5))
    most = 100.0
    if len(shared) > MOST_WRITTEN:  # colour alone must tell the pairs apart
        shared = shared.mask(np.eye(len(shared), dtype=bool))
        most = round_up(np.nanmax(shared)) or most
    colours = matplotlib.colormaps["Blues"].with_extremes(bad=PALE)  # white would read as 0
    grid, groups = Grid(shared, side, side), condition_spans(list(shared.index), conditions)
    grid.above = 0.16 if groups else 0
    axes = grid.alone("", "Enhancers shared (%)", cmap=colours, vmin=0, vmax=most)
    write_cells(axes, shared, ".0f", 55)
    _name_conditions(axes, groups, grid.width / len(shared))
    return axes


def _name_conditions(axes: Axes, groups: list[Span], cell: float) -> None:
    """Above their columns, with a frame around the pairs within each. A `cell` is in inches."""
    for name, first, end in groups:
        size = end - first
        frame = Rectangle((first - 0.5, first - 0.5), size, size, fill=False, lw=0.7, clip_on=False)
        axes.add_artist(frame)
        top, gap = -0.5 - 0.04 / cell, 0.02 / cell
        ends = first - 0.5 + gap, end - 0.5 - gap
        axes.add_artist(Line2D(ends, (top, top), color="black", lw=0.7, clip_on=False))
        text, points = fitted(name, size * cell, SMALL)
        axes.text(sum(ends) / 2, top - gap, text, size=points, ha="center", va="bottom")


def stacked_bars(table: pd.DataFrame, colours: tuple[str, ...], label: str) -> Axes:
    """A bar for each row, of a part for each column."""
    parts = _by_first(table)
    height = float(np.clip(0.2 * len(parts), 1.2, 5.5))
    names, rows = sample_labels(list(parts.index), height), np.arange(len(parts))
    axes, before = new_axes("", height + 0.65, left=names.margin), np.zeros(len(parts))
    for (name, widths), colour in zip(parts.items(), colours, strict=True):
        if widths.any():
            axes.barh(rows, widths, left=before, color=colour, label=str(name).capitalize())
        before += widths.to_numpy()
    names.put(axes.yaxis, rows)
    axes.set(ylim=(len(parts) - 0.4, -0.6), xlabel=label)
    count_ticks(axes.xaxis)
    axes.tick_params("y", length=0)
    legend_above(axes)
    return axes


@plot
def specificity(counts: pd.DataFrame) -> Axes:
    return stacked_bars(counts, (ORANGE, BLUE), "Consensus sites called")


@plot
def states(percents: pd.DataFrame) -> Axes:
    return stacked_bars(percents, (ORANGE, BLUE, GREY, PALE), "% of consensus sites")


def scatter_components(
    axes: Axes, table: pd.DataFrame, is_ringed: pd.Series, all_groups: Sequence[str] = ()
) -> None:
    """Named by the first column, and coloured by `group` if there are a few.

    A group's place among the run's `all_groups` gives it the same colour in each figure.
    """
    groups, points = table["group"], table[["pc1", "pc2"]]
    if is_coloured := groups.duplicated().any() and groups.nunique() <= len(COLOURS):
        names = list(groups.unique())
        order = list(dict.fromkeys([*all_groups, *names]))
        order = order if len(order) <= len(COLOURS) else names
        for name, text in zip(names, distinct(names), strict=True):
            colour, shape = COLOURS[order.index(name)], _SHAPES[order.index(name)]
            # matplotlib leaves out a label that starts with an underscore.
            axes.plot(*points[groups == name].to_numpy().T, shape, color=colour, label=f" {text}")
    else:
        axes.plot(*points.to_numpy().T, "o", color=BLUE)
    axes.plot(*points[is_ringed].to_numpy().T, "o", ms=10, mfc="none", mec="black", mew=0.7)
    first, second = (f"Component {n} ({table[f'pc{n}_share'].iloc[0]:.0%})" for n in (1, 2))
    axes.set(xlabel=first, ylabel=second, xticks=[], yticks=[])
    if is_coloured:
        legend_above(axes)
    _same_scale(axes, points.to_numpy())
    others = table[~is_ringed]
    if len(table) > MOST_NAMED:
        others = others.loc[(others["pc1"] ** 2 + others["pc2"] ** 2).nlargest(OUTERMOST).index]
    named = pd.concat([table[is_ringed], others])
    name_points(axes, named[["pc1", "pc2"]], distinct(list(named.iloc[:, 0])), points)


def components_note(count: int) -> str:
    named = f" The {OUTERMOST} outermost are named." if count > MOST_NAMED else ""
    return f"Both axes have one scale, and give their share of the variance.{named}"


def _same_scale(axes: Axes, points: np.ndarray) -> None:
    """Stretched to fill the frame, a slight component would part replicates as far as groups."""
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.asarray(axes.bbox.size)
    reach = 0.62 * size * ((np.ptp(points, axis=0) / size).max() or 1)
    xlim, ylim = np.c_[middle - reach, middle + reach]
    axes.set(xlim=xlim, ylim=ylim)


@plot
def components(table: pd.DataFrame) -> Axes:
    axes = new_axes("", 2.8, left=0.3, bottom=0.27)
    scatter_components(axes, table, pd.Series(False, table.index))
    return axes
