"""The style and size of the report's plots, and their making into PNGs."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from enhound.report.picture import Drawing

Arguments = ParamSpec("Arguments")

BLUE, ORANGE, SLATE, PALE = "#1d6fa5", "#c2410c", "#475569", "#cbd5e1"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#0072b2", "#999999")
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


def png(draw: Callable[Arguments, Axes]) -> Callable[Arguments, Drawing]:
    """Draw in the report's style, and pack the picture into a few colours to keep it small."""

    @wraps(draw)
    def drawn(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Drawing:
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            axes = draw(*args, **kwargs)
            canvas = FigureCanvasAgg(axes.figure)  # type: ignore[arg-type]
            canvas.draw()
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        packed = io.BytesIO()
        small = image.quantize(64, Image.Quantize.FASTOCTREE)
        # The palette's averaging would tint the white background.
        palette = np.reshape(small.getpalette() or [], (-1, 3))
        palette[palette.min(axis=1) > 247] = 255
        small.putpalette(palette.ravel().tolist())
        small.save(packed, "PNG")
        x, y = axes.transData.inverted().transform([(0, image.height), (image.width, 0)]).T.tolist()
        return Drawing(packed.getvalue(), tuple(x), tuple(y))

    return drawn


def new_axes(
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


def legend_above(axes: Axes, **style: Any) -> None:
    lines = -(-len(axes.get_legend_handles_labels()[1]) // 3)
    axes.set_position(axes.get_position().shrunk(1, 1 - 25 * lines / axes.bbox.height))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, **style)
