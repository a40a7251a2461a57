"""A user's own variants: a VCF, or a BED that names no traits."""

import csv
import logging
import re
from pathlib import Path
from typing import Literal

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.variants import read_gwas, starts_like_bed
from enhound.formats.bed import read_regions
from enhound.formats.text.reading import (
    MAX_TABLE_LINES,
    lines,
    open_binary,
    positions,
    reject,
    require_text,
)
from enhound.formats.text.tables import find_header
from enhound.genome.assemblies import require_assembly
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

log = logging.getLogger(__name__)
LIST_NAME = "variants"
_VCF_START = re.compile(rb"##fileformat=VCF|^\W*CHROM\W+POS\W+ID\W+REF\b", re.I | re.M)
_COLUMNS = re.compile(r'\W*CHROM(\W+?)"?POS\W+ID\W+REF\b', re.I)
_CONTIG = re.compile(r"##contig=<(?=.*?\bID=([^,>]+))(?=.*?\blength=(\d{1,10}))")
_REFERENCE = re.compile(r"##reference=.*?(?:GRCh|hg|\bb)(19|37|38)(?!\d)", re.I)
_VARIANT_NAME = r"\.|rs\d+.*|\w+[:_]\d{3,}.*"


def variants_layout(path: Path) -> Literal["vcf", "catalog", "bed"]:
    with open_binary(path) as stream:
        start = stream.read(1 << 16)
    if start.startswith(b"BCF"):
        raise InputError("this is BCF. Make it a VCF with `bcftools view`.", path)
    if _VCF_START.search(start):
        return "vcf"
    if find_header(path, "chr_pos"):
        return "catalog"
    if starts_like_bed(path):
        return "bed"
    raise InputError(
        "give a VCF, a BED or the GWAS Catalog's associations file with its header. "
        "rs numbers need their positions.",
        path,
    )


def read_variants(path: Path, genome: Genome, trait_column: str = "DISEASE/TRAIT") -> pd.DataFrame:
    """What `read_gwas` gives, with an `id`. A list that names no traits is one trait."""
    layout = variants_layout(path)
    if layout == "catalog":
        return read_gwas(path, genome, trait_column)
    if layout == "vcf":
        listed = _read_vcf(path, genome)
    else:
        bed = read_regions(path, genome, variants=True)
        if bed.empty:
            raise InputError("it has no variant.", path)
        if _names_traits(bed["name"]):
            return read_gwas(path, genome).assign(id=".")
        listed = bed[PLACE].assign(id=bed["name"])
    return listed.assign(trait=LIST_NAME, strength=0.0, coding=False).reset_index(drop=True)


def _names_traits(names: pd.Series) -> bool:
    """A trait is shared by several variants, and does not look like a variant's own name."""
    is_shared = names.duplicated().mean() > 0.2 or names.value_counts().max() >= 5
    return bool(is_shared and names.str.fullmatch(_VARIANT_NAME).mean() < 0.5)


def _read_vcf(path: Path, genome: Genome) -> pd.DataFrame:
    """The bases of each reference allele, less the rows that failed a filter."""
    table, notes = _vcf_rows(path)
    reject(~table["position"].str.isdecimal(), table["position"], path, "POS must be only digits")
    start = positions(table["position"], path, "POS") - 1
    reject(start < 0, table["position"], path, "POS counts from 1")
    is_allele = table["reference"].str.fullmatch(r"[A-Za-z]+|[-.]")
    reject(~is_allele, table["reference"], path, "REF must be bases")
    _check_assembly(notes, set(table["chrom"]), genome, path)
    passed = table["filter"].str.upper().isin(["PASS", ".", ""])
    if not passed.all():
        log.warning(
            "%s: %s variants failed a FILTER and are left out", path, f"{(~passed).sum():,}"
        )
    variants = table[["chrom"]].assign(
        start=start, end=start + table["reference"].str.len(), id=table["id"].replace("", ".")
    )
    return genome.place(variants[passed], path)


def _vcf_rows(path: Path) -> tuple[pd.DataFrame, list[str]]:
    """The first columns by line number, and the notes on the assembly. Genotypes are not kept."""
    notes: list[str] = []
    rows: dict[int, tuple[str, ...]] = {}
    separator, width = None, 0
    for number, line in lines(path, comments=True, errors="replace"):
        require_text(line, path)
        if number > MAX_TABLE_LINES:
            raise InputError(f"it has more than the limit of {MAX_TABLE_LINES:,} lines.", path)
        if header := _COLUMNS.match(line):
            separator = header[1].strip(' "') or None
            width = min(len(line.rstrip(" \t,;").split(separator)), 7)
        elif line.startswith(("##contig", "##reference")):
            notes.append(line)
        elif width and line.strip(' \t,;"') and not line.startswith("#"):
            cells = _first_cells(line, separator)
            if len(cells) < width:
                problem = f"it has only {len(cells)} cells. Is the file cut short or damaged?"
                raise InputError(problem, path, number)
            rows[number] = (*cells[:4], cells[6] if width == 7 else ".")
    if not rows:
        raise InputError("it has no variant under a line #CHROM, POS, ID, REF.", path)
    columns = ["chrom", "position", "id", "reference", "filter"]
    return pd.DataFrame(list(rows.values()), list(rows), columns), notes


def _first_cells(line: str, separator: str | None) -> list[str]:
    """A spreadsheet's CSV has quotes around a list of alleles."""
    if separator in (",", ";"):
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
    else:
        cells = line.split(separator, 7)
    return [cell.strip(' "') for cell in cells[:7]]


def _check_assembly(notes: list[str], used: set[str], genome: Genome, path: Path) -> None:
    contigs = filter(None, map(_CONTIG.match, notes))
    sizes = {each[1]: int(each[2]) for each in contigs if each[1] in used and genome.find(each[1])}
    if sizes:
        genome.require_same(Genome(sizes), path)
    elif named := next(filter(None, map(_REFERENCE.match, notes)), None):
        require_assembly("GRCh38" if named[1] == "38" else "GRCh37", genome, path)
