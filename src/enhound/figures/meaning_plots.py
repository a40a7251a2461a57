"""The plots of pathways, factors and RNA."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.figures.board import Board
from enhound.figures.change_plots import draw_changes
from enhound.figures.drawing import BLUE, GREY, ORANGE, SMALL, plot
from enhound.figures.labels import inches
from enhound.figures.layout import Grid, add_axes, legend_above, new_figure, round_ticks, width_for
from enhound.figures.picture import TWO_COLUMNS

FIFTHS = ("Most lost", "", "Middle", "", "Most gained")
_ROW, _LINE = 0.15, 0.11  # inches
_LETTERS = 64  # of a gene set's line, or of a factor's name


@plot
def pathways(table: pd.DataFrame) -> Axes:
    """Under each `subset`, a bar for each gene set."""
    lines = {name: textwrap.wrap(name, _LETTERS, max_lines=3) for name in table["name"]}
    left = min(inches([line for own in lines.values() for line in own], SMALL) + 0.2, 4.4)
    board, top = Board(width_for(left + 1.9)), 0.05
    room = board.width - left - 0.6
    lengths = -np.log10(table["qvalue"].clip(lower=1e-300))
    ticks = round_ticks(0, lengths.max(), 5)
    for subset, own in table.groupby("subset", sort=False):
        heading = max(min(left, board.width - inches([str(subset)], SMALL) - 0.1), 0.05)
        board.text(heading, top + 0.1, str(subset), board.width - 0.1, weight="bold")
        top += _ROW + 0.04
        for name, fold, length in zip(own["name"], own["fold"], lengths[own.index], strict=True):
            end = left + room * length / ticks[-1]
            for number, line in enumerate(lines[name]):
                y = top + _ROW / 2 + number * _LINE
                board.text(left - 0.06, y, line, left - 0.15, ha="right")
            board.boxes(left, end, top + 0.02, _ROW - 0.04, BLUE)
            board.text(end + 0.04, top + _ROW / 2, f"{fold:.1f}-fold", size=6, color=GREY)
            top += _ROW + _LINE * len(lines[name][1:])
    top, places = top + 0.05, left + room * ticks / ticks[-1]
    marks = [[(x, top), (x, top + 0.035)] for x in places]
    board.lines([[(left, top), (left + room, top)], *marks], "black", 0.6)
    for x, tick in zip(places, ticks, strict=True):
        board.text(x, top + 0.12, f"{tick:g}", ha="center")
    board.text(left + room / 2, top + 0.28, "-log10 false discovery rate", size=8, ha="center")
    return board.finished(top + 0.4)


@plot
def enriched_factors(tests: pd.DataFrame, sure: float) -> Axes:
    """A row of cells for each `name`, and a column for each `subset`."""
    names, subsets = tests["name"].unique(), tests["subset"].unique()
    folds, qvalues = (
        tests.pivot(index="name", columns="subset", values=column).loc[names, subsets]
        for column in ("fold", "qvalue")
    )
    height = float(np.clip(0.15 * len(folds), 1.2, 5.5))
    grid = Grid(np.log2(folds.clip(1, 16)), 5, height, _LETTERS)
    axes = grid.alone("", "log2 fold enrichment", cmap="Oranges", vmin=0, vmax=4)
    dots = np.nonzero(qvalues.to_numpy() <= sure)[::-1]
    axes.plot(*dots, "o", ms=3.5, color="black", mec="white", mew=0.5)
    return axes


@plot
def rna(genes: pd.DataFrame, title: str) -> Axes:
    """Each gene, and the share that go up and down in each `fifth`."""
    figure = new_figure(TWO_COLUMNS, 2.9, title)
    points = add_axes(figure, 0.55, 0.42, 3.1, 2.48)
    points.set(xlabel="Weighted sum of its enhancers' changes", ylabel="RNA, log2 fold change")
    place = ["enhancer_change", "rna_log2_fold_change"]
    following = genes.assign(gene=genes["gene"].where(genes["follows"] == "yes"))
    draw_changes(points, following, place, ("RNA up", "RNA down", "Other"))
    axes = add_axes(figure, 4.35, 0.42, 2.7, 2.48)
    for label, sign, colour in ("RNA up", 1, ORANGE), ("RNA down", -1, BLUE):
        shares = 100 * (genes["direction"] == sign).groupby(genes["fifth"]).mean()
        axes.bar(shares.index + 0.2 * sign, shares, 0.4, color=colour, label=label)
    axes.set_xticks(range(1, len(FIFTHS) + 1), FIFTHS)
    axes.set(xlabel="Genes in fifths, by their enhancers", ylabel="% of genes")
    legend_above(axes)
    return axes
