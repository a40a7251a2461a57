"""The report's pictures, each returned as a PNG."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator
from numpy.typing import NDArray
from PIL import Image

from enhound.report.signal import Lane

Arguments = ParamSpec("Arguments")
Values = NDArray[np.float64]

BLUE, ORANGE, SLATE, PALE = "#1d6fa5", "#c2410c", "#475569", "#cbd5e1"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
MARK_COLOURS = {
    "H3K27ac": "#009e73",
    "H3K4me1": "#e69f00",
    "H3K4me3": "#cc79a7",
    "H3K4me2": "#56b4e9",
    "H3K9ac": "#d55e00",
    "H3K27me3": "#000000",
}
KIND_COLOURS = {"score": ORANGE, "methylation": SLATE, "signal": BLUE, "peaks": BLUE}
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,  # a name may hold dollar signs
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#94a3b8",
    "axes.labelcolor": SLATE,
    "xtick.color": SLATE,
    "ytick.color": SLATE,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "legend.handlelength": 1,
    "legend.borderaxespad": 0,
    "legend.labelspacing": 0.2,
    "legend.columnspacing": 1,
}
ROUND = (1, 2, 5, 10)  # steps between ticks


def png(draw: Callable[Arguments, Axes]) -> Callable[Arguments, bytes]:
    """Draw in the report's style, and pack the picture into a few colours to keep it small."""

    @wraps(draw)
    def drawn(*args: Arguments.args, **kwargs: Arguments.kwargs) -> bytes:
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            canvas = FigureCanvasAgg(draw(*args, **kwargs).figure)  # type: ignore[arg-type]
            canvas.draw()
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        packed = io.BytesIO()
        small = image.quantize(64, Image.Quantize.FASTOCTREE)
        # The palette's averaging would tint the white background.
        palette = np.reshape(small.getpalette() or [], (-1, 3))
        palette[palette.min(axis=1) > 247] = 255
        small.putpalette(palette.ravel().tolist())
        small.save(packed, "PNG")
        return packed.getvalue()

    return drawn


def _axes(
    width: float = 3.6,
    height: float = 2.3,
    left: float = 0.6,
    bottom: float = 0.45,
    right: float = 0.2,
) -> Axes:
    """Margins are fixed, in inches, because working them out costs a second drawing."""
    across, up = (width - left - right) / width, (height - bottom - 0.1) / height
    figure = Figure((width, height), dpi=150)
    return figure.add_axes((left / width, bottom / height, across, up))


def _count_axis(axes: Axes) -> None:
    axes.set_ylabel("Enhancers")
    axes.yaxis.set(
        major_locator=MaxNLocator(5, steps=ROUND, integer=True),
        major_formatter=EngFormatter(sep=""),
    )


def _legend_above(axes: Axes) -> None:
    lines = -(-len(axes.get_legend_handles_labels()[1]) // 3)
    axes.set_position(axes.get_position().shrunk(1, 1 - 25 * lines / axes.bbox.height))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3)


def _colour(lane: Lane) -> str:
    return MARK_COLOURS.get(lane.name.split()[0], KIND_COLOURS[lane.kind])


def _bases(count: float) -> str:
    return EngFormatter(unit="b")(count).replace(" b", " bp")


@png
def score_histogram(scores: pd.Series) -> Axes:
    axes = _axes()
    edges = np.arange(min(scores.min() // 100 * 100, 500), 1001, 20)
    axes.stairs(*np.histogram(scores, edges), fill=True, color=BLUE)
    axes.set_xlabel("Score")
    _count_axis(axes)
    return axes


@png
def length_histogram(lengths: pd.Series, label: str) -> Axes:
    axes = _axes()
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
    axes = _axes(left=1.2, right=0.25)
    percents = [100 * count / total for count in counts.values()]
    bars = axes.barh(list(counts), percents, color=BLUE, height=0.65)
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=3, color=SLATE)
    axes.set(xlim=(0, 120), xticks=[0, 50, 100], xlabel="% of enhancers")
    axes.set_ylim(max(len(counts), 3) - 0.4, -0.6)
    axes.tick_params("y", length=0)
    return axes


@png
def profiles(means: Sequence[tuple[Lane, Values]], reach: int, label: str) -> Axes:
    axes = _axes()
    for lane, values in means:
        distance = np.linspace(-reach, reach, 2 * len(values) + 1)[1::2] / 1000
        axes.plot(distance, values, color=_colour(lane), label=lane.name.removesuffix(" peaks"))
    if lane.kind != "signal":
        axes.set_ylim(0, 1.02)
    if lane.kind != "methylation":
        _legend_above(axes)
    axes.set(xlabel="Distance from the centre (kb)", ylabel=label)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND))
    return axes


@png
def locus(
    lanes: Sequence[tuple[Lane, Values]], start: int, end: int, calls: pd.DataFrame, chrom: str
) -> Axes:
    """All lanes share one pair of axes, each in a band of height 1."""
    axes = _axes(5.6, 0.85 + 0.32 * len(lanes), left=1.25, right=0.4)
    for left, right in zip(calls["start"], calls["end"], strict=True):
        axes.axvspan(left, right, color="#fde7d6", linewidth=0, zorder=0)
    axes.hlines([0.3] * len(calls), calls["start"], calls["end"], ORANGE, linewidth=7)
    for row, (lane, values) in enumerate(lanes, 1):
        edges = np.linspace(start, end, len(values) + 1)
        top = np.nanmax(np.r_[values, 3]) if lane.kind == "signal" else 1
        height = 0.85 * np.clip(values / top, 0, 1)
        if lane.kind == "methylation":  # dots, so that no coverage does not look like 0
            axes.plot(edges[:-1] + np.diff(edges) / 2, height - row, ".", ms=2, color=SLATE)
        else:
            height = np.nan_to_num(0.4 * (values >= 0.5) if lane.kind == "peaks" else height)
            axes.stairs(height - row, edges, baseline=-row, fill=True, color=_colour(lane))
        if lane.kind != "peaks":
            axes.text(end, 0.85 - row, f" {top:.3g}", va="top", size=7, color=SLATE)
    rows = np.arange(len(lanes) + 1)
    axes.hlines(-rows[1:], start, end, PALE, linewidth=0.6, zorder=0)
    axes.set_yticks(0.3 - rows, ["Enhancers", *(lane.name for lane, _ in lanes)])
    axes.set(xlim=(max(start, 0), end), ylim=(-len(lanes) - 0.1, 0.7), xlabel=f"{chrom} (kb)")
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=ROUND))
    axes.xaxis.set_major_formatter(lambda position, _: f"{position / 1000:,.0f}")
    axes.tick_params("y", length=0, pad=7)
    axes.spines["left"].set_visible(False)
    return axes


def _sample_labels(names: Sequence[str]) -> tuple[list[str], float, float]:
    """Shortened names, their font size, and the inches that they need."""
    labels = [name if len(name) <= 24 else f"{name[:11]}…{name[-12:]}" for name in names]
    size = min(9, 330 / len(names))
    return labels, size, 0.25 + size / 110 * max(map(len, labels))


@png
def similarity(shared: pd.DataFrame) -> Axes:
    """A square of percentages, with samples as rows and columns."""
    labels, size, margin = _sample_labels(list(shared.index))
    side = np.clip(0.45 * len(shared), 2.4, 5.5)
    axes = _axes(side + margin + 1.1, side + margin + 0.1, margin, margin, 1.1)
    image = axes.imshow(shared, cmap="Blues", vmin=0, vmax=100, interpolation="nearest")
    axes.set_xticks(range(len(shared)), labels, rotation=90, size=size)
    axes.set_yticks(range(len(shared)), labels, size=size)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if len(shared) <= 12:
        for (row, column), value in np.ndenumerate(shared.to_numpy()):
            colour = "white" if value > 55 else "black"
            axes.text(column, row, f"{value:.0f}", ha="center", va="center", color=colour)
    axes.figure.colorbar(image, axes.inset_axes((1.04, 0, 0.04, 1)), label="% shared")
    return axes


@png
def specificity(total: pd.Series, specific: pd.Series) -> Axes:
    labels, size, margin = _sample_labels(list(total.index))
    axes = _axes(margin + 3.8, np.clip(0.45 * len(total), 2.4, 5.5) + 0.6, margin)
    rows = np.arange(len(total))
    axes.barh(rows, specific, color=ORANGE, label="Specific")
    axes.barh(rows, total - specific, left=specific, color=BLUE, label="Other calls")
    axes.set_yticks(rows, labels, size=size)
    axes.set(ylim=(len(total) - 0.4, -0.6), xlabel="Enhancers")
    axes.xaxis.set(
        major_locator=MaxNLocator(5, steps=ROUND, integer=True), major_formatter="{x:,.0f}"
    )
    axes.tick_params("y", length=0)
    _legend_above(axes)
    return axes
