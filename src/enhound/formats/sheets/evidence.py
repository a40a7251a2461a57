"""The rows of an evidence sheet: their categories, and the reader for each."""

import pandas as pd

from enhound.annotate.activity import CATEGORIES
from enhound.base.errors import InputError, suggestion
from enhound.formats.annotation.loops import read_loops
from enhound.formats.annotation.motifs import holds_matrices
from enhound.formats.annotation.variants import read_eqtls
from enhound.formats.bed import read_regions
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome

PEAK_CATEGORIES = ("chromatin", "tf_binding")


def require_category(row: Row) -> None:
    if row.mark not in CATEGORIES:
        raise InputError(
            f'its evidence category is "{row.mark}", which is not one of '
            f"{', '.join(CATEGORIES)}.{suggestion(row.mark, CATEGORIES)}",
            row.file,
        )


def needs_fasta(row: Row) -> bool:
    return row.mark == "motifs" and holds_matrices(row.file)


def read_evidence(row: Row, genome: Genome | None, *, rows: int | None = None) -> pd.DataFrame:
    """The regions of any row but one of motif matrices."""
    if row.mark == "loops":
        return read_loops(row.file, genome, rows=rows)
    if row.mark == "eqtls":
        return read_eqtls(row.file, genome, rows=rows)
    if row.mark in PEAK_CATEGORIES and kind_of(row) != "peaks":
        raise InputError(
            f"it holds reads or signal, but {row.mark} evidence must be peaks. Call peaks first; "
            'if these are sites, put "peaks" in a format column of the evidence sheet.',
            row.file,
        )
    return read_regions(row.file, genome, rows=rows)
