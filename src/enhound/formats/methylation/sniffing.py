"""Telling the formats of methylation calls apart by the heads of their files."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.formats.methylation.layouts import FORMATS, LAYOUTS, Layout
from enhound.formats.stored.archive import Archive, archive_kind
from enhound.formats.text import reading

COUNTS_KIND, COUNTS_VERSION = "methylation counts", 1
AMBIGUOUS = (
    "its rows have six columns and are one base wide, so they may be merged CpGs counted from 1 "
    "(Bismark's merged_CpG_evidence.cov) or single cytosines counted from 0 (MethylDackel, "
    "BISCUIT, Bismark's zero.cov). Give a FASTA as --genome, or name the format with --format or "
    "in the samplesheet's format column: bismark-merged or bismark-zero-cov."
)
_NOT_MERGED = (
    "in this format its rows would be merged CpGs, but some start one base apart. For single "
    "cytosines counted from 0, the format is bismark-zero-cov."
)
_ENDS_IN_TOTALS = (
    "by its levels, column 6 counts all reads, where Bismark and MethylDackel count the "
    "unmethylated ones. Subtract column 5 from it, or give the file that the caller wrote."
)
_HEAD_LINES = 2_000
_LINES_ABOVE_DATA = 200
# It can match digits in one way only, or a row of many numbers would take minutes to refuse.
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_MODBAM = r"w n n (\d[a-z]+[A-Z]|mod[A-Z]) n [-+.] n n w n w"
# What the cells of a row look like, with `n` for a number and `w` for any word.
_SHAPES = {
    "atcgmap": r"w [ACGTN] n w w( n){10} w",
    "cgmap": r"w [CG] n w w w n n",
    "allc": r"w n [-+] [A-Za-z]+ n n( w)*",
    "bismark-report": r"w n [-+] n n [A-Za-z]+( w)*",
    "methylkit": r"w w n [-+FR] n n n",
    "modkit": r"w n n w n [-+.] n n w( n){9}",
    "modbam2bed": _MODBAM,
    "modbam2bed-extended": _MODBAM + r"( n){3,5}",
    "pb-cpg-tools": r"w n n n [A-Za-z]w n n n w( w)?",
    "gembs": r"w n n w n [-+.] n n w n n [A-Z]+ w w",
    "bedmethyl": r"w n n w n [-+.] n n w n n",
    "biscuit-context-counts": r"w n n [CG] w w w (n|\.) n n",
    "biscuit-context": r"w n n [CG] w w w (n|\.) n",
    "biscuit": r"w n n (n|\.) n( [CG]:w)?",
    "bismark-zero-cov": r"w n n (n|\.) n n( [CG]:w)?",
    "bedgraph": r"w n n n",
}
_PATTERNS = {
    name: re.compile(shape.replace(" ", "\t").replace("w", r"[^\t]*").replace("n", _NUMBER))
    for name, shape in _SHAPES.items()
}


@dataclass(frozen=True)
class Sniffed:
    """What a file's head tells. `format` is a key of LAYOUTS, or COUNTS_KIND for an archive."""

    path: Path
    format: str
    has_counts: bool = True
    # Whether positions count from 0 or from 1; with two, a FASTA tries them in this order.
    origins: tuple[int, ...] = ()
    # The origin cannot be told without a FASTA.
    ambiguous: bool = False
    # Why the file cannot be used, although it is a methylation caller's output.
    refusal: str = ""
    separator: str = "\t"
    headers: frozenset[str] = frozenset()
    # Bases that an allc file's context shows before the cytosine.
    context_offset: int = 0
    # Some rows start one base apart, as merged CpGs never do.
    adjacent: bool = False
    # The user named the format.
    named: bool = False
    # Its cells are in quotes, as a spreadsheet or R writes them.
    quoted: bool = False

    @property
    def is_text(self) -> bool:
        return self.format != COUNTS_KIND


def sniff(path: Path, format: str | None = None) -> Sniffed | None:
    """Describe a file of methylation calls or counts; None for any other, unless told `format`."""
    if format and format not in FORMATS:
        known = ", ".join(FORMATS)
        raise InputError(f'"{format}" is not one of {known}.{suggestion(format, FORMATS)}', path)
    if kind := archive_kind(path):
        if kind != COUNTS_KIND:
            return None
        with Archive(path, COUNTS_KIND, COUNTS_VERSION) as archive:
            return Sniffed(path, COUNTS_KIND, bool(archive.header.get("has_counts")))
    headers, separator, numbered, quoted = _head(path)
    rows = list(numbered.values())
    if not rows:
        return None
    title = "\n".join(headers)
    named = format not in (None, "", "auto")
    name = format if named else _guess(rows, title)
    if not name:
        return None
    layout = LAYOUTS[name]
    width = _usual_width(rows) or 0
    sites = set(_sites(numbered, layout).values())
    adjacent = not sites.isdisjoint((chrom, start + 1) for chrom, start in sites)
    merged = name.startswith("bismark") and layout.end == 2 and width + layout.origin == 2
    ambiguous = not named and name == "bismark-zero-cov" and not adjacent and width == 1
    refusal = _refusal(title)
    if adjacent and merged:
        refusal = refusal or _NOT_MERGED
    if not named and name in ("bismark-cov", "bismark-zero-cov") and _ends_in_totals(rows):
        refusal = _ENDS_IN_TOTALS
    return Sniffed(
        path,
        name,
        layout.has_counts,
        (1, 0) if ambiguous or (name == "bismark-report" and not named) else (layout.origin,),
        ambiguous,
        refusal,
        separator,
        frozenset(headers),
        _context_offset(rows) if name == "allc" else 0,
        adjacent,
        named,
        quoted,
    )


def require_calls(path: Path, format: str | None = None) -> Sniffed:
    """`sniff` for a file that has to be usable calls."""
    sniffed = sniff(path, format)
    if sniffed is None:
        rows = {} if archive_kind(path) else _head(path)[2]
        line = next(iter(rows), None)
        cause = f'"{" ".join(rows[line])[:80]}" is not a row' if line else "it holds no rows"
        raise InputError(
            f"{cause} of methylation calls. Give one sample's allc, Bismark coverage or cytosine "
            "report, MethylDackel, methylKit, bedMethyl, CGmap, BISCUIT or pb-CpG-tools file as "
            "it was written. "
            "If it is one, name its format with --format to learn which cell is wrong.",
            path,
            line,
        )
    if sniffed.refusal:
        raise InputError(sniffed.refusal, path)
    return sniffed


def head_sites(path: Path, sniffed: Sniffed) -> pd.DataFrame:
    """The first rows of a text file as 1-bp regions indexed by line, for `Genome.place`."""
    sites = _sites(_head(path)[2], LAYOUTS[sniffed.format])
    frame = pd.DataFrame(list(sites.values()), index=list(sites), columns=["chrom", "start"])
    start = frame["start"] - sniffed.origins[0]
    return frame.assign(chrom=frame["chrom"].astype("category"), start=start, end=start + 1)


def _sites(rows: dict[int, list[str]], layout: Layout) -> dict[int, tuple[str, int]]:
    return {
        line: (row[layout.chrom], int(position))
        for line, row in rows.items()
        for position in _numbers([row], layout.position)
    }


def _head(path: Path) -> tuple[list[str], str, dict[int, list[str]], bool]:
    """The lines above the data, the separator, the first rows' cells by line, and if quoted."""
    with reading.open_binary(path) as stream:
        if b"\0" in stream.read(256):
            return [], "\t", {}, False
    headers, separator, quoted = [], "\t", False
    rows: dict[int, list[str]] = {}
    for number, line in reading.head(path, _HEAD_LINES, comments=True):
        if not rows:
            separator = reading.separator_of(line.strip()).replace(r"\s+", " ")
        # gemBS quotes one cell, which is never read.
        is_quoted = line.startswith('"') or (separator in ",;" and '"' in line)
        written, line = line, unquoted(line, separator) if is_quoted else line
        cells = [cell.strip(' "') for cell in line.rstrip().split(separator.strip(" ") or None)]
        cells[9:] = " ".join(cells[9:]).split()  # early modkit has spaces after column 10
        if reading.is_data(line) and (rows or len(_numbers([[cell] for cell in cells], 0)) > 1):
            rows[number], quoted = cells, quoted or is_quoted
        elif not rows and number <= _LINES_ABOVE_DATA:
            headers += [written.strip(), unquoted(written, separator).strip()]
    return headers, separator, rows, quoted


def unquoted(text: str, separator: str) -> str:
    """Without quotes, or the separators between them, as in a colour."""
    return re.sub(r'"([^"\n]*)"', lambda cell: cell[1].replace(separator, "_"), text)


def _guess(rows: list[list[str]], title: str) -> str | None:
    votes = Counter(
        next((name for name, shape in _PATTERNS.items() if shape.fullmatch("\t".join(row))), None)
        for row in rows[:25]
    )
    name = max(votes, key=lambda name: votes[name] + 0.5 * bool(name))
    if name is None or LAYOUTS[name].end is None:
        return name
    width = _usual_width(rows)
    if name == "bismark-zero-cov" and width == 0:
        return "bismark-cov"
    if width not in (1, 2):
        return None
    if name == "bismark-zero-cov" and re.search(r"methylation levels|type=\"bedGraph\"", title):
        return "methyldackel"
    if name == "modbam2bed" and all(row[3:5] == ["5mC", *row[9:10]] for row in rows[:25]):
        return "bedmethyl"  # its score is its depth, as ENCODE has it
    if name in ("bedgraph", "biscuit"):
        highest = max(_numbers(rows, 3), default=0)
        if name == "biscuit":
            return name if highest <= 1 else None
        in_percent = "track type=bedGraph" in title.splitlines() or not 0 < highest <= 1
        return "bedgraph-fraction" if "methylation fractions" in title or not in_percent else name
    return name


def _refusal(title: str) -> str:
    """MethylDackel names what it wrote at the end of its track line."""
    written = re.search(r'(C(?:pG|HG|HH))( [a-z ]*methylation [a-z]+)"', title)
    if written and written[1] != "CpG":
        return f"it holds {written[1]} sites, but CG sites are needed. Use the _CpG.bedGraph file."
    if written and re.search("counts|logit", written[2]):
        return f"it holds{written[2]}, not levels. Use the _CpG.bedGraph file of six columns."
    return ""


def _ends_in_totals(rows: list[list[str]]) -> bool:
    """Whether column 4, as a percentage or a fraction, is column 5 over 6, not over their sum."""
    votes = []
    for row in rows[:200]:
        cells = _numbers([[cell] for cell in row[3:6]], 0)
        if len(cells) == 3 and cells[1]:
            level, methylated, last = cells
            of_sum, of_last = (
                any(abs(level * scale * reads - 100 * methylated) <= reads for scale in (1, 100))
                for reads in (methylated + last, last)
            )
            votes.append(of_last and not of_sum)
    return len(votes) >= 3 and 2 * sum(votes) > len(votes)


def _numbers(rows: list[list[str]], column: int) -> list[float]:
    cells = (row[column] for row in rows if len(row) > column)
    return [min(float(cell), 2.0**53) for cell in cells if re.fullmatch(_NUMBER, cell)]


def _usual_width(rows: list[list[str]]) -> float | None:
    ends = (_numbers([row], 1) + _numbers([row], 2) for row in rows[:25])
    widths = Counter(pair[1] - pair[0] for pair in ends if len(pair) == 2)
    return max(widths, key=widths.__getitem__, default=None)


def _context_offset(rows: list[list[str]]) -> int:
    contexts = [row[3].upper() for row in rows if len(row) > 3]
    return next((at for at in range(8) if all(c[at : at + 1] == "C" for c in contexts)), 0)
