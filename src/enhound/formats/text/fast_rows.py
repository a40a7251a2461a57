"""Millions of rows of text from arrays, with no Python loop over the rows."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

Piece = bytes | NDArray[np.bytes_]
CHUNK = 1 << 16  # rows at a time, so that they stay in the processor's cache


@cache
def _numerals(template: bytes) -> NDArray[np.bytes_]:
    return np.array([template % number for number in range(10_000)])


def digits(values: NDArray[np.int64]) -> NDArray[np.bytes_]:
    """Whole numbers, 0 or more, as text. It may hold NUL bytes, which `rows` drops."""
    if values.max(initial=0) < 10_000:
        return _numerals(b"%d")[values]
    high, low = np.divmod(values, 10_000)
    short = high == 0
    left, right = digits(high), _numerals(b"%04d")[low]
    left[short], right[short] = b"", _numerals(b"%d")[low[short]]
    return _side_by_side([left, right], len(values))


def _side_by_side(pieces: list[Piece], count: int) -> NDArray[np.bytes_]:
    table = np.empty(count, dtype=[("", np.asarray(piece).dtype) for piece in pieces])
    for name, piece in zip(table.dtype.names or (), pieces, strict=True):
        table[name] = piece
    return table.view(f"S{table.itemsize}")


def rows(columns: list[Piece], count: int) -> bytes:
    """Tab-separated lines. A column is an array, or the same bytes in every row."""
    pieces: list[Piece] = [piece for column in columns for piece in (column, b"\t")]
    return _side_by_side([*pieces[:-1], b"\n"], count).tobytes().translate(None, b"\0")


def chunks(count: int) -> Iterator[slice]:
    return (slice(first, first + CHUNK) for first in range(0, count, CHUNK))
