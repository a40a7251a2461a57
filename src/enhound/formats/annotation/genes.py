"""Transcription start sites and gene bodies from GTF, GFF3, BED or a table, told by content."""

import logging
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.gff import CODING_BIOTYPES, is_gff, read_gff
from enhound.formats.text import reading
from enhound.genome.chromosomes import Genome

log = logging.getLogger(__name__)

_STRANDS = {"+": "+", "1": "+", "+1": "+", "-": "-", "-1": "-"} | dict.fromkeys(
    ("", ".", "?", "*"), "."
)
# Header cells, reduced to their letters and digits. The first that a table has is used.
_HEADERS = {
    "chrom": "chrom chr chromosome seqname seqnames chromosomename chromosomescaffoldname",
    "position": "tss transcriptionstartsite transcriptionstartsitetss position pos",
    "start": "txstart chromstart start transcriptstart transcriptstartbp genestartbp",
    "end": "txend chromend end transcriptend transcriptendbp geneendbp",
    "strand": "strand",
    "gene": "genename genesymbol symbol gene externalgenename name2 name",
    "gene_id": "geneid genestableid ensemblgeneid ensemblid",
    "biotype": "transcripttype transcriptbiotype biotype genetype genebiotype",
}
# BioMart and Bioconductor count from 1; UCSC's tables and BED count from 0.
_ONE_BASED_HEADERS = {"chromosomename", "chromosomescaffoldname", "seqname", "seqnames"}
# Scaffolds may well have no gene; no chromosome of this length lacks one.
LARGE_CHROMOSOME = 10_000_000
_TRANSCRIPT_ID = r"ENS[A-Z]*T\d|[NX][MR]_\d"


@dataclass(frozen=True, eq=False)
class Annotation:
    """Transcripts as regions with `strand`, `gene`, `gene_id` and `coding`, sorted.

    `tss` holds the first base of each, once for each gene. `transcripts` holds their whole
    spans, and is empty where the file lists only start sites. All are `coding` where the file
    has no biotypes.
    """

    tss: pd.DataFrame
    transcripts: pd.DataFrame
    path: Path

    @property
    def promoter_tss(self) -> pd.DataFrame:
        return self.tss[self.tss["coding"]]

    def require_genes(self, regions: pd.DataFrame, genome: Genome) -> None:
        """Where an annotation stops short, promoters pass for enhancers."""
        if self.promoter_tss.empty:
            raise InputError(
                "it has biotypes, but none is protein_coding, so promoters would pass for "
                "enhancers. Give the full annotation, or one with no biotypes.",
                self.path,
            )
        chrom = regions["chrom"]
        bare = ~chrom.isin(self.tss["chrom"]) & (genome.lengths_of(chrom) >= LARGE_CHROMOSOME)
        if bare.sum() > 0.05 * len(regions):
            raise InputError(
                f"it has no gene on {', '.join(chrom[bare].unique()[:5])}, so promoters there "
                "would pass for enhancers. If it is cut short, download it again; to study only "
                "some chromosomes, list only those in --genome.",
                self.path,
            )


def read_annotation(
    path: Path, genome: Genome | None = None, *, rows: int | None = None
) -> Annotation:
    """With `rows`, only that many lines are read, and they need not hold a transcript."""
    status = path.stat()
    found = _read_transcripts(path, rows, (status.st_ino, status.st_size, status.st_mtime_ns))
    if genome is not None:
        found = genome.place(found, path)
    first_base = np.where(found["strand"] == "-", found["end"] - 1, found["start"])
    tss = found.assign(start=first_base, end=first_base + 1)
    return Annotation(_sorted(tss), _sorted(found[found["end"] - found["start"] > 1]), path)


# A full GTF takes seconds to parse, and a run asks for it several times a sample.
@lru_cache(maxsize=1)
def _read_transcripts(path: Path, rows: int | None, _version: tuple[int, ...]) -> pd.DataFrame:
    sample = [line.split("\t") for _, line in reading.head(path, 5)]
    gff = any(map(is_gff, sample))
    found = read_gff(path, rows) if gff else _read_table(path, rows)
    if found.empty and not (gff and rows):
        raise InputError(
            "it holds no transcripts. Give a GTF, a GFF3, a BED of genes or a table of TSSs.", path
        )
    return _with_known_start(found, path).astype({"chrom": "category", "coding": bool})


def _sorted(rows: pd.DataFrame) -> pd.DataFrame:
    """In an order that the file's own does not change; at one site, coding rows come first."""
    keys = ["chrom", "start", "end", "strand", "gene_id", "gene"]
    ordered = rows.sort_values(
        [*keys[:3], "coding", *keys[3:]], ascending=[True] * 3 + [False] + [True] * 3
    )
    return ordered.drop_duplicates(keys, ignore_index=True)


def _with_known_start(rows: pd.DataFrame, path: Path) -> pd.DataFrame:
    strand = rows["strand"].map(_STRANDS)
    reading.reject(strand.isna(), rows["strand"], path, "the strand must be +, - or .")
    unknown = (strand == ".") & (rows["end"] - rows["start"] > 1)
    problem = f"{unknown.sum():,} of {len(rows):,} rows have no strand, so their TSS is unknown"
    if unknown.mean() > 0.5:
        raise InputError(f"{problem}. Add the strand (BED column 6), or give a GTF or GFF3.", path)
    if unknown.any():
        log.warning("%s: %s; they are left out.", path, problem)
    return rows.assign(strand=strand)[~unknown]


def _read_table(path: Path, rows: int | None) -> pd.DataFrame:
    table = reading.read_columns(path, rows=rows)
    if table.empty:
        return table
    header = [re.sub(r"[\W_]", "", cell).casefold() for cell in _header(table, path)]
    columns = _columns_by_name(table, header) or _columns_by_place(table)
    if "position" not in columns and "start" not in columns:
        raise InputError(
            "this is not GTF, GFF3, BED or a table of TSSs. A table needs the columns chrom, "
            "tss and strand.",
            path,
            table.index[0],
        )
    start, end = _spans(columns, path, one_based=bool(_ONE_BASED_HEADERS & set(header)))

    def words(name: str) -> pd.Series:
        cells = columns.get(name, pd.Series("", table.index)).astype(str).str.strip()
        return cells.where(cells != ".", "")

    gene, gene_id = words("gene"), words("gene_id")
    names_gene = (gene != "") & ~(gene.str.match(_TRANSCRIPT_ID) & (gene_id != ""))
    return pd.DataFrame(
        {
            "chrom": columns["chrom"].astype(str),
            "start": start,
            "end": end,
            "strand": words("strand"),
            "gene": gene.where(names_gene, gene_id),
            "gene_id": gene_id.where(gene_id != "", gene),
            "coding": words("biotype").isin(["", *CODING_BIOTYPES]),
        }
    )


def _header(table: pd.DataFrame, path: Path) -> list[str]:
    """The header's cells; UCSC's Table Browser writes them as a comment."""
    comments = [line for _, line in reading.head(path, 1, comments=True) if line.startswith("#")]
    cells = table.attrs["header"] or (comments[0].split("\t") if comments else [])
    return list(cells[: table.shape[1]])


def _columns_by_name(table: pd.DataFrame, header: list[str]) -> dict[str, pd.Series]:
    columns = {
        name: table[header.index(spelling)]
        for name, spellings in _HEADERS.items()
        for spelling in reversed(spellings.split())
        if spelling in header
    }
    return columns if "chrom" in columns and columns.keys() & {"position", "start"} else {}


def _columns_by_place(table: pd.DataFrame) -> dict[str, pd.Series]:
    if table.shape[1] < 3:
        return {}
    if str(table[2].iloc[0]).strip() in ("+", "-", "."):
        names = ["chrom", "position", "strand", "gene"]
    else:
        names = ["chrom", "start", "end", "gene", "score", "strand"]
        if table.shape[1] > 6 and not pd.api.types.is_numeric_dtype(table[6]):
            names.append("gene_id")
    columns = {name: table[place] for place, name in enumerate(names[: table.shape[1]])}
    if "score" in columns and "strand" not in columns and table[4].isin(["+", "-"]).all():
        columns["strand"] = table[4]
    return columns


def _spans(columns: dict[str, pd.Series], path: Path, one_based: bool) -> tuple[pd.Series, ...]:
    """Zero-based starts and ends. A lone position, or a row of no width, counts from 1."""
    if "position" in columns or "end" not in columns:
        end = reading.positions(
            columns["position" if "position" in columns else "start"], path, "the TSS"
        )
        start = end
    else:
        start = reading.positions(columns["start"], path, "the start")
        end = reading.positions(columns["end"], path, "the end")
        reading.reject(end < start, end, path, "the end must not be before the start")
    start = (start - (one_based | (start == end))).clip(lower=0)
    return start, end.clip(lower=1)
