"""Aligned reads in any format, told apart by content."""

import re
from collections.abc import Iterator
from pathlib import Path

from enhound.formats.reads import bam, cram
from enhound.formats.reads.counts import read_counts_genome
from enhound.formats.reads.fragments import fragments_genome, is_fragments
from enhound.formats.reads.rows import row_batches, sniff_rows
from enhound.formats.stored.archive import archive_kind
from enhound.formats.text.reading import open_binary
from enhound.genome.alignments import Batch
from enhound.genome.chromosomes import Genome

# What nf-core/cutandrun calls the BAM that it flags. Picard and samtools put that in the header.
_CUTANDRUN = rb"\.target\.markdup"
_IGG = rb"(?i)igg[^\s/]{0,100}" + _CUTANDRUN


def sniff(path: Path) -> str | None:
    """Name the format from the file's head: bam, cram, a layout of rows, or None if not reads."""
    return binary_format(path) or sniff_rows(path)


def reads_genome(path: Path) -> Genome | None:
    """The genome in the header of a BAM or CRAM; None for any other file."""
    if (kind := binary_format(path)) == "bam":
        return bam.read_header(path)[0]
    return cram.cram_genome(path) if kind == "cram" else None


def header_genome(path: Path) -> Genome | None:
    """As `reads_genome`, or that of stored fragments or counts."""
    if archive_kind(path):
        return fragments_genome(path) if is_fragments(path) else read_counts_genome(path)
    return reads_genome(path)


def keeps_duplicates(path: Path) -> bool:
    """Whether the file's maker counts the duplicates that it flagged. It drops those of an IgG."""
    if (kind := binary_format(path)) is None:
        return False
    header = bam.read_header(path)[2] if kind == "bam" else cram.header_text(path)
    return bool(re.search(_CUTANDRUN, header)) and not re.search(_IGG, header)


def batches(path: Path, genome: Genome, fasta: Path | None, threads: int) -> Iterator[Batch]:
    """Every read in the file's order. Text is taken for reads even where `sniff` is in doubt."""
    match binary_format(path):
        case "bam":
            return bam.bam_batches(path, threads)
        case "cram":
            return cram.cram_batches(path, fasta, threads)
    return row_batches(path, genome, threads)


def binary_format(path: Path) -> str | None:
    with open_binary(path) as stream:
        return {bam.MAGIC: "bam", cram.MAGIC: "cram"}.get(stream.read(4))
