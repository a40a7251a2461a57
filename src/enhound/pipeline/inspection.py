"""What the head of one input file tells, without a look at any other file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd

from enhound.base.errors import InputError, explained
from enhound.formats.annotation import fasta
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.methylation import sniffing
from enhound.formats.reads import any_format, cram
from enhound.formats.reads.counts import read_counts_genome
from enhound.formats.reads.rows import first_reads
from enhound.formats.sheets import evidence
from enhound.formats.sheets.identify import HEAD_ROWS, kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.archive import archive_kind

Use = Literal["sample", "control", "evidence", "genome", "annotation", "regions"]


@dataclass(frozen=True)
class Subject:
    """A file, and what it is given as."""

    use: Use
    file: Path
    mark: str = ""
    format: str | None = None


@dataclass
class Facts:
    """Plain values only, so that they can pass between machines as JSON."""

    kind: str = ""
    problem: str = ""
    sizes: dict[str, int] = field(default_factory=dict)  # from a header
    extents: dict[str, int] = field(default_factory=dict)  # how far the first rows reach
    assemblies: list[str] = field(default_factory=list)  # that its rows name
    value_range: tuple[float, float] = (0, 0)
    has_counts: bool = True
    needs_fasta: str = ""  # why it cannot be read without one


def inspect(subject: Subject) -> Facts:
    try:
        if subject.file.exists() and not subject.file.is_file():
            raise InputError("it must be a file, not a folder or a pipe.", subject.file)
        return _inspect(subject)
    except (InputError, OSError) as error:
        return Facts(problem=explained(error))


def _inspect(subject: Subject) -> Facts:
    file, row = subject.file, Row("", subject.mark, subject.file, format=subject.format)
    match subject.use:
        case "genome":
            kind = "fasta" if fasta.is_fasta(file) else "sizes"
            return Facts(kind, sizes=read_genome(file).sizes)
        case "annotation":
            return Facts("annotation", extents=_extents(read_annotation(file, rows=HEAD_ROWS).tss))
        case "regions":
            return _region_facts("regions", file)
        case "evidence":
            return _evidence_facts(row)
        case "control":
            return _read_facts(file)
    match kind_of(row):
        case "reads":
            return _read_facts(file)
        case "peaks":
            return _region_facts("peaks", file)
        case "methylation":
            return _methylation_facts(row)
    track = BigWig(file)
    return Facts("bigwig", sizes=track.genome.sizes, value_range=(track.minimum, track.maximum))


def _region_facts(kind: str, file: Path) -> Facts:
    return Facts(kind, extents=_extents(read_regions(file, rows=HEAD_ROWS)))


def _read_facts(file: Path) -> Facts:
    header = read_counts_genome(file) if archive_kind(file) else any_format.reads_genome(file)
    if header is None:
        first_reads(file)  # refuses peaks and signal
        return _region_facts("reads", file)
    is_cram = any_format.binary_format(file) == "cram"
    return Facts("reads", sizes=header.sizes, needs_fasta=cram.NEEDS_FASTA if is_cram else "")


def _methylation_facts(row: Row) -> Facts:
    found = sniffing.require_calls(row.file, row.format)
    facts = Facts("methylation", has_counts=found.has_counts)
    if found.ambiguous:
        facts.needs_fasta = sniffing.AMBIGUOUS
    if not archive_kind(row.file):
        facts.extents = _extents(sniffing.head_sites(row.file, found))
    return facts


def _evidence_facts(row: Row) -> Facts:
    evidence.require_category(row)
    if evidence.needs_fasta(row):
        evidence.check_matrices(row.file)
        return Facts("motifs", needs_fasta=evidence.MATRICES_NEED_FASTA)
    head = evidence.read_evidence(row, None, rows=HEAD_ROWS)
    assemblies = head["assembly"].dropna().unique().tolist() if "assembly" in head else []
    return Facts(row.mark, extents=_extents(head), assemblies=assemblies)


def _extents(regions: pd.DataFrame) -> dict[str, int]:
    ends = regions.groupby("chrom", observed=True)["end"].max()
    return {str(chrom): int(end) for chrom, end in ends.items()}
