"""Each mark around a set of sites, as heat maps under their mean profiles."""

from collections.abc import Iterator
from typing import NamedTuple

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.base.marks import mark_name
from enhound.figures.board import Board
from enhound.figures.conditions import Conditions, condition_spans
from enhound.figures.drawing import COLOURS, GREY, PALE, SMALL, SMALLEST, plot
from enhound.figures.labels import distinct, inches, round_up
from enhound.figures.layout import PAGE, UPRIGHT, width_for
from enhound.figures.marks import CEILINGS, UNITS

ABOUT = ["sample", "mark", "unit", "group", "chrom", "start", "end"]  # then a column for each bin
MOST_ROWS = 300  # of the picture; neighbouring sites are averaged to fit
SATURATED = 99  # the percentile that has the darkest colour
_MOST_ACROSS = 9
_PANEL, _AXIS, _PROFILE, _UNDER = 0.95, 0.36, 0.5, 0.56  # inches
_COLOURS = matplotlib.colormaps["Blues"].resampled(64).with_extremes(bad="#e6e0d4")


class _Rows(NamedTuple):
    """The sites of each group, and the rows of the picture that they become."""

    groups: list[str]
    sites: np.ndarray
    rows: np.ndarray

    @classmethod
    def of(cls, groups: pd.Series) -> "_Rows":
        sizes = groups.value_counts(sort=False)[groups.unique()]
        sites = sizes.to_numpy()
        rows = np.minimum(np.ceil(MOST_ROWS * sites / sites.sum()), sites).astype(int)
        return cls(list(sizes.index), sites, rows)

    @property
    def has_profiles(self) -> bool:
        return 1 < len(self.groups) <= len(COLOURS)

    def profiles(self, values: np.ndarray) -> np.ndarray:
        return _means(values, self._firsts if self.has_profiles else np.zeros(1, int))

    def shown(self, values: np.ndarray) -> np.ndarray:
        runs = zip(self._firsts, self.sites, self.rows, strict=True)
        return _means(values, np.concatenate([f + np.arange(r) * n // r for f, n, r in runs]))

    def spans(self, top: float, height: float) -> np.ndarray:
        return top + height * np.r_[0, self.rows.cumsum()] / self.rows.sum()

    @property
    def _firsts(self) -> np.ndarray:
        return self.sites.cumsum() - self.sites


def _means(values: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    is_known = ~np.isnan(values)
    totals = np.add.reduceat(np.where(is_known, values, 0), firsts, dtype=float)
    with np.errstate(invalid="ignore"):
        return totals / np.add.reduceat(is_known, firsts, dtype=float)


@plot
def heatmap(numbers: pd.DataFrame, reach: int, conditions: Conditions) -> Axes:
    """Each sample and mark has the same sites in the same order, group after group."""
    blocks = dict(list(numbers.groupby(["mark", "unit"], sort=False, observed=True)))
    first = next(iter(blocks.values()))
    rows = _Rows.of(first["group"][first["sample"] == first["sample"].iloc[0]].astype(str))
    samples = max(own["sample"].nunique() for own in blocks.values())
    most_across = max(_MOST_ACROSS // max(samples, 1.5), 1)
    bands = int(-(-len(blocks) // most_across))
    across = -(-len(blocks) // bands)
    names = [f"{n} ({count:,})" for n, count in zip(distinct(rows.groups), rows.sites, strict=True)]
    left = max(inches(names, 6) - _AXIS + 0.17, 0.03) if len(names) > 1 else 0.03
    board = Board(width_for(left + across * (_AXIS + 0.55 * samples)))
    pitch = min((board.width - left - 0.08) / across, _AXIS + samples * 1.5 * _PANEL)
    all_names = distinct(list(numbers["sample"].unique()))
    is_upright = inches(all_names, SMALL - 1) > (pitch - _AXIS) / samples
    has_conditions = any(
        condition_spans(list(own["sample"].unique()), conditions) for own in blocks.values()
    )
    above = 0.24 + 0.16 * has_conditions + (inches(all_names, 6) if is_upright else 0.11)
    height = float(np.clip(PAGE / bands - above - _PROFILE - _UNDER - 0.06, 0.8, 2.6))
    band = above + _PROFILE + 0.06 + height + _UNDER
    for number, ((mark, unit), own) in enumerate(blocks.items()):
        down, column = divmod(number, across)
        x, top = left + column * pitch + _AXIS, down * band
        block = _Block(board, rows, own, x, pitch - _AXIS)
        title = mark_name(str(mark))
        board.text(x + block.width / 2, top + 0.1, title, pitch, 8, ha="center", weight="bold")
        block.name_conditions(top + 0.33, conditions)
        block.name_samples(top + above - 0.03, is_upright)
        block.profiles(top + above)
        heat = top + above + _PROFILE + 0.06
        block.heat_maps(heat, height, str(unit), reach)
        if not column:
            _name_groups(board, rows, names, x, rows.spans(heat, height))
    return board.finished(bands * band)


def _name_groups(board: Board, rows: _Rows, names: list[str], x: float, edges: np.ndarray) -> None:
    if len(names) == 1:
        board.text(x - 0.1, edges.mean(), names[0], np.ptp(edges) + 0.5, ha="center", **UPRIGHT)
        return
    free = -np.inf
    for number, name in enumerate(names):
        top, bottom = edges[number : number + 2]
        if rows.has_profiles:
            board.boxes(x - 0.06, x - 0.02, top, bottom - top, COLOURS[number])
        if (middle := (top + bottom) / 2) >= free or rows.has_profiles:
            board.text(x - 0.09, max(middle, free), name, size=6, ha="right")
            free = max(middle, free) + 0.085


class _Block:
    """One mark's panels, a sample each, on one scale."""

    def __init__(self, board: Board, rows: _Rows, own: pd.DataFrame, left: float, width: float):
        self.board, self.rows, self.left, self.width = board, rows, left, width
        self.samples = list(own["sample"].unique())
        values = own.iloc[:, len(ABOUT) :].to_numpy()
        self.panels = np.split(values, len(self.samples))
        pitch = width / len(self.samples)
        self.panel = pitch - min(0.06, 0.12 * pitch) if len(self.samples) > 1 else pitch
        self.lefts = left + np.linspace(0, width - self.panel, len(self.samples))

    def name_conditions(self, y: float, conditions: Conditions) -> None:
        for name, first, end in condition_spans(self.samples, conditions):
            left, right = self.lefts[first], self.lefts[end - 1] + self.panel
            self.board.lines([[(left + 0.01, y), (right - 0.01, y)]], "black", 0.7)
            self.board.text((left + right) / 2, y - 0.07, name, right - left, ha="center")

    def name_samples(self, bottom: float, is_upright: bool) -> None:
        size = float(np.clip(round(70 * self.panel), SMALLEST, 6))
        step = int(np.ceil(size / 72 / (self.width / len(self.samples)))) if is_upright else 1
        for x, name in list(zip(self.lefts + self.panel / 2, distinct(self.samples), strict=True))[
            ::step
        ]:
            if is_upright:
                self.board.text(x, bottom, name, size=size, ha="left", **UPRIGHT)
            else:
                self.board.text(x, bottom - 0.06, name, self.panel + 0.05, ha="center")

    def profiles(self, top: float) -> None:
        means = np.array([self.rows.profiles(values) for values in self.panels])
        known = means[~np.isnan(means)]
        low, high = -round_up(-known.min(initial=0)), round_up(known.max(initial=0))
        high = high if low else high or 1
        heights = top + _PROFILE * (high - means) / (high - low)
        across = self.panel * (np.arange(means.shape[2]) + 0.5) / means.shape[2]
        lines = [
            np.c_[x + across, y] for x, own in zip(self.lefts, heights, strict=True) for y in own
        ]
        base, x = top + _PROFILE * high / (high - low), self.left - 0.02
        self.board.lines(([(at, base), (at + self.panel, base)] for at in self.lefts), PALE)
        self.board.lines(lines, COLOURS[: means.shape[1]], 0.8 if self.panel > 0.3 else 0.5)
        self.board.lines([[(x, top), (x, top + _PROFILE)]], "black")
        for y, value in (top + 0.03, high), (top + _PROFILE - 0.03, low):
            self.board.text(x - 0.03, y, f"{value + 0:g}", size=6, ha="right")
        self.board.text(x - 0.1, top + _PROFILE / 2, "Mean", size=6, ha="center", **UPRIGHT)

    def heat_maps(self, top: float, height: float, unit: str, reach: int) -> None:
        shown = np.array([self.rows.shown(values) for values in self.panels])
        darkest = CEILINGS.get(unit) or round_up(_saturation(shown)) or 1
        for x, values in zip(self.lefts, shown, strict=True):
            self.board.image(
                values, x, top, self.panel, height, cmap=_COLOURS, vmin=0, vmax=darkest
            )
        borders = self.rows.spans(top, height)
        borders = borders if self.rows.has_profiles else borders[[0, -1]]
        self.board.lines(self._frames(borders), GREY, 0.3)
        bottom, right = top + height, self.left + self.width
        label = f"±{reach / 1000:g} kb from the centre"
        self.board.text((self.left + right) / 2, bottom + 0.08, label, size=6, ha="center")
        half, middle = min(self.width / 2 - 0.1, 0.45), (self.left + right) / 2
        ramp = np.linspace(0, 1, 64)[None]
        self.board.image(ramp, middle - half, bottom + 0.18, 2 * half, 0.06, cmap=_COLOURS)
        self.board.text(middle - half - 0.03, bottom + 0.215, "0", size=6, ha="right")
        self.board.text(middle + half + 0.03, bottom + 0.215, f"{darkest:g}", size=6)
        self.board.text(middle, bottom + 0.33, UNITS[unit], size=6, ha="center")

    def _frames(self, borders: np.ndarray) -> Iterator[list[tuple[float, float]]]:
        for left in self.lefts:
            right, top, bottom = left + self.panel, borders[0], borders[-1]
            yield [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            yield from ([(left, y), (right, y)] for y in borders[1:-1])


def _saturation(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(np.percentile(known, SATURATED) or known.max()) if len(known) else 0
