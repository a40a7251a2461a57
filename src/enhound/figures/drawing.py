"""The figures' style, and their making into files."""

import io
import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text

from enhound.figures.picture import ENDINGS, Drawing
from enhound.figures.svg import FONTS, compacted

Arguments = ParamSpec("Arguments")

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, YELLOW = "#0072b2", "#d55e00", "#009e73", "#e69f00"
COLOURS = (BLUE, YELLOW, GREEN, "#cc79a7", "#56b4e9", ORANGE, "#000000", "#999999")
GREY, PALE = "#555555", "#cccccc"
TEXT, SMALL, SMALLEST = 8, 7, 5  # points
DPI = 300
STYLE: dict[str, Any] = {
    "font.size": TEXT,
    "font.sans-serif": FONTS,
    "text.parse_math": False,  # a name may hold dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.facecolor": "none",
    "axes.unicode_minus": False,
    "axes.titley": 1,  # spares matplotlib the measuring of every tick
    "lines.linewidth": 1.2,
    "lines.markersize": 4.5,
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
    **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    "legend.frameon": False,
    "legend.fontsize": SMALL,
    "legend.handlelength": 1,
    "legend.handletextpad": 0.3,
    "legend.borderaxespad": 0,
    "legend.labelspacing": 0.2,
    "legend.columnspacing": 1,
    "image.composite_image": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "enhound",  # or its ids would be random
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
    "png": {"Software": None},
}


class Files(Mapping[str, bytes]):
    """One figure's files by their endings. Nothing is drawn until it is asked for."""

    def __init__(self, draw: Callable[[], Axes]):
        self._draw = draw
        self._made: dict[str, bytes] = {}

    def __getitem__(self, ending: str) -> bytes:
        if ending not in self._made:
            figure = self._axes.figure
            with _styled():
                self._made[ending] = _saved(figure, ending)
        return self._made[ending]

    def __contains__(self, ending: object) -> bool:
        return ending in ENDINGS

    def __iter__(self) -> Iterator[str]:
        return iter(ENDINGS)

    def __len__(self) -> int:
        return len(ENDINGS)

    @property
    def edges(self) -> list[list[float]]:
        """The values of x at the figure's left and right, and of y at its top and bottom."""
        _, _, width, height = self._axes.figure.bbox.bounds
        corners = self._axes.transData.inverted().transform([(0, height), (width, 0)])
        return corners.T.round(6).tolist()

    @cached_property
    def _axes(self) -> Axes:
        with _styled():
            return self._draw()


def _saved(figure: Any, ending: str) -> bytes:
    # Every reader of PDF has Helvetica. To embed a font takes four times as long as to draw.
    is_plain = ending == "pdf" and all(_is_western(t.get_text()) for t in figure.findobj(Text))
    matplotlib.rcParams["pdf.use14corefonts"] = is_plain
    file = io.BytesIO()
    figure.savefig(file, format=ending, dpi=DPI, metadata=_UNDATED[ending])
    return compacted(file.getvalue()) if ending == "svg" else file.getvalue()


def plot(
    draw: Callable[Concatenate[pd.DataFrame, Arguments], Axes],
) -> Callable[Concatenate[pd.DataFrame, Arguments], Drawing]:
    """A plot draws from a table, which is kept as the numbers behind it."""

    @wraps(draw)
    def drawing(
        numbers: pd.DataFrame, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Drawing:
        return Drawing(numbers, Files(partial(draw, numbers, *args, **kwargs)))

    return drawing


@contextmanager
def _styled() -> Iterator[None]:
    """Whatever the user's own settings of matplotlib."""
    fonts = logging.getLogger("matplotlib.font_manager")
    fonts.addFilter(_is_error)  # it warns that Helvetica calls its normal weight medium
    try:
        with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            yield
    finally:
        fonts.removeFilter(_is_error)


def _is_error(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.ERROR


def _is_western(text: str) -> bool:
    return text.encode("cp1252", "replace").decode("cp1252") == text
