"""The GWAS Catalog and GTEx-style eQTLs. Either may instead be a BED, labelled in column 4."""

import itertools
import re
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.variant_places import chromosome_names, placed_variants
from enhound.formats.bed import read_regions
from enhound.formats.text.reading import head, numbers, open_binary, positions, reject
from enhound.formats.text.tables import find_header, pick_columns
from enhound.genome.assemblies import require_assembly
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

SIGNIFICANT = 0.05
TRAIT_COLUMN = "DISEASE/TRAIT"
_CODING = r"missense|synon|nonsense|stop[-_]|start_lost|frameshift|inframe|cds-|coding_sequence"
_VARIANT_ID = re.compile(r"(.+?)[_:](\d+)[_:]([A-Za-z]+)[_:][^_:]+(?:[_:]b(37|38))?")


def read_gwas(path: Path, genome: Genome, trait_column: str = TRAIT_COLUMN) -> pd.DataFrame:
    """One row for each SNP of each association, with the columns of `placed_variants`."""
    header = find_header(path, "chr_pos")
    if header is None:
        labelled = _labelled_bed(path, "trait", "the GWAS Catalog's associations file")
        return placed_variants(labelled, genome, path).reset_index(drop=True)
    trait = trait_column.casefold()
    table = pick_columns(
        path, header, ["chr_id", "chr_pos", trait], ["snps", "pvalue_mlog", "context"]
    )
    table = _one_snp_a_row(table[~table["chr_pos"].isin(["", "NA", "NR"])])
    end = positions(table["chr_pos"], path, "CHR_POS")
    reject(end < 1, end, path, "CHR_POS counts from 1")
    coding = [text for text in table["context"].unique() if re.search(_CODING, text, re.I)]
    columns = {
        "chrom": table["chr_id"],
        "start": end - 1,
        "end": end,
        "trait": table[trait],
        "strength": pd.to_numeric(table["pvalue_mlog"], errors="coerce").fillna(0),
        "coding": table["context"].isin(coding),
        "id": table["snps"].replace("", "."),
    }
    variants = pd.DataFrame(columns)
    variants = variants[(variants["chrom"] != "") & (variants["trait"] != "")]
    assembly = "GRCh37" if "Chr_pos" in header.cells else "GRCh38"
    return placed_variants(variants, genome, path, assembly).reset_index(drop=True)


def read_eqtls(path: Path, genome: Genome | None, *, rows: int | None = None) -> pd.DataFrame:
    """One row for each significant pair: chrom, start, end, gene, tss_distance, assembly.

    The last two are missing where the file does not give them.
    """
    with open_binary(path) as stream:
        if stream.read(4) == b"PAR1":
            raise InputError("this is Parquet. Save it as a tab-separated table.", path)
    header = find_header(path, "variant_id")
    if header is None:
        labelled = _labelled_bed(path, "gene", "GTEx's table of significant pairs", rows)
        return _placed_eqtls(labelled.assign(tss_distance=np.nan, assembly=None), genome, path)
    gene = "gene_id" if find_header(path, "gene_id") else "phenotype_id"
    optional = ["tss_distance", "pval_nominal", "qval"]
    table = _significant(pick_columns(path, header, ["variant_id", gene], optional, rows), path)
    reject(table[gene] == "", table[gene], path, "an eQTL needs a gene")
    given = table["tss_distance"][~table["tss_distance"].isin(["", "NA"])]
    distances = numbers(given, path, "tss_distance")
    reject(distances % 1 != 0, given, path, "tss_distance must be a whole number")
    eqtls = _locate(table["variant_id"], path).assign(
        gene=table[gene], tss_distance=distances.reindex(table.index)
    )
    return _placed_eqtls(eqtls, genome, path)


def _placed_eqtls(eqtls: pd.DataFrame, genome: Genome | None, path: Path) -> pd.DataFrame:
    if genome is not None:
        for assembly in eqtls["assembly"].dropna().unique():
            require_assembly(assembly, genome, path)
        eqtls = genome.place(eqtls.assign(chrom=chromosome_names(eqtls, genome)), path)
    return eqtls.reset_index(drop=True)


def _one_snp_a_row(table: pd.DataFrame) -> pd.DataFrame:
    """Haplotypes (`;`) and interactions (`x`) list several SNPs, and at times one chromosome."""
    joined = table["chr_pos"].str.contains("[;x]")
    places = [
        (line, chrom, position)
        for line, chroms, listed in table.loc[joined, ["chr_id", "chr_pos"]].itertuples()
        for chrom, position in zip(
            itertools.cycle(re.split(r"\s*;\s*|\s+x\s+", chroms)), re.split(r"\s*[;x]\s*", listed)
        )
        if position
    ]
    split = pd.DataFrame(places, columns=["line", "chr_id", "chr_pos"]).set_index("line")
    split = split.join(table.drop(columns=["chr_id", "chr_pos"]))
    return pd.concat([table[~joined], split]) if places else table[~joined]


def _significant(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    if (table["qval"] != "").any():  # an eGenes file lists every tested gene
        return table[numbers(table["qval"].replace("NA", "1"), path, "qval") <= SIGNIFICANT]
    reject(
        pd.to_numeric(table["pval_nominal"], errors="coerce") > SIGNIFICANT,
        table["pval_nominal"],
        path,
        "give only the significant pairs, not all that were tested: pval_nominal should be small",
    )
    return table


def _locate(ids: pd.Series, path: Path) -> pd.DataFrame:
    """Regions from ids such as chr1_64764_C_T_b38, which cover the reference allele."""
    parts = pd.DataFrame(
        [
            match.groups("") if (match := _VARIANT_ID.fullmatch(text)) else ("",) * 4
            for text in ids.tolist()
        ],
        index=ids.index,
        columns=["chrom", "position", "reference", "build"],
        dtype=object,
    )
    reject(parts["chrom"] == "", ids, path, "variant_id must look like chr1_64764_C_T_b38")
    start = positions(parts["position"], path, "a variant's position") - 1
    reject(start < 0, ids, path, "a variant's position counts from 1")
    end = start + parts["reference"].map(len).astype(np.int64)
    regions = pd.DataFrame({"chrom": parts["chrom"].astype("category"), "start": start, "end": end})
    return regions.assign(assembly=parts["build"].map({"37": "GRCh37", "38": "GRCh38"}))


def _labelled_bed(path: Path, label: str, usual: str, rows: int | None = None) -> pd.DataFrame:
    expected = f"give {usual} with its header, or a BED with the {label} in column 4."
    if not starts_like_bed(path):
        raise InputError(expected, path)
    regions = read_regions(path, rows=rows, variants=True)
    if (regions["name"] == ".").any():
        raise InputError(expected, path)
    return regions[PLACE].assign(**{label: regions["name"].str.strip()})


def starts_like_bed(path: Path) -> bool:
    first = head(path, 3)
    return not first or any(re.match(r'[^\s,;]+([\s,;"]+\d+){2}\b', text) for _, text in first)
