"""A list of enhancers: our own headed table, or any BED."""

from pathlib import Path

import pandas as pd

from enhound.annotate.targets import GENE_COLUMNS
from enhound.formats.bed import read_regions
from enhound.formats.text.reading import positions, reject
from enhound.formats.text.tables import as_written, find_header, read_table
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE


def read_enhancers(path: Path, genome: Genome | None = None) -> pd.DataFrame:
    """A headed table keeps its other columns, as text. A BED gives `id` (or ".") and `score`."""
    if not find_header(path, *PLACE):
        regions = read_regions(path, genome)
        return regions[PLACE].assign(id=regions["name"], score=regions["score"])
    table = read_table(path, PLACE)
    start, end = (positions(table[name], path, f"the {name}") for name in ("start", "end"))
    reject(end <= start, end, path, "the end must be after the start")
    table = table.assign(chrom=table["chrom"].astype("category"), start=start, end=end)
    return (table if genome is None else genome.place(table, path)).reset_index(drop=True)


def gene_columns(table: pd.DataFrame) -> pd.DataFrame:
    """The links' columns of `read_enhancers`, blank where the file has none."""
    cells = table.reindex(columns=GENE_COLUMNS).astype("string")
    cells = cells.mask(cells.isin(["NA", ""])).apply(as_written)
    return cells.assign(
        link_score=pd.to_numeric(cells["link_score"], errors="coerce").astype(float)
    )
