"""Reading the files that name genes, each checked against the annotation."""

from itertools import chain
from pathlib import Path

import pandas as pd

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.formats.annotation.gene_sets import read_gene_sets
from enhound.formats.annotation.rna_changes import read_rna_changes


def load_gene_sets(paths: list[Path], genes: NearbyGenes) -> dict[str, list[str]]:
    for path in paths:
        genes.require_known(chain(*read_gene_sets([path]).values()), path)
    return read_gene_sets(paths)


def load_rna_changes(path: Path, genes: NearbyGenes) -> pd.DataFrame:
    """Symbols change between releases, and spreadsheets make dates of some, so ids stand in."""
    rna = read_rna_changes(path)
    has_id = ~rna["identifier"].str.isdecimal()  # a number may be the row's
    rna["gene"] = rna["gene"].mask(has_id & (genes.rows_of(rna["gene"]) < 0), rna["identifier"])
    genes.require_known(rna["gene"], path)
    return rna
