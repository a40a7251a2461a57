"""Fitting users' names into a figure."""

import re
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from enhound.figures.drawing import GREY, SMALL, SMALLEST

_NARROW, _WIDE = frozenset(" .,:;'()-/|!1Ifijlrt"), frozenset("MWmw%@…")
_IDENTIFIER = re.compile(r"ENS[A-Z]*\d{6}")
_POINT_NAME = 6  # points
LONGEST = 32  # letters of a name
_GAPS = np.repeat([0.06, 0.12, 0.2, 0.3, 0.45, 0.65, 0.9], 16)  # inches from a point to its name
_ANGLES = np.tile(np.linspace(0, 2 * np.pi, 16, endpoint=False), 7)
_MOST_HIDDEN = 5  # points under a name that can still be read


def inches(texts: Sequence[str], size: float) -> float:
    """About the width of the longest."""

    def ems(letter: str) -> float:
        if letter in _WIDE or not letter.isascii():
            return 0.95
        return 0.42 if letter in _NARROW else 0.7 if letter.isupper() else 0.62

    return size / 72 * max((sum(map(ems, text)) for text in texts), default=0)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def is_symbol(gene: str) -> bool:
    """A gene without one goes by its identifier at Ensembl."""
    return bool(gene) and not _IDENTIFIER.match(gene)


def shortened(name: str, most: int = LONGEST) -> str:
    return name if len(name) <= most else f"{name[: (most - 1) // 2]}…{name[-(most // 2) :]}"


def fitted(text: str, room: float, size: float) -> tuple[str, float]:
    """The text and its size: smaller first, and then shorter."""
    size = float(np.clip(room / max(inches([text], 1), 1e-6), size - 2, size).round(1))
    excess = inches([text], size) / room
    return shortened(text, max(int(len(text) / excess), 3)) if excess > 1.02 else text, size


def distinct(names: Sequence[str], most: int = LONGEST) -> list[str]:
    """Shortened, and still told apart."""
    labels = list(names)
    if len({shortened(name, most) for name in names}) < len(set(names)):  # they differ inside
        first, last = (len(commonprefix([n[::way] for n in labels])) for way in (1, -1))  # noqa: RUF071
        labels = [f"…{name[first : len(name) - last]}…" for name in labels]
    return [shortened(label, most) for label in labels]


class Labels(NamedTuple):
    texts: list[str]
    size: float
    step: int  # only every so many have room

    @property
    def margin(self) -> float:
        return 0.12 + inches(self.texts, self.size)

    def put(self, axis: Axis, places: np.ndarray, **style: Any) -> None:
        axis.set_ticks(places[:: self.step], self.texts[:: self.step], size=self.size, **style)


def sample_labels(names: Sequence[str], room: float, most: int = LONGEST) -> Labels:
    """For names that stand side by side along `room` inches."""
    pitch = 72 * room / len(names)
    size = float(np.clip(0.9 * pitch, SMALLEST, SMALL).round(1))
    return Labels(distinct(names, most), size, int(np.ceil(0.95 * size / pitch)))


def name_points(
    axes: Axes, named: ArrayLike, names: Sequence[str], others: ArrayLike, style: str = "normal"
) -> None:
    """Each name goes near its point, clear of the other names and where it hides fewest points.

    Call it last. A name that finds no room is left out, so give the most telling first.
    """
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    to_inches = axes.transData - axes.figure.dpi_scale_trans
    to_data, frame = to_inches.inverted(), axes.bbox.get_points() / axes.figure.dpi
    points, crowd = (to_inches.transform(np.reshape(p, (-1, 2))) for p in (named, others))
    crowd = np.unique((crowd * 30).round() @ [1, 1j]) / 30
    crowd = np.c_[crowd.real, crowd.imag]
    taken = [(point, np.full(2, 0.025)) for point in points]  # the centre and half the size
    placed: list[tuple[np.ndarray, np.ndarray]] = []  # the names among them
    ways, leaders = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)], []
    for point, name in zip(points, map(shortened, names), strict=True):
        half = np.array([inches([name], _POINT_NAME), 1.1 * _POINT_NAME / 72]) / 2
        ends = point + _GAPS[:, None] * ways
        centres = ends + half * np.sign(ways.round(6))
        is_free = ((centres - half >= frame[0]) & (centres + half <= frame[1])).all(axis=1)
        paths = np.linspace(point, ends, 10)
        for centre, extent in taken:
            is_free &= (abs(centres - centre) >= half + extent + (0.02, 0)).any(axis=1)
        for centre, extent in placed:
            is_free &= (abs(paths - centre) >= extent).any(axis=2).all(axis=0)
        hidden = (abs(centres[:, None] - crowd) < half + 0.02).all(axis=2).sum(axis=1)
        is_free &= hidden <= _MOST_HIDDEN
        if not is_free.any():
            continue
        best = np.where(is_free, _GAPS + 0.25 * np.sqrt(hidden), np.inf).argmin()
        placed.append((centres[best], half))
        taken += [placed[-1], *((each, np.full(2, 0.005)) for each in paths[1:-1:2, best])]
        leaders.append(to_data.transform([point, ends[best]]))
        side = ("center", "left", "right")[int(np.sign(ways[best, 0].round(6)))]
        x, y = to_data.transform((ends[best, 0], centres[best, 1]))
        axes.text(x, y, name, size=_POINT_NAME, ha=side, va="center", style=style)
    axes.add_collection(LineCollection(leaders, colors=GREY, linewidths=0.3), autolim=False)


def round_up(value: float) -> float:
    """To two digits, for the end of a scale."""
    if value <= 0:
        return 0
    unit = 10 ** (np.floor(np.log10(value)) - 1)
    return float(np.ceil(value / unit) * unit)
