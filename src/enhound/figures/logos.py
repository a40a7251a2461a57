"""Enriched motifs as logos, each beside its factor."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.evaluate.enrichment_factors import matrix_of
from enhound.figures.board import Board
from enhound.figures.drawing import BLUE, GREEN, GREY, ORANGE, YELLOW, plot
from enhound.figures.picture import COLUMN, TWO_COLUMNS

_ROW, _HEADING, _WORDS, _BASE, _BIT = 0.3, 0.2, 1.5, 0.095, 0.125  # inches
FAMILIES, SURE = 10, 0.05  # the most of a subset in a sheet, and their q-value
_MOST_IN_ONE_COLUMN = 10


def _arc(first: float, last: float, radius: float) -> np.ndarray:
    angles = np.radians(np.linspace(first, last, 12))
    return 5 + radius * np.c_[np.cos(angles), -np.sin(angles)]


# A, C, G and T in a square of 10, counted from its top left.
_A = [(0, 10), (4, 0), (6, 0), (10, 10), (8, 10), (5, 2), (3.6, 5.8), (6.5, 5.8), (7.1, 7.4)]
_G_BAR = [(10, 4.8), (5.4, 4.8), (5.4, 6.4)]
_LETTERS = (
    (GREEN, np.array([*_A, (3, 7.4), (2, 10)])),
    (BLUE, np.r_[_arc(35, 325, 5), _arc(325, 35, 3.2)]),
    (YELLOW, np.r_[_arc(35, 345, 5), _G_BAR, _arc(334, 35, 3.2)]),
    (ORANGE, np.array([(0, 0), (10, 0), (10, 2), (6, 2), (6, 10), (4, 10), (4, 2), (0, 2)])),
)


def logo_sheet(families: pd.DataFrame) -> str:
    """As SVG."""
    sure = families[families["qvalue"] <= SURE].groupby("subset").head(FAMILIES)
    return logos(sure).files["svg"].decode()


@plot
def logos(families: pd.DataFrame) -> Axes:
    """Under each `subset`, its rows of the table of factors."""
    is_long = len(families) > _MOST_IN_ONE_COLUMN and families["subset"].nunique() > 1
    board = Board(TWO_COLUMNS if is_long else COLUMN)
    left, top, height, drawn = 0.05, 0.05, 0.3, 0
    letters: list[list[np.ndarray]] = [[] for _ in _LETTERS]
    if families.empty:
        board.text(left, 0.15, "No motif is enriched.")
    for subset, own in families.groupby("subset", sort=False):
        if is_long and left < COLUMN and drawn + len(own) / 2 > len(families) / 2 and drawn:
            left, top = TWO_COLUMNS - COLUMN + 0.05, 0.05
        board.text(left, top + _HEADING / 2, str(subset), COLUMN - 0.1, weight="bold")
        top, drawn = top + _HEADING, drawn + len(own)
        for factor, family, fold, matrix in own[["factor", "family", "fold", "matrix"]].to_numpy():
            board.text(left, top + 0.09, factor, _WORDS - 0.05)
            about = f"{family} family, {fold:.1f}-fold"
            board.text(left, top + 0.2, about, _WORDS - 0.05, 6.5, color=GREY)
            for base, outline in _logo(matrix_of(matrix), COLUMN - _WORDS - 0.1):
                letters[base].append(outline + np.array([left + _WORDS, top + 2 * _BIT]))
            top += _ROW
        height = max(height, top)
    for (colour, _), outlines in zip(_LETTERS, letters, strict=True):
        board.shapes(outlines, colour)
    return board.finished(height + 0.03)


def _logo(shares: np.ndarray, room: float) -> Iterator[tuple[int, np.ndarray]]:
    """A column is as high as its information, with the likeliest base on top."""
    information = 2 + (shares * np.log2(shares.clip(min=1e-9))).sum(axis=1, keepdims=True)
    pitch = min(_BASE, room / len(shares))
    for position, heights in enumerate(_BIT * shares * information):
        top = 0.0
        for base in np.argsort(heights, kind="stable").tolist():
            top -= heights[base]
            if heights[base] >= 0.06 * _BIT:
                scale = (pitch / 11, heights[base] / 10)
                yield base, _LETTERS[base][1] * scale + (pitch * position, top)
