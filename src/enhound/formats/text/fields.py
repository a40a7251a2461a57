"""Splitting blocks of text into columns of numbers and numbered words."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.base.kernels import kernel

_SKIP, _NUMBER, _WORD = 0, 1, 2
_NEWLINE, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E, _N, _A = b"\n +-.0ena"
_LOWER_CASE_BIT = 32
_ONE = np.uint64(1)
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
# What a lone "." or "nan" reads as.
ABSENT = math.inf


@dataclass(frozen=True)
class Fields:
    """One value per line in each column: a number (NaN if unreadable) or an index into `words`."""

    columns: dict[int, NDArray[np.float64]]
    words: list[str]
    line_starts: NDArray[np.int64]


def split_fields(
    block: bytes, numbers: Collection[int], words: Collection[int], separator: str
) -> Fields:
    """Read the given columns from whole lines, the last of which ends in a newline."""
    text = np.frombuffer(block, np.uint8)
    lines = int(np.count_nonzero(text == _NEWLINE))
    wanted = sorted({*numbers, *words})
    roles = np.zeros(wanted[-1] + 1, np.uint8)
    roles[list(numbers)], roles[list(words)] = _NUMBER, _WORD
    values, line_starts = np.empty((len(wanted), lines)), np.empty(lines + 1, np.int64)
    most_words = min(lines * len(words), len(block)) + 1
    table = np.zeros(2 << most_words.bit_length(), np.uint32)
    seen = np.empty((most_words, 3), np.uint64)
    found = _scan(text, roles, ord(separator), values, line_starts, table, seen)
    spelled = [block[start:end].decode(errors="replace") for _, start, end in seen[:found].tolist()]
    return Fields(
        dict(zip(wanted, values, strict=True)), [word.strip(' "') for word in spelled], line_starts
    )


@kernel
def _scan(
    text: NDArray[np.uint8],
    roles: NDArray[np.uint8],
    separator: int,
    values: NDArray[np.float64],
    line_starts: NDArray[np.int64],
    table: NDArray[np.uint32],
    seen: NDArray[np.uint64],
) -> int:
    """Fill `values`; `seen` gets each distinct word's hash and span, `table` their numbers."""
    at, found, mask = np.uint64(0), 0, np.uint64(len(table) - 1)
    for line in range(values.shape[1]):
        line_starts[line] = at
        column = 0
        for role in roles:
            while text[at] == _SPACE:
                at += _ONE
            start = at
            if role == _NUMBER:
                value = 0.0
                while _ZERO <= text[at] <= _ZERO + 9:
                    value = value * 10 + (text[at] - _ZERO)
                    at += _ONE
                if at == start or (text[at] != separator and text[at] != _NEWLINE):
                    value, at = _decimal(text, start, separator)
                values[column, line] = value
                column += 1
            else:
                digest = np.uint64(0)
                while text[at] != separator and text[at] != _NEWLINE:
                    digest = (digest + text[at] + _ONE) * _HASH_FACTOR
                    at += _ONE
                if role == _WORD:
                    slot = (digest >> np.uint64(32)) & mask
                    while table[slot] and seen[table[slot] - 1, 0] != digest:
                        slot = (slot + _ONE) & mask
                    if not table[slot]:
                        seen[found, 0], seen[found, 1], seen[found, 2] = digest, start, at
                        found += 1
                        table[slot] = found
                    values[column, line] = table[slot] - 1
                    column += 1
            if text[at] == separator:
                at += _ONE
        while text[at] != _NEWLINE:
            at += _ONE
        at += _ONE
    line_starts[-1] = at
    return found


@kernel
def _decimal(text: NDArray[np.uint8], at: np.uint64, separator: int) -> tuple[float, np.uint64]:
    """A number that is not negative, as in 0.75 or 1e+05, and where its field ends."""
    start, value, divisor, point = at, 0.0, 1.0, False
    while _ZERO <= text[at] <= _ZERO + 9 or (text[at] == _POINT and not point):
        if text[at] == _POINT:
            point = True
        else:
            value = value * 10 + (text[at] - _ZERO)
            divisor *= 10 if point else 1
        at += _ONE
    if at == start:
        value, word = math.nan, at + _ONE if text[at] == _MINUS else at
        if text[word] == _N and text[word + _ONE] == _A and text[word + _ONE + _ONE] == _N:
            value, at = ABSENT, word + _ONE + _ONE + _ONE
    elif point and at == start + _ONE:
        value = ABSENT
    elif text[at] | _LOWER_CASE_BIT == _E:
        at += _ONE
        negative, exponent = text[at] == _MINUS, 0.0
        if negative or text[at] == _PLUS:
            at += _ONE
        while _ZERO <= text[at] <= _ZERO + 9:
            exponent = min(exponent * 10 + (text[at] - _ZERO), 99)
            at += _ONE
        divisor *= 10.0**exponent if negative else 1
        value *= 1 if negative else 10.0**exponent
    if text[at] != separator and text[at] != _NEWLINE and text[at] != _SPACE:
        return math.nan, at
    while text[at] == _SPACE:
        at += _ONE
    return value / divisor, at
