"""Motif matrices as JASPAR, bare pfm, MEME or HOMER text, told apart by content."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.formats.text.reading import head, lines
from enhound.genome.sequence import Motif

MAX_MOTIFS = 20_000
MAX_WIDTH = 200
MATRICES_NEED_FASTA = "motif matrices are scanned over the sequence, so --genome must be a FASTA."
_HEAD_LINES = 50
_BASES = "ACGT"
_HOMER_HEADER = re.compile(r">(\S+)\s+(\S[^\t]*?)\s+-?\d+\.?\d*(\s|$)")
_LETTERED_ROW = re.compile(r"([ACGT])[\s\[|:]+(.*?)[\s\]]*", re.IGNORECASE)


@dataclass
class _Block:
    """One motif's lines, before their orientation is known."""

    name: str
    line: int
    by_position: bool = False
    promised_width: int = 0
    letters: str = ""
    rows: list[list[float]] = field(default_factory=list)


def holds_matrices(path: Path) -> bool:
    """False for a BED of motif sites."""
    first = [text.strip() for _, text in head(path, _HEAD_LINES)]
    if _is_meme(first) or any(text.startswith(">") for text in first[:1]):
        return True
    if len(first) != len(_BASES):
        return False
    if all(re.fullmatch(r"[ACGT]\s*[\[|:].*", text) for text in first):
        return True
    try:
        totals = np.loadtxt(first, ndmin=2).sum(axis=0)
    except ValueError:
        return False
    # In a four-line BED on numbered chromosomes, the first column is far smaller than the next.
    return bool(totals.min() * 10 > totals.max())


def read_motifs(path: Path, *, most: int | None = None) -> list[Motif]:
    """With `most`, only the first so many are read."""
    is_meme = _is_meme(text for _, text in head(path, _HEAD_LINES))
    motifs: list[Motif] = []
    for block in itertools.islice(_meme_blocks(path) if is_meme else _headed_blocks(path), most):
        if len(motifs) == MAX_MOTIFS:
            raise InputError(
                f"more than {MAX_MOTIFS:,} motifs; give a smaller set", path, block.line
            )
        motifs.append(Motif(block.name, _probabilities(block, path)))
    if not motifs:
        raise InputError("no motif matrix found; give JASPAR, pfm, MEME or HOMER text", path)
    return motifs


def _is_meme(first_lines: Iterable[str]) -> bool:
    return any(text.lstrip().startswith(("MEME version", "MOTIF ")) for text in first_lines)


def _meme_blocks(path: Path) -> Iterator[_Block]:
    block, in_matrix = None, False
    for number, raw in lines(path):
        text = raw.strip()
        if block and in_matrix and re.match(r"-?[\d.]", text):
            _add_row(block, text, path, number)
            continue
        in_matrix = text.startswith("letter-probability")
        if block and in_matrix and (width := re.search(r"\bw=\s*(\d{1,9})", text)):
            block.promised_width = int(width[1])
        elif text.startswith("ALPHABET=") and text[9:].strip() not in ("ACGT", "ACGU"):
            raise InputError(f"{text!r} is not DNA; give DNA motifs", path, number)
        elif text.split()[:1] == ["MOTIF"]:
            if block:
                yield block
            name = " ".join(text.split("width =")[0].split()[1:3])
            block = _Block(name, number, by_position=True)
    if block:
        yield block


def _headed_blocks(path: Path) -> Iterator[_Block]:
    """JASPAR, pfm and HOMER: a `>` line, which a lone pfm may lack, then the matrix."""
    block, consensus = None, ""
    for number, raw in lines(path):
        text = raw.strip()
        if not text.startswith(">"):
            block = block or _Block("motif", number)
            if lettered := _LETTERED_ROW.fullmatch(text):
                block.letters += lettered[1].upper()
                text = lettered[2]
            _add_row(block, text, path, number)
            continue
        if block:
            yield block
        homer = _HOMER_HEADER.match(text)
        consensus = homer[1] if homer else ""
        name = homer[2] if homer else " ".join(text[1:].split()[:2])
        block = _Block(name or f"motif at line {number}", number, by_position=bool(homer))
    if block:
        # Only its consensus can show that a HOMER file was cut between two rows.
        if re.fullmatch("[ACGTRYSWKMBDHVN]+", consensus) and len(block.rows) < len(consensus):
            block.promised_width = len(consensus)
        yield block


def _add_row(block: _Block, text: str, path: Path, number: int) -> None:
    try:
        row = [float(cell) for cell in text.split()]
    except ValueError:
        raise InputError(
            f"expected a motif's counts or probabilities, found {text[:40]!r}; "
            "give JASPAR, pfm, MEME or HOMER text",
            path,
            number,
        ) from None
    if not all(0 <= value < 1e15 for value in row):
        raise InputError(
            "a motif needs counts or probabilities, which are finite and never negative; "
            "export those in place of log-odds scores",
            path,
            number,
        )
    if max(len(row), len(block.rows) + 1) > MAX_WIDTH:
        raise InputError(f"motif {block.name!r} is over {MAX_WIDTH} bases wide", path, number)
    block.rows.append(row)


def _probabilities(block: _Block, path: Path) -> NDArray[np.float64]:
    def damaged(cause: str) -> InputError:
        advice = "the file is cut short or damaged, so export it again"
        return InputError(f"motif {block.name!r} {cause}; {advice}", path, block.line)

    if not any(block.rows):
        raise damaged("has no matrix")
    if len({len(row) for row in block.rows}) > 1:
        raise damaged("has rows of different lengths")
    matrix = np.array(block.rows)
    if block.letters:
        if "".join(sorted(block.letters)) != _BASES or len(matrix) != len(_BASES):
            raise damaged("needs one row each for A, C, G and T")
        matrix = matrix[np.argsort(list(block.letters))].T
    elif _rows_are_bases(matrix, block.by_position):
        matrix = matrix.T
    if matrix.shape[1] != len(_BASES):
        raise damaged("does not have four bases at each position")
    if block.promised_width not in (0, len(matrix)):
        raise damaged(f"has {len(matrix)} of its {block.promised_width} positions")
    totals = matrix.sum(axis=1, keepdims=True)
    if not totals.all():
        raise damaged("has a position with no counts")
    return matrix / totals


def _rows_are_bases(matrix: NDArray[np.float64], by_position: bool) -> bool:
    """A square matrix hides its orientation, but its positions all sum to about the same."""
    if matrix.shape != (len(_BASES), len(_BASES)):
        return len(matrix) == len(_BASES)
    return not by_position and bool(np.ptp(matrix.sum(axis=0)) <= np.ptp(matrix.sum(axis=1)))
