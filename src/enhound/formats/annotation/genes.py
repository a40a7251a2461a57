"""Transcription start sites and gene bodies from GTF, GFF3, genePred, BED or a table."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.gff import CODING_BIOTYPES, gff_cells, is_gff, read_gff
from enhound.formats.stored.archive import archive_kind
from enhound.formats.stored.genes import read_genes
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
    "transcript": "transcriptid transcriptstableid ensembltranscriptid name",
    "biotype": "transcripttype transcriptbiotype biotype genetype genebiotype",
    "cds_start": "cdsstart thickstart",
    "cds_end": "cdsend thickend",
}
# Without a header, by what the first row looks like. The first that matches is used.
_GENE_PRED = "chrom strand start end cds_start cds_end"
_EXONS = r"[-+]( \d+){5} [\d,]+ [\d,]+"
_BY_SHAPE = {
    rf"\d+ \S+ \S+ {_EXONS} \d+ \S+": f"_ transcript {_GENE_PRED} _ _ _ _ gene",  # refGene
    rf"\d+ \S+ \S+ {_EXONS}": f"_ gene {_GENE_PRED}",
    rf"\S+ \S+ \S+ {_EXONS}": f"gene transcript {_GENE_PRED}",  # refFlat
    rf"\S+ \S+ {_EXONS} \d+ \S+": f"transcript {_GENE_PRED} _ _ _ _ gene",  # extended genePred
    rf"\S+ \S+ {_EXONS}": f"gene {_GENE_PRED}",  # genePred, knownGene
    r"\S+ \S+ [-+.]": "chrom position strand gene",
    r"(\S+ ){4}[-+]$": "chrom start end gene strand",
    r"(\S+ ){6}\d+ \d+ \S+ \d+ [\d,]+ [\d,]+": "chrom start end gene _ strand cds_start cds_end",
    r"(\S+ ){6}\S*[a-df-zA-DF-Z]\S*": "chrom start end gene _ strand gene_id",
    r"\S+ \S+ \S+": "chrom start end gene _ strand",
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
    does not say which are. A gene's first row in `tss` lists its `transcript_ids`, and
    any Entrez id with them.
    """

    tss: pd.DataFrame
    transcripts: pd.DataFrame
    path: Path

    @property
    def promoter_tss(self) -> pd.DataFrame:
        return self.tss[self.tss["coding"]]

    @property
    def tss_with_spans(self) -> pd.DataFrame:
        """With the `gene_start` and `gene_end` of all a gene's transcripts, where there are any."""
        keys = ["chrom", "gene", "gene_id"]
        by_gene = self.transcripts[self.transcripts["gene"] != ""].groupby(keys, observed=True)
        spans = by_gene.agg(gene_start=("start", "min"), gene_end=("end", "max"))
        return self.tss.join(spans.astype("Int64"), on=keys)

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
    if archive_kind(path):
        return _prepared(path, genome)
    found = _read_transcripts(path, rows)
    if genome is not None:
        found = genome.place(found, path, clip=False)
    named = found.sort_values("transcript")
    ids = (named["transcript"].astype(object) + " ").groupby(named["gene_id"]).sum()
    found = found.drop(columns="transcript")
    first_base = np.where(found["strand"] == "-", found["end"] - 1, found["start"])
    tss = _sorted(found.assign(start=first_base, end=first_base + 1))
    tss["transcript_ids"] = (
        tss["gene_id"].map(ids).mask(tss["gene_id"].duplicated(), "").astype(str)
    )
    return Annotation(tss, _sorted(found[found["end"] - found["start"] > 1]), path)


def _prepared(path: Path, genome: Genome | None) -> Annotation:
    tss, transcripts = read_genes(path)
    if genome is None or genome.names == tss["chrom"].cat.categories.tolist():
        return Annotation(tss, transcripts, path)
    tss, transcripts = (
        _sorted(genome.place(each, path, clip=False)) for each in (tss, transcripts)
    )
    return Annotation(tss, transcripts, path)


def _read_transcripts(path: Path, rows: int | None) -> pd.DataFrame:
    sample = [gff_cells(line) for _, line in reading.head(path, 5)]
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
    header = reading.header_names(table)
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
        cells = columns.get(name, pd.Series("", table.index)).astype(str).str.strip(' "')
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
            "coding": _is_coding(words("biotype"), gene, columns),
            "transcript": words("transcript"),
        }
    )


def _is_coding(biotype: pd.Series, names: pd.Series, columns: dict[str, pd.Series]) -> pd.Series:
    """By the biotype, or else by having a coding part, or else by RefSeq's kinds of accession."""
    if (biotype != "").any():
        return biotype.isin(["", *CODING_BIOTYPES])
    if columns.keys() >= {"cds_start", "cds_end"}:
        has_cds = columns["cds_start"].astype(str) != columns["cds_end"].astype(str)
        if has_cds.any():
            return has_cds
    return ~names.str.match(r"[NX]R_\d")


def _columns_by_name(table: pd.DataFrame, header: list[str]) -> dict[str, pd.Series]:
    columns = {name: table[at] for name, at in reading.named_columns(header, _HEADERS).items()}
    return columns if "chrom" in columns and columns.keys() & {"position", "start"} else {}


def _columns_by_place(table: pd.DataFrame) -> dict[str, pd.Series]:
    row = " ".join("".join(str(cell).strip('"').split()) or "." for cell in table.iloc[0])
    names = next((n for shape, n in _BY_SHAPE.items() if re.match(f"{shape}( |$)", row)), "")
    columns = {name: table[at] for at, name in zip(table, names.split(), strict=False)}
    biotypes = (table[at] for at in table.columns[4:] if table[at].isin(CODING_BIOTYPES).any())
    if (biotype := next(biotypes, None)) is not None:
        columns = {name: each for name, each in columns.items() if each.name != biotype.name}
        columns["biotype"] = biotype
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
