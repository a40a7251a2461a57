"""The plots of a test between groups."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.figures.cohort_plots import scatter_components, write_cells
from enhound.figures.drawing import BLUE, GREY, ORANGE, PALE, SMALL, plot
from enhound.figures.labels import counted, name_points, sample_labels
from enhound.figures.layout import (
    UPRIGHT,
    Grid,
    add_axes,
    cloud,
    legend_above,
    new_axes,
    new_figure,
)
from enhound.figures.picture import COLUMN, TWO_COLUMNS

NAMED = 6  # genes on each side
FDR = "minus_log10_fdr"
WITH = "r_with_"  # before a library's name, its column of correlations


def draw_changes(
    axes: Axes,
    table: pd.DataFrame,
    place: list[str],
    names: tuple[str, str, str],
    always_keyed: bool = False,
) -> None:
    """Points by their `direction`, which is called by `names`: up, down and none.

    Rows come surest first, and the first with a `gene` on each side are named.
    """
    size, direction = 3 if len(table) < 3000 else 1.4, table["direction"]
    for name, value, colour in zip(names, (1, -1, 0), (ORANGE, BLUE, PALE), strict=True):
        if len(own := table[direction == value]):
            label = f"{name} ({len(own):,})"
            cloud(
                axes,
                own[place[0]],
                own[place[1]],
                size,
                color=colour,
                label=label,
                zorder=1 + abs(value),
            )
    if direction.any() or always_keyed:
        legend_above(axes, markerscale=4.5 / size)
    if direction.any():
        with_gene = table[(direction != 0) & table["gene"].fillna("").ne("")]
        named = with_gene.drop_duplicates(["direction", "gene"]).groupby("direction").head(NAMED)
        name_points(axes, named[place], list(named["gene"]), table[place], "italic")


@plot
def changes(
    table: pd.DataFrame,
    title: str,
    labels: dict[str, str],
    sides: tuple[str, str],
    most_fdr: float | None,
) -> Axes:
    """`labels` has the columns that are x and y. `most_fdr` is None if nothing was tested."""
    axes = new_axes(title, 2.9)
    axes.set(**dict(zip(("xlabel", "ylabel"), labels.values(), strict=True)))
    axes.margins(0.1, 0.14)
    rest = "Other"
    if most_fdr is not None:
        rate = f"{100 * most_fdr:g}%"
        rest = f"FDR over {rate}"
        if FDR in labels and most_fdr > 0:
            axes.axhline(-np.log10(most_fdr), color=GREY, lw=0.5, ls="--", label=f"FDR {rate}")
    draw_changes(axes, table, list(labels), (*sides, rest), most_fdr is not None)
    return axes


@plot
def libraries(table: pd.DataFrame, title: str, all_groups: Sequence[str]) -> Axes:
    """Components, from three libraries on, and correlations if the table has them."""
    is_doubted = table["verdict"] != "pass"
    between = table.filter(regex=f"^{WITH}")
    if between.empty:
        axes = new_axes(title, 2.8, left=0.3, bottom=0.27)
        scatter_components(axes, table, is_doubted, all_groups)
        return axes
    names = pd.Index(table["library"])
    between = between.set_axis(names).set_axis(names, axis="columns")
    least = min(np.floor(10 * np.nanmin(between)) / 10, 0.9)
    scale, colours = "Correlation of log counts", {"cmap": "Blues", "vmin": least, "vmax": 1}
    side = float(np.clip(0.12 * len(table), 1.8, 3.5))
    grid = Grid(between, side, side)
    if len(table) > 2:
        figure = new_figure(TWO_COLUMNS, side + grid.bottom, title)
        left = min(TWO_COLUMNS - grid.left - grid.width - grid.SCALE, COLUMN + 0.2)
        height = min(side + grid.bottom - 0.27, 2.8)
        beside = add_axes(figure, 0.3, side + grid.bottom - height, left - 0.5, height)
        scatter_components(beside, table, is_doubted, all_groups)
        axes = grid.draw(figure, left, scale, **colours)
    else:
        axes = grid.alone(title, scale, **colours)
    write_cells(axes, between, "z.2f", least + 0.55 * (1 - least))
    return axes


@plot
def patterns(table: pd.DataFrame, title: str, unit: str) -> Axes:
    """A panel for each pattern, all on one scale."""
    count, groups = table["pattern"].nunique(), list(table["group"].unique())
    across = min(count, 4 if len(groups) <= 12 else 2)
    width = COLUMN if across * max(len(groups), 12) <= 24 else TWO_COLUMNS
    pitch = (width - 0.55) / across
    names = sample_labels(groups, pitch - 0.15)
    rows, row = -(-count // across), 1.45 + names.margin
    figure = new_figure(width, rows * row, title)
    reach = 1.1 * table[["lower_quartile", "upper_quartile"]].abs().to_numpy().max()
    for number, (pattern, own) in enumerate(table.groupby("pattern")):
        down, column = divmod(number, across)
        bottom = (rows - 1 - down) * row + names.margin
        axes = add_axes(figure, 0.55 + column * pitch, bottom, pitch - 0.15, 1.25)
        places = np.arange(len(own))
        axes.axhline(0, color=PALE, linewidth=0.6)
        quartiles = own["lower_quartile"], own["upper_quartile"]
        axes.fill_between(places, *quartiles, color=BLUE, alpha=0.2, lw=0)
        axes.plot(places, own["median"], "o-", ms=3, color=BLUE)
        names.put(axes.xaxis, places, ha="right", **UPRIGHT)
        sites = counted(own["sites"].iloc[0], "site")
        axes.set_title(f"Pattern {pattern}: {sites}", size=SMALL, pad=3)
        axes.set(ylim=(-reach, reach), ylabel="" if column else unit)
        axes.tick_params(labelleft=not column)
    return axes
