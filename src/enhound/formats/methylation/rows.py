"""The CG rows of a text file of methylation calls, a block at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.formats.methylation.layouts import LAYOUTS, Column
from enhound.formats.methylation.sniffing import Sniffed, unquoted
from enhound.formats.text import reading
from enhound.formats.text.blocks import Block, blocks
from enhound.formats.text.fields import ABSENT, split_fields
from enhound.genome.chromosomes import is_mitochondrion
from enhound.genome.cytosines import BOTH, MINUS, PLUS, UNLABELLED, Axis, Calls

BLOCK = 1 << 21
MOST_READS = 10_000_000
_STRANDS = dict.fromkeys("+FC", PLUS) | dict.fromkeys("-RG", MINUS) | {".": BOTH}
_UNKNOWN = -1
_CG_CONTEXTS = ("CG", "HCG")  # BISCUIT writes the second for NOMe-seq


@dataclass
class RowTally:
    """What became of the rows."""

    rows: int = 0
    off_genome: Counter[str] = field(default_factory=Counter)
    other_contexts: Counter[str] = field(default_factory=Counter)

    def add(self, other: "RowTally") -> None:
        self.rows += other.rows
        self.off_genome += other.off_genome
        self.other_contexts += other.other_contexts


@dataclass(frozen=True)
class RowReader:
    """Turns blocks of one file into covered CG calls on the axis."""

    sniffed: Sniffed
    axis: Axis
    origin: int

    def blocks(self) -> Iterator[Block]:
        return blocks(self.sniffed.path, BLOCK)

    def read(self, numbered: Block) -> tuple[Calls, RowTally]:
        with np.errstate(invalid="ignore", over="ignore"):
            return _Lines(self, *numbered).calls()


class _Lines:
    """The lines of one block; `kept` shrinks as the rules are applied."""

    def __init__(self, reader: RowReader, first_line: int, content: bytes):
        if reader.sniffed.quoted:
            content = unquoted(content.decode("latin-1"), reader.sniffed.separator).encode(
                "latin-1"
            )
        self.reader, self.first_line, self.content = reader, first_line, content
        self.sniffed = reader.sniffed
        layout = self.layout = LAYOUTS[self.sniffed.format]
        words = {at for at in (layout.chrom, layout.strand, layout.context) if at is not None}
        numbers = {at for at in (layout.position, layout.end, *layout.values) if at is not None}
        self.fields = split_fields(content, numbers - words, words, self.sniffed.separator)
        self.kept = np.ones(len(self.fields.line_starts) - 1, bool)

    def calls(self) -> tuple[Calls, RowTally]:
        self._drop_comments()
        tally = RowTally(rows=int(np.count_nonzero(self.kept)))
        position = self.fields.columns[self.layout.position] - self.reader.origin
        strand = self._strands(position)
        methylated, total = self._counts(strand)
        position += self._chromosome_starts(position, tally)
        total = self._keep_cg(total, tally)
        self.kept &= methylated + total > 0
        rows = slice(None) if self.kept.all() else np.flatnonzero(self.kept)
        return Calls(
            position[rows].astype(np.int64),
            strand[rows].astype(np.uint8),
            methylated[rows].astype(np.uint32),
            total[rows].astype(np.uint32),
        ), tally

    def _drop_comments(self) -> None:
        suspect = self._by_word(self.layout.chrom, lambda word: word.startswith("#"))
        for column in self.fields.columns.values():
            suspect |= np.isnan(column)
        for row in np.flatnonzero(suspect).tolist():
            line = self._line(row)
            if reading.is_data(line) and line.strip() not in self.sniffed.headers:
                raise self._error(row, "a number is missing, negative or unreadable")
        self.kept &= ~suspect

    def _strands(self, position: Column) -> NDArray[np.int64]:
        layout, sniffed = self.layout, self.sniffed
        self._reject((position < 0) | (position != np.rint(position)), "the position is impossible")
        if layout.strand is None:
            strand = np.full(len(position), BOTH if layout.merged else UNLABELLED)
        else:
            strands = _STRANDS | ({".": UNLABELLED} if sniffed.adjacent else {})
            if sniffed.format == "atcgmap":  # it lists every base
                strands |= dict.fromkeys("ATN", UNLABELLED)
            strand = self._by_word(layout.strand, lambda word: strands.get(word, _UNKNOWN))
            self._reject(strand == _UNKNOWN, "the strand is unreadable")
            # A minus strand's cytosine at a contig's first base has no partner to be moved to.
            strand[(position == 0) & (strand == MINUS)] = PLUS
        if layout.end is not None:
            width = self.fields.columns[layout.end] - position
            self._reject((width != 1) & (width != 2), "it spans neither a cytosine nor a CpG")
            strand[width == 2] = BOTH
        return strand

    def _counts(self, strand: NDArray[np.int64]) -> tuple[Column, Column]:
        values = [
            strand == MINUS if column == self.layout.strand else self.fields.columns[column]
            for column in self.layout.values
        ]
        methylated, total = self.layout.counts(*values)
        covered = values[0] != ABSENT
        if not covered.all():
            methylated, total = np.where(covered, methylated, 0), np.where(covered, total, 0)
        fractional = (methylated != np.rint(methylated)) | (total != np.rint(total))
        self._reject(fractional, "read counts must be whole numbers")
        self._reject(methylated > total, "more than 100% of the reads are methylated")
        self._reject(total > MOST_READS, f"it has more than the limit of {MOST_READS:,} reads")
        return methylated, total

    def _chromosome_starts(self, position: Column, tally: RowTally) -> NDArray[np.int64]:
        axis = self.reader.axis
        chrom = self._by_word(self.layout.chrom, axis.genome.number)
        tally.off_genome = self._drop(chrom < 0, self.layout.chrom)
        for row in np.flatnonzero(self.kept & (position >= axis.sizes[chrom])):
            self.kept[row] = False
            if is_mitochondrion(axis.names[chrom[row]]):
                continue
            end = int(min(position[row], 2**53)) + 1
            line = self.first_line + int(row)
            axis.genome.check_position(axis.names[chrom[row]], end, self.sniffed.path, line)
        return axis.starts[chrom]

    def _keep_cg(self, total: Column, tally: RowTally) -> Column:
        column, offset = self.layout.context, self.sniffed.context_offset
        if column is None:
            return total
        self._reject(self._by_word(column, lambda word: not word), "the context is missing")
        if not self.layout.modifications:
            is_cg = self._by_word(
                column, lambda word: word[offset:].upper().startswith(_CG_CONTEXTS)
            )
        else:
            motif = min(filter(None, map(_cg_motif, self.fields.words)), key=len, default="")
            codes = {f"{code}{suffix}" for code in "mhC" for suffix in ("", motif)} | {
                "5mC",
                "modC",
            }
            is_cg = self._by_word(column, codes.__contains__)
            # A 5hmC row shares the coverage of the 5mC row at its site.
            total = np.where(self._by_word(column, lambda word: word.startswith("h")), 0, total)
        tally.other_contexts = self._drop(~is_cg, column)
        return total

    def _by_word(self, column: int, meaning: Callable[[str], int]) -> np.ndarray:
        meanings = np.array([meaning(word) for word in self.fields.words])
        return meanings[self.fields.columns[column].astype(np.intp)]

    def _drop(self, unwanted: NDArray[np.bool_], column: int) -> Counter[str]:
        """Leave rows out, and count them by their word in `column`."""
        counts = np.bincount(self.fields.columns[column][unwanted & self.kept].astype(np.intp))
        self.kept &= ~unwanted
        dropped: Counter[str] = Counter()
        for word in np.flatnonzero(counts):
            dropped[self.fields.words[word]] += int(counts[word])
        return dropped

    def _reject(self, wrong: NDArray[np.bool_], cause: str) -> None:
        if (wrong := wrong & self.kept).any():
            raise self._error(int(wrong.argmax()), cause)

    def _error(self, row: int, cause: str) -> InputError:
        shown = " ".join(self._line(row).split())[:80]
        return InputError(
            f'{cause} in "{shown}", read as {self.sniffed.format}. Mend the row, or name '
            "the right format with --format or in the samplesheet.",
            self.sniffed.path,
            self.first_line + int(row),
        )

    def _line(self, row: int) -> str:
        start, end = self.fields.line_starts[row : row + 2]
        return self.content[start:end].decode("utf-8-sig", errors="replace")


def _cg_motif(code: str) -> str:
    """The suffix of a modkit code such as `m,CG,0`, if its motif is a cytosine before a G."""
    parts = re.fullmatch(r"[mC](,([A-Z]+),(\d{1,3}))", code)
    return parts[1] if parts and parts[2].startswith("CG", int(parts[3])) else ""
