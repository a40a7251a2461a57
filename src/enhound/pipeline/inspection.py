"""What the head of one input file tells, without a look at any other file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd

from enhound.base.errors import InputError, explained
from enhound.formats.annotation import fasta
from enhound.formats.annotation.expression import read_expression_table
from enhound.formats.annotation.gene_list import read_gene_list
from enhound.formats.annotation.gene_sets import read_gene_sets
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.rna_changes import read_rna_changes
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variant_lists import variants_layout
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.methylation import sniffing
from enhound.formats.reads import any_format, cram
from enhound.formats.reads.counts import is_read_counts
from enhound.formats.reads.rows import first_reads
from enhound.formats.sheets import evidence
from enhound.formats.sheets.identify import HEAD_ROWS, kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.archive import archive_kind
from enhound.formats.stored.signal import room_for
from enhound.genome.assemblies import assembly_named
from enhound.steps.shared.loading import unit_of_row

Role = Literal[
    "sample",
    "control",
    "evidence",
    "genome",
    "annotation",
    "regions",
    "expression",
    "genes",
    "variants",
    "motifs",
    "gene_sets",
    "rna_changes",
]
_HEAD_MOTIFS = 20


@dataclass(frozen=True)
class GivenFile:
    """A file, and what it is given as."""

    role: Role
    file: Path
    mark: str = ""
    format: str | None = None


@dataclass
class Inspection:
    """Plain values only, so that they can pass between machines as JSON."""

    kind: str = ""
    problem: str = ""
    sizes: dict[str, int] = field(default_factory=dict)  # from a header
    extents: dict[str, int] = field(default_factory=dict)  # the last start in the first rows
    assemblies: list[str] = field(default_factory=list)  # that its rows name
    value_range: tuple[float, float] = (0, 0)
    unit: str = ""  # of a bigWig
    room: int = 0  # about the bytes that it takes once prepared
    has_counts: bool = True
    is_binned: bool = False  # reads that are only counts in bins
    needs_fasta: str = ""  # why it cannot be read without one


def inspect(given: GivenFile) -> Inspection:
    try:
        return identify(given)
    except (InputError, OSError) as error:
        return Inspection(problem=explained(error))


def identify(given: GivenFile) -> Inspection:
    """As `inspect`, but a problem is raised."""
    is_name = given.role == "genome" and assembly_named(given.file)
    if given.file.exists() and not given.file.is_file() and not is_name:
        raise InputError("it must be a file, not a folder or a pipe.", given.file)
    file, row = given.file, Row("", given.mark, given.file, format=given.format)
    match given.role:
        case "genome":
            kind = "fasta" if fasta.is_fasta(file) else "sizes"
            return Inspection(kind, sizes=read_genome(file).sizes)
        case "annotation":
            return Inspection(
                "annotation", extents=_extents(read_annotation(file, rows=HEAD_ROWS).tss)
            )
        case "regions":
            return _inspect_region("regions", file)
        case "expression":
            read_expression_table(file)
            return Inspection("expression")
        case "genes":
            read_gene_list(file)
            return Inspection("genes")
        case "variants":
            variants_layout(file)
            return Inspection("variants")
        case "motifs":
            return _inspect_motifs(file)
        case "gene_sets":
            read_gene_sets([file])
            return Inspection("gene_sets")
        case "rna_changes":
            read_rna_changes(file)
            return Inspection("rna_changes")
        case "evidence":
            return _inspect_evidence(row)
        case "control":
            return _inspect_read(file)
    match kind_of(row):
        case "reads":
            return _inspect_read(file)
        case "peaks":
            return _inspect_region("peaks", file)
        case "methylation":
            return _inspect_methylation(row)
        case "sample":
            raise InputError("it is a prepared sample. Give the files that it was made from.", file)
    track = BigWig(file)
    unit = unit_of_row(row, track)
    return Inspection(
        "bigwig",
        sizes=track.genome.sizes,
        value_range=track.value_range,
        unit=unit,
        # A track that is finer than the bins stays so, and is no longer compressed.
        room=max(room_for(track.genome.bases_of(track.chromosomes_with_data)), file.stat().st_size),
    )


def _inspect_region(kind: str, file: Path) -> Inspection:
    return Inspection(kind, extents=_extents(read_regions(file, rows=HEAD_ROWS)))


def _inspect_read(file: Path) -> Inspection:
    header = any_format.header_genome(file)
    if header is None:
        return Inspection("reads", extents=_extents(first_reads(file)))
    needs_fasta = cram.NEEDS_FASTA if any_format.binary_format(file) == "cram" else ""
    return Inspection(
        "reads", sizes=header.sizes, needs_fasta=needs_fasta, is_binned=is_read_counts(file)
    )


def _inspect_methylation(row: Row) -> Inspection:
    found = sniffing.require_calls(row.file, row.format)
    inspection = Inspection("methylation", has_counts=found.has_counts)
    if found.ambiguous:
        inspection.needs_fasta = sniffing.AMBIGUOUS
    if not archive_kind(row.file):
        inspection.extents = _extents(sniffing.head_sites(row.file, found))
    return inspection


def _inspect_evidence(row: Row) -> Inspection:
    evidence.require_category(row)
    if evidence.needs_fasta(row):
        return _inspect_motifs(row.file)
    head = evidence.read_evidence(row, None, rows=HEAD_ROWS)
    assemblies = head["assembly"].dropna().unique().tolist() if "assembly" in head else []
    return Inspection(row.mark, extents=_extents(head), assemblies=assemblies)


def _inspect_motifs(file: Path) -> Inspection:
    read_motifs(file, most=_HEAD_MOTIFS)  # for the problems that they show
    return Inspection("motifs", needs_fasta=MATRICES_NEED_FASTA)


def _extents(regions: pd.DataFrame) -> dict[str, int]:
    starts = regions.groupby("chrom", observed=True)["start"].max()
    return {str(chrom): int(start) + 1 for chrom, start in starts.items()}
