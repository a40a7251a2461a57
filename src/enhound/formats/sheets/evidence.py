"""The rows of an evidence sheet: their categories, and the reader for each."""

import itertools
from pathlib import Path

import pandas as pd

from enhound.annotate.activity import CATEGORIES
from enhound.base.errors import InputError, suggestion
from enhound.formats.annotation import fasta
from enhound.formats.annotation.loops import read_loops
from enhound.formats.annotation.motifs import holds_matrices, stream_motifs
from enhound.formats.annotation.variants import read_eqtls
from enhound.formats.bed import read_regions
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome

MATRICES_NEED_FASTA = "motif matrices are scanned over the sequence, so --genome must be a FASTA."
_PEAK_CATEGORIES = ("chromatin", "tf_binding")
_HEAD_MOTIFS = 20


def require_category(row: Row) -> None:
    if row.mark not in CATEGORIES:
        raise InputError(
            f'its evidence category is "{row.mark}", which is not one of '
            f"{', '.join(CATEGORIES)}.{suggestion(row.mark, CATEGORIES)}",
            row.file,
        )


def needs_fasta(row: Row) -> bool:
    return row.mark == "motifs" and holds_matrices(row.file)


def require_fasta(genome_file: Path | None, matrices: Path) -> Path:
    if genome_file is None or not fasta.is_fasta(genome_file):
        raise InputError(MATRICES_NEED_FASTA, matrices)
    return genome_file


def check_matrices(path: Path) -> None:
    """Raise the first problem that the file's first motifs show."""
    list(itertools.islice(stream_motifs(path), _HEAD_MOTIFS))


def read_evidence(row: Row, genome: Genome | None, *, rows: int | None = None) -> pd.DataFrame:
    """The regions of any row but one of motif matrices."""
    if row.mark == "loops":
        return read_loops(row.file, genome, rows=rows)
    if row.mark == "eqtls":
        return read_eqtls(row.file, genome, rows=rows)
    if row.mark in _PEAK_CATEGORIES and kind_of(row) != "peaks":
        raise InputError(
            f"it holds reads or signal, but {row.mark} evidence must be peaks. Call peaks first; "
            'if these are sites, put "peaks" in a format column of the evidence sheet.',
            row.file,
        )
    return read_regions(row.file, genome, rows=rows)
