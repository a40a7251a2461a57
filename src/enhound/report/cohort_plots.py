"""The plots that compare samples."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from enhound.report.drawing import (
    BLUE,
    COLOURS,
    ORANGE,
    PALE,
    ROUND,
    legend_above,
    new_axes,
    png,
)

MOST_LABELS = 30


def shortened(name: str) -> str:
    return name if len(name) <= 28 else f"{name[:13]}…{name[-14:]}"


def sample_labels(names: Sequence[str]) -> tuple[list[str], float, float]:
    """Shortened names, their font size, and the inches that they need."""
    labels = list(names)
    if len(set(map(shortened, labels))) < len(set(labels)):  # then they differ in the middle
        first, last = (len(commonprefix([n[::way] for n in labels])) for way in (1, -1))  # noqa: RUF071
        labels = [f"…{name[first : len(name) - last]}…" for name in labels]
    labels = list(map(shortened, labels))
    size = min(9, 330 / len(names))
    return labels, size, 0.25 + size / 110 * max(map(len, labels))


@png
def similarity(shared: pd.DataFrame) -> Axes:
    """A square of percentages, with samples as rows and columns."""
    side = np.clip(0.45 * len(shared), 2, 5.5)
    axes = _heat_map(shared, side, "% shared", cmap="Blues", vmin=0, vmax=100)
    if len(shared) <= 12:
        for (row, column), value in np.ndenumerate(shared.to_numpy()):
            colour = "white" if value > 55 else "black"
            axes.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour)
    return axes


@png
def specificity(total: pd.Series, specific: pd.Series) -> Axes:
    labels, size, margin = sample_labels(list(total.index))
    axes = new_axes(margin + 3.8, np.clip(0.45 * len(total), 2.4, 5.5) + 0.6, margin)
    rows = np.arange(len(total))
    axes.barh(rows, specific, color=ORANGE, label="Specific")
    axes.barh(rows, total - specific, left=specific, color=BLUE, label="Other calls")
    axes.set_yticks(rows, labels, size=size)
    axes.set(ylim=(len(total) - 0.4, -0.6), xlabel="Enhancers")
    axes.xaxis.set(
        major_locator=MaxNLocator(5, steps=ROUND, integer=True), major_formatter="{x:,.0f}"
    )
    axes.tick_params("y", length=0)
    legend_above(axes)
    return axes


@png
def components(points: pd.DataFrame, conditions: pd.Series, explained: np.ndarray) -> Axes:
    """Samples on the first two components, coloured by condition if they share a few."""
    axes = new_axes(4.6, 3.6, left=0.45)
    is_coloured = conditions.duplicated().any() and conditions.nunique() <= len(COLOURS)
    groups = points.groupby(conditions if is_coloured else lambda _: "", sort=False)
    for (name, own), colour in zip(groups, COLOURS if is_coloured else [BLUE], strict=False):
        # matplotlib leaves out a label that starts with an underscore.
        axes.plot(own[0], own[1], "o", color=colour, label=f" {shortened(str(name))}")
    if len(points) <= MOST_LABELS:
        label_apart(axes, points, points.index)
    first, second = (f"Component {n + 1} ({100 * explained[n]:.0f}%)" for n in (0, 1))
    axes.set(xlabel=first, ylabel=second, xticks=[], yticks=[])
    axes.margins(0.08)
    if is_coloured:
        legend_above(axes)
    return axes


def label_apart(axes: Axes, points: pd.DataFrame, named: pd.Index) -> None:
    """Labels face the middle. Replicates lie close, so each label keeps a line to itself."""
    least, extent = points.min(), points.max() - points.min()
    shares = ((points.loc[named] - least) / extent).fillna(0.5)
    for is_right, own in shares.loc[shares[1].sort_values().index].groupby(shares[0] > 0.5):
        lines = min(0.05, 1 / len(own)) * np.arange(len(own))
        heights = np.maximum.accumulate(own[1].to_numpy() - lines)
        heights = np.minimum(heights, 1 - lines[-1]) + lines
        for name, across, up in zip(own.index, own[0], heights, strict=True):
            place = least + extent * [across + 0.1 * (0.5 - bool(is_right)), up]
            axes.annotate(
                shortened(name),
                tuple(points.loc[name]),
                tuple(place),
                ha="right" if is_right else "left",
                va="center",
                size=8,
                arrowprops={"arrowstyle": "-", "color": PALE, "relpos": (is_right, 0.5)},
            )


def _heat_map(table: pd.DataFrame, height: float, scale: str, **colours: Any) -> Axes:
    """A run of rows with one name is labelled once."""
    columns, column_size, bottom = sample_labels(list(table.columns))
    firsts = np.flatnonzero(table.index != table.index.to_series().shift())
    rows, row_size, left = sample_labels(list(table.index[firsts]))
    width = np.clip(0.45 * len(columns), 2, 5.5)
    axes = new_axes(left + width + 1.1, height + bottom + 0.1, left, bottom, 1.1)
    image = axes.imshow(table, aspect="auto", interpolation="nearest", **colours)
    axes.set_xticks(range(len(columns)), columns, rotation=90, size=column_size)
    axes.set_yticks((firsts + np.r_[firsts[1:], len(table)] - 1) / 2, rows, size=row_size)
    axes.hlines(firsts[1:] - 0.5, -0.5, len(columns) - 0.5, "white", linewidth=1)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.figure.colorbar(image, axes.inset_axes((1.04, 0, 0.04, 1)), label=scale)
    return axes


@png
def specific_sites(scores: pd.DataFrame) -> Axes:
    """A row for each site, named by the group that it is specific to."""
    height = np.clip(0.45 * scores.index.nunique(), 2.4, 5.5)
    return _heat_map(scores, height, "Score", cmap="Blues", vmin=0, vmax=1000)


@png
def factors(folds: pd.DataFrame, is_sure: pd.DataFrame) -> Axes:
    height, scale = np.clip(0.25 * len(folds), 1.2, 5.5), "log2 fold enrichment"
    axes = _heat_map(folds, height, scale, cmap="Oranges", vmin=0, vmax=4)
    axes.plot(*np.nonzero(is_sure.to_numpy())[::-1], "o", ms=4, color="black", mec="white")
    return axes


@png
def changes(x: pd.Series, y: pd.Series, direction: pd.Series, labels: tuple[str, str]) -> Axes:
    axes = new_axes(4.6, 3.4)
    size = 4 if len(x) < 3000 else 1.5
    for name, value, colour in ("Other", 0, PALE), ("Gained", 1, ORANGE), ("Lost", -1, BLUE):
        if (own := direction == value).any():
            label = f"{name} ({own.sum():,})"
            axes.plot(x[own], y[own], "o", ms=size, mew=0, color=colour, label=label)
    axes.set(xlabel=labels[0], ylabel=labels[1])
    if direction.any():
        legend_above(axes, markerscale=5 / size)
    return axes
