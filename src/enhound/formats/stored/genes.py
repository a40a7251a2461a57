"""The file of prepared genes, which every step takes in place of an annotation."""

from pathlib import Path

import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter

KIND, VERSION = "genes", 1
_TABLES = ("tss", "transcripts")
_TEXT = dict.fromkeys(("strand", "gene", "gene_id"), str)


def write_genes(tss: pd.DataFrame, transcripts: pd.DataFrame, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, VERSION) as archive:
        for name, table in zip(_TABLES, (tss, transcripts), strict=True):
            archive.add_table(name, table)


def read_genes(path: Path) -> list[pd.DataFrame]:
    """The start sites and the transcripts."""
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        return [archive.table(name).astype(_TEXT) for name in _TABLES]
