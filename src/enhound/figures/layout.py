"""Where things go in a figure, in inches. Fixed margins spare matplotlib a second drawing."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from enhound.figures.drawing import SMALL, TEXT
from enhound.figures.labels import LONGEST, fitted, inches, sample_labels
from enhound.figures.picture import COLUMN, TWO_COLUMNS

PAGE = 240 / 25.4  # the height that a journal allows
HEADING = 0.22
ROUND = (1, 2, 5, 10)  # steps between ticks
UPRIGHT: dict[str, Any] = {"rotation": 90, "rotation_mode": "anchor", "va": "center"}
_MOST_SHAPES = 100  # beyond it, points or cells become one image


def new_figure(width: float, height: float, heading: str = "") -> Figure:
    """The heading names the sample or the comparison, and adds to the height."""
    height += HEADING if heading else 0.08
    figure = Figure((width, height))
    if heading:
        text, size = fitted(heading, width - 0.1, TEXT)
        figure.text(0.05 / width, 1 - 0.14 / height, text, size=size)
    return figure


def add_axes(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    across, up = figure.get_size_inches()
    return figure.add_axes((left / across, bottom / up, width / across, height / up))


def new_axes(
    heading: str = "",
    height: float = 2.1,
    *,
    width: float = COLUMN,
    left: float = 0.55,
    bottom: float = 0.42,
    right: float = 0.2,
) -> Axes:
    figure = new_figure(width, height, heading)
    return add_axes(figure, left, bottom, width - left - right, height - bottom)


def width_for(needed: float) -> float:
    return COLUMN if needed <= COLUMN else TWO_COLUMNS


def legend_above(axes: Axes, **style: Any) -> None:
    labels, dpi = axes.get_legend_handles_labels()[1], axes.figure.dpi
    columns = max(int(axes.bbox.width / dpi / (inches(labels, SMALL) + 0.15)), 1)
    needed = 0.05 + 0.125 * -(-len(labels) // columns)
    axes.set_position(axes.get_position().shrunk(1, 1 - needed * dpi / axes.bbox.height))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, **style)


def round_ticks(low: float, high: float, most: int, *, whole: bool = False) -> np.ndarray:
    """They reach at least as far as the two ends."""
    return np.asarray(MaxNLocator(most, steps=ROUND, integer=whole).tick_values(low, high))


def count_ticks(axis: Axis) -> None:
    axis.set(major_locator=MaxNLocator(4, steps=ROUND, integer=True), major_formatter="{x:,.0f}")


def cloud(axes: Axes, x: pd.Series, y: pd.Series, size: float, **style: Any) -> None:
    """Many points would make a file large and slow to edit."""
    is_dense = len(x) > _MOST_SHAPES
    axes.plot(x, y, "o", ms=size, mew=0, rasterized=is_dense, aa=not is_dense, **style)


class Grid:
    """A table as coloured cells, with its scale."""

    SCALE = 0.7  # the room at its right

    def __init__(self, table: pd.DataFrame, room: float, height: float, longest: int = LONGEST):
        """`room` is the most width that the cells may have, and `longest` is of a row's name."""
        self.table, self.height = table, height
        self.width = min(float(np.clip(0.45 * table.shape[1], 1.3, 5)), room)
        self._rows = sample_labels(list(table.index), height, longest)
        self._columns = sample_labels(list(table.columns), self.width)
        self.left, self.bottom = self._rows.margin, self._columns.margin
        self.above = 0.0  # room to leave over the cells, if it is drawn alone

    def alone(self, heading: str, scale: str, **colours: Any) -> Axes:
        least = max(1.3, 0.14 * self.table.shape[1])
        width = width_for(self.left + least + self.SCALE)
        self.width = min(self.width, width - self.left - self.SCALE)
        figure = new_figure(width, self.above + self.height + self.bottom, heading)
        return self.draw(figure, 0, scale, **colours)

    def draw(self, figure: Figure, left: float, scale: str, **colours: Any) -> Axes:
        left += self.left
        axes = add_axes(figure, left, self.bottom, self.width, self.height)
        rows, columns = self.table.shape
        if self.table.size > _MOST_SHAPES:
            cells: Any = axes.imshow(self.table, aspect="auto", interpolation="nearest", **colours)
        else:
            edges = (np.arange(count + 1) - 0.5 for count in (columns, rows))
            cells = axes.pcolormesh(*edges, self.table, **colours)
            axes.invert_yaxis()
        self._rows.put(axes.yaxis, np.arange(rows))
        self._columns.put(axes.xaxis, np.arange(columns), ha="right", **UPRIGHT)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        self._scale(figure, left + self.width + 0.08, scale, cells)
        return axes

    def _scale(self, figure: Figure, left: float, label: str, cells: Any) -> None:
        height = min(self.height, 1.4)
        axes = add_axes(figure, left, self.bottom + self.height - height, 0.09, height)
        extent = (0, 1, cells.norm.vmin, cells.norm.vmax)
        ramp = np.linspace(1, 0, 64)[:, None]
        axes.imshow(ramp, cells.cmap, aspect="auto", extent=extent, interpolation="none")
        axes.yaxis.set(ticks_position="right", label_position="right")
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=ROUND))
        axes.set_xticks([])
        axes.set_ylabel(label, size=SMALL)
        axes.spines[:].set_visible(False)
