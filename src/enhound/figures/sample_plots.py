"""The plots of one sample."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from enhound.base.marks import ACTIVITY_MARK, mark_name
from enhound.figures.drawing import BLUE, GREY, ORANGE, SMALL, plot
from enhound.figures.labels import is_symbol, shortened
from enhound.figures.layout import ROUND, count_ticks, legend_above, new_axes
from enhound.figures.marks import mark_colour

NAMED, DOTTED = 8, 25  # of the super-enhancers
_STEP = 7  # percent between their names
_LOWEST = 35  # of those, to stay clear of the bend


def bases(count: float) -> str:
    return EngFormatter(unit="b")(count).replace(" b", " bp")


def _bins(counts: np.ndarray, edges: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"from": edges[:-1], "to": edges[1:], "enhancers": counts})


def score_bins(scores: pd.Series) -> pd.DataFrame:
    return _bins(*np.histogram(scores, np.arange(min(scores.min() // 100 * 100, 500), 1001, 20)))


def length_bins(lengths: pd.Series) -> pd.DataFrame:
    logs = np.log10(lengths.clip(lower=10))
    low = np.floor(logs.min())
    counts, edges = np.histogram(logs, np.linspace(low, max(np.ceil(logs.max()), low + 1), 31))
    return _bins(counts, 10**edges)


def _histogram(bins: pd.DataFrame, edges: np.ndarray, sample: str, label: str) -> Axes:
    axes = new_axes(sample, left=0.62)
    axes.stairs(bins["enhancers"], edges, fill=True, color=BLUE)
    axes.set(xlabel=label, ylabel="Enhancers")
    count_ticks(axes.yaxis)
    return axes


@plot
def score_histogram(bins: pd.DataFrame, sample: str) -> Axes:
    return _histogram(bins, np.r_[bins["from"], bins["to"].max()], sample, "Enhancer score")


@plot
def length_histogram(bins: pd.DataFrame, sample: str, label: str) -> Axes:
    edges = np.log10(np.r_[bins["from"], bins["to"].max()])
    axes = _histogram(bins, edges, sample, label)
    ticks = np.arange(round(edges[0]), round(edges[-1]) + 1, dtype=float)
    if len(ticks) < 4:
        ticks = np.sort(np.r_[ticks, ticks[:-1] + np.log10(3)])
    ticks = ticks[:: 1 + len(ticks) // 6]
    axes.set_xticks(ticks, [bases(round(10**tick)) for tick in ticks])
    return axes


@plot
def shares(counts: pd.DataFrame, sample: str, label: str) -> Axes:
    """A labelled bar for each `kind`, with its `enhancers` and their `percent`."""
    axes = new_axes(sample, left=1.05)
    bars = axes.barh(counts["kind"], counts["percent"], color=BLUE, height=0.65)
    axes.bar_label(bars, [f"{count:,}" for count in counts["enhancers"]], padding=3, size=SMALL)
    axes.set(xlim=(0, 120), xticks=[0, 50, 100], xlabel="% of enhancers", ylabel=label)
    axes.set_ylim(max(len(counts), 3) - 0.4, -0.6)
    axes.tick_params("y", length=0)
    return axes


@plot
def profiles(means: pd.DataFrame, sample: str, label: str, is_share: bool) -> Axes:
    """The `distance` in bp, and a column for each mark."""
    axes = new_axes(sample)
    for mark in means.columns[1:]:
        colour, dashes = mark_colour(mark), "-" if len(axes.lines) < 7 else "--"
        kilobases = means["distance"] / 1000
        axes.plot(
            kilobases, means[mark], dashes, color=colour, label=f" {shortened(mark_name(mark))}"
        )
    if is_share:
        axes.set_ylim(0, 1.02)
    legend_above(axes)
    axes.set(xlabel="Distance from the enhancer's centre (kb)", ylabel=label)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND))
    return axes


@plot
def ranked_signal(ranked: pd.DataFrame, sample: str) -> Axes:
    """Stitched enhancers by `rank`, with their `percent` of the highest signal and their `gene`."""
    axes, supers = new_axes(sample), ranked[ranked["is_super"] == 1]
    axes.plot(ranked["rank"], ranked["percent"], color=GREY, linewidth=0.8)
    label = f"Super-enhancers ({len(supers):,})"
    axes.plot(supers["rank"], supers["percent"], color=ORANGE, label=label)
    axes.plot(supers["rank"][:DOTTED], supers["percent"][:DOTTED], "o", ms=2.5, mew=0, color=ORANGE)
    axes.invert_xaxis()
    axes.set(xlabel="Stitched enhancers, by rank", ylabel=f"{ACTIVITY_MARK} (% of highest)")
    count_ticks(axes.xaxis)
    legend_above(axes)
    has_symbol = supers["gene"].map(is_symbol).astype(bool)
    named = supers[has_symbol if has_symbol.any() else supers["gene"] != ""]
    named = named.drop_duplicates("gene")[:NAMED].reset_index()
    heights = np.minimum.accumulate(named["percent"].to_numpy() + _STEP * named.index)
    for (gene, rank, percent), y in zip(
        named[["gene", "rank", "percent"]].to_numpy(),
        np.maximum(heights, _LOWEST + _STEP * (len(named) - 1)) - _STEP * named.index,
        strict=True,
    ):
        x = rank + 0.1 * len(ranked)
        axes.plot([rank, x], [percent, y], color=GREY, linewidth=0.3, scalex=False, scaley=False)
        axes.text(x, y, f"{shortened(gene)} ", size=6, ha="right", va="center", style="italic")
    return axes
