"""Transcripts from GTF and GFF3 files, which differ only in how attributes are written."""

import itertools
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.text import reading

CODING_BIOTYPES = ("protein_coding", "protein-coding", "protein coding", "mRNA")
_PARTS = ("exon", "CDS")
_GENE_NAME = ("gene_name", "gene")
_BIOTYPE = ("transcript_type", "transcript_biotype", "biotype", "gene_type", "gene_biotype")
_FIELDS = ["line", "chrom", "start", "end", "strand", "gene", "gene_id", "coding"]
_POSITION = re.compile(r"\d{1,15}", re.ASCII)


@dataclass(slots=True)
class _Feature:
    line: int
    chrom: str
    start: int
    end: int
    strand: str
    kind: str
    gene: str
    gene_id: str
    biotype: str
    parent: str


@dataclass
class _Features:
    """What has been read so far, by chromosome and identifier."""

    genes: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    transcripts: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    # Spans of exons, for files that give their transcripts no row.
    implied: dict[tuple[str, str], _Feature] = field(default_factory=dict)


def is_gff(cells: list[str]) -> bool:
    """Whether a line's tab-separated cells are laid out as in GTF and GFF3."""
    return (
        len(cells) >= 9
        and not _POSITION.fullmatch(cells[2].strip())
        and all(_POSITION.fullmatch(cell.strip()) for cell in cells[3:5])
    )


def read_gff(path: Path, rows: int | None = None) -> pd.DataFrame:
    """One row for each transcript, or for a gene that has none, indexed by line number."""
    found = _Features()
    last_transcript = "\n"
    for number, line in itertools.islice(reading.lines(path), rows):
        cells = line.split("\t", 8)
        if len(cells) < 9:
            if line.startswith(">"):  # GFF3 may end with the genome's sequence.
                break
            raise InputError(
                f"expected the 9 tab-separated columns of GTF or GFF3 but found {len(cells)}: "
                "the file may be cut short, so download it again",
                path,
                number,
            )
        role = _role(cells[2])
        # Nine rows in ten are parts of the transcript just read, and need no parsing.
        if role is None or (role == "part" and last_transcript in cells[8]):
            continue
        feature, names = _parse(cells, role, path, number)
        if role == "part":
            for name in names:
                span = found.implied.setdefault((feature.chrom, name), replace(feature))
                span.start, span.end = min(span.start, feature.start), max(span.end, feature.end)
        elif role == "gene":
            found.genes[feature.chrom, names[0]] = feature
        else:
            # UCSC gives each copy of a duplicated transcript the same name.
            repeated = (feature.chrom, names[0]) in found.transcripts
            found.transcripts[feature.chrom, f"\n{number}" if repeated else names[0]] = feature
            last_transcript = _as_parent(names[0], cells[8])
    return _table(found)


@lru_cache(maxsize=256)
def _role(kind: str) -> str | None:
    if kind in _PARTS:
        return "part"
    if kind.endswith("gene"):
        return "gene"
    if kind.endswith(("RNA", "transcript", "gene_segment")):
        return "transcript"
    return None


def _is_gff3(attributes: str) -> bool:
    return "=" in attributes.lstrip().partition(" ")[0]


def _as_parent(name: str, attributes: str) -> str:
    """How a transcript's exons name it."""
    return f"Parent={name};" if _is_gff3(attributes) else f'transcript_id "{name}"'


def _attributes(cell: str) -> dict[str, str]:
    if _is_gff3(cell):
        pairs = (pair.strip().partition("=") for pair in cell.split(";"))
        return {key: value for key, _, value in pairs}
    pairs = (pair.strip().partition(" ") for pair in cell.split(";"))
    return {key: value.strip('" ') for key, _, value in pairs}


def _first(attributes: dict[str, str], keys: tuple[str, ...]) -> str:
    return next(filter(None, map(attributes.get, keys)), "")


def _parse(cells: list[str], role: str, path: Path, line: int) -> tuple[_Feature, list[str]]:
    """A row, with its own identifier or, for an exon, those of its transcripts."""
    start, end = cells[3].strip(), cells[4].strip()
    if not (_POSITION.fullmatch(start) and _POSITION.fullmatch(end) and 0 < int(start) <= int(end)):
        raise InputError(
            f"columns 4 and 5 must be a 1-based start and an end, not {start!r} and {end!r}",
            path,
            line,
        )
    found = _attributes(cells[8])
    is_gene = role == "gene"
    if role == "part":
        names = _first(found, ("Parent", "transcript_id", "gene_id")).split(",")
        if not names[0]:
            raise InputError("this exon names no transcript_id or Parent: add one", path, line)
    else:
        names = [_first(found, ("ID", "gene_id" if is_gene else "transcript_id")) or f"\n{line}"]
    feature = _Feature(
        line=line,
        chrom=cells[0].strip(),
        start=int(start) - 1,
        end=int(end),
        strand=cells[6].strip(),
        kind=cells[2],
        gene=_first(found, (*_GENE_NAME, "Name") if is_gene else _GENE_NAME),
        gene_id=_first(found, ("gene_id", "ID") if is_gene else ("gene_id",)),
        biotype=_first(found, _BIOTYPE),
        parent=_first(found, ("Parent", "gene_id")).partition(",")[0],
    )
    return feature, names


def _table(found: _Features) -> pd.DataFrame:
    known = found.transcripts.keys() | found.genes.keys()
    features = [
        # A mature miRNA is cut from its parent transcript: it has no start site of its own.
        *(
            feature
            for feature in found.transcripts.values()
            if feature.kind != "miRNA" or (feature.chrom, feature.parent) not in found.transcripts
        ),
        *(span for key, span in found.implied.items() if key not in known),
    ]
    with_transcripts = {(feature.chrom, feature.parent) for feature in features}
    features += [gene for key, gene in found.genes.items() if key not in with_transcripts]
    rows = [_row(f, found.genes.get((f.chrom, f.parent), f)) for f in features]
    return pd.DataFrame(rows, columns=_FIELDS).set_index("line")


def _row(feature: _Feature, gene: _Feature) -> tuple[int, str, int, int, str, str, str, bool]:
    gene_id = unquote(feature.gene_id or gene.gene_id or feature.parent)
    biotype = feature.biotype or gene.biotype or (feature.kind if "RNA" in feature.kind else "")
    return (
        feature.line,
        feature.chrom,
        feature.start,
        feature.end,
        feature.strand,
        unquote(feature.gene or gene.gene) or gene_id,
        gene_id,
        biotype in ("", *CODING_BIOTYPES),
    )
