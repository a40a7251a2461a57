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

CODING_BIOTYPES = (
    "protein_coding",
    "protein-coding",
    "protein coding",
    "mRNA",
    "protein_coding_gene",
)
_PARTS = ("exon", "CDS")
_GENE_NAME = ("gene_name", "gene_symbol", "gene")
_BIOTYPE = (
    "transcript_type",
    "transcript_biotype",
    "biotype",
    "gene_type",
    "gene_biotype",
    "locus_type",
)
# Kinds of row that may or may not be coding.
_SAY_NOTHING = ("gene", "transcript", "primary_transcript", *_PARTS)
_PRECURSORS = ("pre_miRNA", "miRNA_primary_transcript", "primary_transcript")
_GTF_PAIR = re.compile(r'([^\s;"]+) +(?:"([^"]*)"|([^;]*))')
_ENTREZ = re.compile(r"GeneID(?::|%3A)(\d+)")  # among NCBI's cross-references
_FIELDS = ["line", "chrom", "start", "end", "strand", "gene", "gene_id", "coding", "transcript"]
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
    name: str
    entrez: str


@dataclass
class _Features:
    """What has been read so far, by chromosome and identifier."""

    genes: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    transcripts: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    # Spans of exons, for files that give their transcripts no row.
    implied: dict[tuple[str, str], _Feature] = field(default_factory=dict)
    with_cds: set[tuple[str, str]] = field(default_factory=set)


def gff_cells(line: str) -> list[str]:
    cells = line.split("\t", 8)
    if cells[-1].startswith('"'):  # as a spreadsheet saves a cell that holds quotes
        return [
            cell.strip().removeprefix('"').removesuffix('"').replace('""', '"') for cell in cells
        ]
    return cells


def is_gff(cells: list[str]) -> bool:
    """Whether a line's tab-separated cells are laid out as in GTF and GFF3."""
    return (
        len(cells) >= 9
        and not _POSITION.fullmatch(cells[2].strip())
        and cells[2] not in ("+", "-")  # as in genePred
        and all(_POSITION.fullmatch(cell.strip()) for cell in cells[3:5])
    )


def read_gff(path: Path, rows: int | None = None) -> pd.DataFrame:
    """One row for each transcript, or for a gene that has none, indexed by line number."""
    found = _Features()
    last_transcript, last_key = "\n", ("", "")
    for number, line in itertools.islice(reading.lines(path), rows):
        cells = gff_cells(line)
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
            if cells[2] == "CDS":
                found.with_cds.add(last_key)
            continue
        feature, names = _parse(cells, role, path, number)
        if role == "part":
            keys = [(feature.chrom, name) for name in names]
            if feature.kind == "CDS":
                found.with_cds.update(keys)
                # TAIR names a protein, which is no transcript, as a second parent.
                keys = [key for key in keys if key in found.transcripts] or keys
            for key in keys:
                span = found.implied.setdefault(key, replace(feature, name=key[1]))
                span.start, span.end = min(span.start, feature.start), max(span.end, feature.end)
        elif role == "gene":
            found.genes[feature.chrom, names[0]] = feature
        else:
            # UCSC gives each copy of a duplicated transcript the same name.
            repeated = (feature.chrom, names[0]) in found.transcripts
            found.transcripts[feature.chrom, f"\n{number}" if repeated else names[0]] = feature
            last_transcript = _as_parent(names[0], cells[8]) if feature.parent else "\n"
            last_key = feature.chrom, names[0]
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
    return {key: (quoted or bare).strip() for key, quoted, bare in _GTF_PAIR.findall(cell)}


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
    if not found and role != "part" and (bare := cells[8].strip(' ;."')):  # as AUGUSTUS writes
        found = {"gene_id" if is_gene else "transcript_id": bare}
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
        # Under a coding gene, RefSeq marks a transcript that does not code by its gbkey alone.
        biotype=_first(found, (*_BIOTYPE, "gbkey") if cells[2] == "transcript" else _BIOTYPE),
        parent=_first(found, ("Parent", "Derives_from", "gene_id")).partition(",")[0],
        name=names[0],
        entrez=entrez[1] if (entrez := _ENTREZ.search(cells[8])) else "",
    )
    return feature, names


def _table(found: _Features) -> pd.DataFrame:
    known = found.transcripts.keys() | found.genes.keys()
    transcripts = [_with_gene(each, found) for each in found.transcripts.values()]
    # A mature miRNA is cut from another transcript: it has no start site of its own.
    precursors = {(f.chrom, f.parent) for f in transcripts if f.kind in _PRECURSORS and f.parent}
    precursors |= found.transcripts.keys()
    features = [
        *(f for f in transcripts if f.kind != "miRNA" or (f.chrom, f.parent) not in precursors),
        *(span for key, span in found.implied.items() if key not in known),
    ]
    with_transcripts = {(feature.chrom, feature.parent) for feature in features}
    features += [gene for key, gene in found.genes.items() if key not in with_transcripts]
    genes = [found.genes.get((f.chrom, f.parent), f) for f in features]
    biotypes = list(map(_biotype, features, genes))
    tells_coding = bool(found.with_cds) or any(f.kind == "mRNA" for f in features)
    coding = [
        biotype in CODING_BIOTYPES
        if biotype
        else not tells_coding or (f.chrom, f.name) in found.with_cds
        for f, biotype in zip(features, biotypes, strict=True)
    ]
    rows = list(map(_row, features, genes, coding))
    return pd.DataFrame(rows, columns=_FIELDS).set_index("line")


def _with_gene(transcript: _Feature, found: _Features) -> _Feature:
    """A transcript whose row names no gene has that of its exons, or of its name: g1 for g1.t1."""
    if transcript.parent or transcript.name.startswith("\n"):
        return transcript
    exons = found.implied.get((transcript.chrom, transcript.name), transcript)
    gene_id = exons.gene_id or re.sub(r"\.t\d+$", "", transcript.name)
    return replace(transcript, parent=gene_id, gene=transcript.gene or exons.gene)


def _biotype(feature: _Feature, gene: _Feature) -> str:
    """An mRNA of a pseudogene or a transposon is not coding, nor is a coding gene's lncRNA."""
    own, of_gene = ("" if each.kind in _SAY_NOTHING else each.kind for each in (feature, gene))
    return feature.biotype or (own != "mRNA" and own) or gene.biotype or of_gene or own


def _row(
    feature: _Feature, gene: _Feature, coding: bool
) -> tuple[int, str, int, int, str, str, str, bool, str]:
    gene_id = unquote(feature.gene_id or gene.gene_id or feature.parent)
    name = unquote(feature.gene or gene.gene) or gene_id
    place = feature.chrom, feature.start, feature.end, feature.strand
    # Ensembl's and RefSeq's GFF3 put the kind of row before its identifier.
    transcript = re.sub(r"^(transcript:|rna-|\n.*)", "", feature.name)
    other_ids = f"{transcript} {feature.entrez or gene.entrez}".strip()
    return feature.line, *place, name, gene_id, coding, other_ids
