"""A CRISPR screen: the pairs of a region and a gene that it tested."""

from pathlib import Path

import pandas as pd

from enhound.formats.annotation.tested_elements import zeros_and_ones
from enhound.formats.text.reading import positions, reject
from enhound.formats.text.tables import read_table
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

_ALIASES = {"chr": "chrom", "chromStart": "start", "chromEnd": "end", "measuredGeneSymbol": "gene"}


def read_screen(path: Path, genome: Genome) -> pd.DataFrame:
    """chrom, start, end, `gene` and `regulated`, for the rows that have an outcome."""
    table = read_table(path, [*PLACE, "gene", "regulated"], aliases=_ALIASES)
    outcome = zeros_and_ones(table["regulated"], path).dropna()
    table = table.loc[outcome.index]
    start, end = (positions(table[name], path, f"the {name}") for name in ("start", "end"))
    reject(end <= start, end, path, "the end must be after the start")
    pairs = table[["chrom"]].astype("category")
    pairs = pairs.assign(start=start, end=end, gene=table["gene"], regulated=outcome == 1)
    return genome.place(pairs, path).reset_index(drop=True)
