"""Variants from any kind of file, told by its content."""

from pathlib import Path
from typing import Literal

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.variant_columns import on_assembly, variant_columns
from enhound.formats.annotation.variant_places import GENOME_WIDE, placed_variants
from enhound.formats.annotation.variant_tables import read_variant_table
from enhound.formats.annotation.variants import TRAIT_COLUMN, read_gwas, starts_like_bed
from enhound.formats.annotation.vcf import VCF_START, read_vcf
from enhound.formats.bed import read_regions
from enhound.formats.text.reading import open_binary
from enhound.formats.text.tables import find_header
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

_VARIANT_NAME = r"\.|rs\d+.*|\w+[:_]\d{3,}.*"


def variants_layout(path: Path) -> Literal["catalog", "table", "vcf", "bed"]:
    with open_binary(path) as stream:
        start = stream.read(1 << 16)
    if start.startswith(b"BCF"):
        raise InputError("this is BCF. Make it a VCF with `bcftools view`.", path)
    if start.startswith(b"PAR1"):
        raise InputError("this is Parquet. Save it as a tab-separated table.", path)
    is_vcf = VCF_START.search(start)
    if not is_vcf and find_header(path, "chr_pos", "chr_id"):
        return "catalog"
    columns = variant_columns(path)
    if columns and (not is_vcf or columns.places.keys() & {"p", "log_p", "probability"}):
        return "table"
    if is_vcf:
        return "vcf"
    if starts_like_bed(path):
        return "bed"
    raise InputError(
        "give a VCF, a BED, the GWAS Catalog's associations, or a table whose header names CHR and "
        "POS, with P for summary statistics or PIP for credible sets. rs numbers need their "
        "positions.",
        path,
    )


def read_variants(
    path: Path, genome: Genome, trait_column: str = TRAIT_COLUMN, pvalue: float = GENOME_WIDE
) -> pd.DataFrame:
    """The columns of `placed_variants`. Of summary statistics, the variants within `pvalue`."""
    layout = variants_layout(path)
    if layout == "catalog":
        variants = read_gwas(path, genome, trait_column)
    elif layout == "vcf":
        variants = read_vcf(path, genome, pvalue)
    elif layout == "table" and (columns := variant_columns(path, trait_column)):
        variants = read_variant_table(path, on_assembly(columns, genome), genome, pvalue)
    else:
        variants = _read_bed(path, genome)
    return variants.reset_index(drop=True)


def _read_bed(path: Path, genome: Genome) -> pd.DataFrame:
    bed = read_regions(path, variants=True)
    if bed.empty:
        raise InputError("it has no variant.", path)
    if _names_traits(bed["name"]):
        return read_gwas(path, genome)
    return placed_variants(bed[PLACE].assign(id=bed["name"]), genome, path)


def _names_traits(names: pd.Series) -> bool:
    """A trait is shared by several variants, and does not look like a variant's own name."""
    is_shared = names.duplicated().mean() > 0.2 or names.value_counts().max() >= 5
    return bool(is_shared and names.str.fullmatch(_VARIANT_NAME).mean() < 0.5)
