"""The plots of one sample."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from enhound.base.marks import ACTIVE, Role, marks_with
from enhound.report.drawing import (
    BLUE,
    COLOURS,
    ORANGE,
    ROUND,
    SLATE,
    legend_above,
    new_axes,
    png,
)
from enhound.report.signal import Lane

_HISTONES = marks_with(ACTIVE & ~Role.OPEN | Role.POLYCOMB)
MARK_COLOURS = dict(zip(_HISTONES, COLOURS, strict=False))


def _count_axis(axes: Axes) -> None:
    axes.set_ylabel("Enhancers")
    axes.yaxis.set(
        major_locator=MaxNLocator(5, steps=ROUND, integer=True),
        major_formatter=EngFormatter(sep=""),
    )


def _bases(count: float) -> str:
    return EngFormatter(unit="b")(count).replace(" b", " bp")


@png
def score_histogram(scores: pd.Series) -> Axes:
    axes = new_axes()
    edges = np.arange(min(scores.min() // 100 * 100, 500), 1001, 20)
    axes.stairs(*np.histogram(scores, edges), fill=True, color=BLUE)
    axes.set_xlabel("Score")
    _count_axis(axes)
    return axes


@png
def length_histogram(lengths: pd.Series, label: str) -> Axes:
    axes = new_axes()
    logs = np.log10(lengths.clip(lower=10))
    low = np.floor(logs.min())
    high = max(np.ceil(logs.max()), low + 1)
    axes.stairs(*np.histogram(logs, np.linspace(low, high, 31)), fill=True, color=BLUE)
    ticks = np.arange(low, high + 1)
    if len(ticks) < 4:
        ticks = np.sort(np.r_[ticks, ticks[:-1] + np.log10(3)])
    ticks = ticks[:: 1 + len(ticks) // 6]
    axes.set_xticks(ticks, [_bases(round(10**tick)) for tick in ticks])
    axes.set_xlabel(label)
    _count_axis(axes)
    return axes


@png
def shares(counts: Mapping[str, int], total: int) -> Axes:
    """Labelled bars: the share of the enhancers that each count is."""
    axes = new_axes(left=1.2, right=0.25)
    percents = [100 * count / total for count in counts.values()]
    bars = axes.barh(list(counts), percents, color=BLUE, height=0.65)
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=3, color=SLATE)
    axes.set(xlim=(0, 120), xticks=[0, 50, 100], xlabel="% of enhancers")
    axes.set_ylim(max(len(counts), 3) - 0.4, -0.6)
    axes.tick_params("y", length=0)
    return axes


@png
def profiles(means: Sequence[tuple[Lane, np.ndarray]], reach: int, label: str) -> Axes:
    axes = new_axes()
    for lane, values in means:
        distance = np.linspace(-reach, reach, 2 * len(values) + 1)[1::2] / 1000
        axes.plot(distance, values, color=MARK_COLOURS.get(lane.mark, BLUE), label=lane.mark)
    if lane.unit in ("methylation", "peaks"):
        axes.set_ylim(0, 1.02)
    if lane.unit != "methylation":
        legend_above(axes)
    axes.set(xlabel="Distance from the centre (kb)", ylabel=label)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND))
    return axes


@png
def ranked_signal(stitched: pd.DataFrame) -> Axes:
    axes = new_axes()
    share = 100 * stitched["signal"] / stitched["signal"].max()
    axes.plot(stitched["rank"], share, color=SLATE, linewidth=1)
    is_super = stitched["is_super"] == 1
    axes.plot(stitched["rank"][is_super], share[is_super], ".", ms=4, color=ORANGE)
    axes.invert_xaxis()
    axes.set(xlabel="Stitched enhancers, by rank", ylabel="H3K27ac (% of highest)")
    axes.xaxis.set(
        major_locator=MaxNLocator(4, steps=ROUND, integer=True), major_formatter="{x:,.0f}"
    )
    return axes
