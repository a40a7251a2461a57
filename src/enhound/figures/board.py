"""A blank figure to draw on in inches from its top left, for layouts of many small panels.

Axes and ticks for each panel would take most of the time of drawing fifty samples.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from enhound.figures.drawing import SMALL
from enhound.figures.labels import fitted


class Board:
    def __init__(self, width: float):
        self.width = width
        self._axes = Figure((width, 1)).add_axes((0, 0, 1, 1))
        self._axes.set_axis_off()
        self._axes.set_autoscale_on(False)

    def text(
        self, x: float, y: float, text: str, room: float = np.inf, size: float = SMALL, **style: Any
    ) -> None:
        text, size = fitted(text, room, size)
        style.setdefault("va", "center")
        self._axes.text(x, y, text, size=size, **style)

    def lines(self, lines: Iterable[ArrayLike], colour: Any, width: Any = 0.5) -> None:
        self._add(LineCollection(list(lines), colors=colour, linewidths=width))

    def shapes(self, outlines: Iterable[ArrayLike], colour: Any) -> None:
        self._add(PolyCollection(list(outlines), facecolors=colour, linewidths=0))

    def boxes(
        self, lefts: ArrayLike, rights: ArrayLike, top: float, height: float, colour: str
    ) -> None:
        """However narrow, each stays visible."""
        middles, halves = (
            np.add(lefts, rights) / 2,
            np.maximum(np.subtract(rights, lefts) / 2, 0.005),
        )
        corners = np.array([(-1, top), (1, top), (1, top + height), (-1, top + height)])
        pairs = zip(np.atleast_1d(middles), np.atleast_1d(halves), strict=True)
        self.shapes((corners * (half, 1) + (middle, 0) for middle, half in pairs), colour)

    def image(
        self, values: np.ndarray, left: float, top: float, width: float, height: float, **style: Any
    ) -> None:
        extent = (left, left + width, top + height, top)
        self._axes.imshow(values, extent=extent, aspect="auto", interpolation="none", **style)

    def finished(self, height: float) -> Any:
        self._axes.figure.set_size_inches(self.width, height)  # type: ignore[union-attr]
        self._axes.set(xlim=(0, self.width), ylim=(height, 0))
        return self._axes

    def _add(self, collection: Any) -> None:
        collection.set_clip_on(False)
        self._axes.add_collection(collection, autolim=False)
