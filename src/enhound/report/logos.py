"""Motifs' logos as SVG, which needs no plotting library."""

from collections.abc import Mapping
from html import escape

import numpy as np
import pandas as pd

from enhound.genome.sequence import Motif

FAMILIES, SURE = 10, 0.05  # the most that are drawn for a subset, and their q-value
ROW, LABEL, BASE, BITS = 44, 250, 14, 18  # pixels: a row, its words, a letter's width, one bit
# A, C, G and T in a square of 10, in colours that colour-blind readers can tell apart.
_LETTERS = (
    ("#009e73", "M0 10L4 0H6L10 10H8L7 7.4H3L2 10ZM3.6 5.8L5 2L6.4 5.8Z"),
    ("#0072b2", "M9.6 2.6A5 5 0 1 0 9.6 7.4L8 6.6A3.2 3.3 0 1 1 8 3.4Z"),
    ("#e69f00", "M9.5 2.5A5 5 0 1 0 10 4.8H5.4V6.4H8A3.2 3.3 0 1 1 7.9 3.3Z"),
    ("#d55e00", "M0 0H10V1.8H6V10H4V1.8H0Z"),
)


def logo_sheet(factors: Mapping[str, pd.DataFrame], motifs: Mapping[str, Motif]) -> str:
    """Under each subset's name, its best families with their factors and folds."""
    rows, widest = [], 0
    for subset, table in factors.items():
        sure = table[table["qvalue"] <= SURE].head(FAMILIES)
        rows.append(f'<text y="34" font-weight="bold">{escape(subset)}</text>')
        if sure.empty:
            rows.append('<text y="20">No motif is enriched.</text>')
        for factor, family, name, fold in sure[["factor", "family", "motif", "fold"]].to_numpy():
            about = f"{family} family, {fold:.1f}-fold"
            rows.append(
                f'<text y="18">{escape(factor)}</text>'
                f'<text y="34" font-size="11" fill="#475569">{escape(about)}</text>'
                + _logo(motifs[name])
            )
            widest = max(widest, len(motifs[name].probabilities))
    width, height = LABEL + BASE * max(widest, 15), ROW * len(rows)
    placed = (f'<g transform="translate(4 {ROW * n})">{row}</g>\n' for n, row in enumerate(rows))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width + 8}" height="{height}" '
        'font-family="sans-serif" font-size="14" fill-rule="evenodd">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{"".join(placed)}</svg>\n'
    )


def _logo(motif: Motif) -> str:
    """A column is as high as its information, with the likeliest base on top."""
    shares = motif.probabilities
    information = 2 + (shares * np.log2(shares.clip(min=1e-9))).sum(axis=1, keepdims=True)
    letters = []
    for position, heights in enumerate(BITS * shares * information):
        top = 2 * BITS + 2
        for base in np.argsort(heights, kind="stable"):
            top -= heights[base]
            colour, outline = _LETTERS[base]
            place = f"{BASE / 11:.2f} 0 0 {heights[base] / 10:.2f} {LABEL + BASE * position}"
            if heights[base] >= 0.5:
                letters.append(
                    f'<path fill="{colour}" transform="matrix({place} {top:.1f})" d="{outline}"/>'
                )
    return "".join(letters)
