"""What all files of variants share: their columns once read, and how they name places."""

import logging
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enhound.genome.assemblies import require_assembly
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

log = logging.getLogger(__name__)
LIST_NAME = "variants"  # the trait of a file that names none
GENOME_WIDE = 5e-8
# `strength` is -log10 of the p-value. Only fine-mapping gives a `probability` of being causal.
_DEFAULTS: dict[str, Any] = {
    "id": ".",
    "trait": LIST_NAME,
    "strength": 0.0,
    "coding": False,
    "credible_set": "",
    "probability": np.nan,
}
# The numbers of PLINK and GWAS-SSF, and PLINK's names for the parts that X shares with Y.
_CODES = {"23": "X", "24": "Y", "25": "X", "26": "MT", "XY": "X", "PAR1": "X", "PAR2": "X"}
_MITOCHONDRION_BP = 16_571
# Much-reported SNPs, whose positions show a file's assembly even after a liftover.
_LANDMARKS = {
    "rs4420638": {45422946: "GRCh37", 44919689: "GRCh38"},
    "rs7903146": {114758349: "GRCh37", 112998590: "GRCh38"},
    "rs1260326": {27730940: "GRCh37", 27508073: "GRCh38"},
    "rs2476601": {114377568: "GRCh37", 113834946: "GRCh38"},
    "rs3184504": {111884608: "GRCh37", 111446804: "GRCh38"},
    "rs1800562": {26093141: "GRCh37", 26092913: "GRCh38"},
}


def placed_variants(
    variants: pd.DataFrame, genome: Genome, path: Path, assembly: str | None = None
) -> pd.DataFrame:
    """With every column, on the genome. `assembly` is the one that the file seems to state."""
    absent = {name: value for name, value in _DEFAULTS.items() if name not in variants}
    variants = variants.assign(**absent)[[*PLACE, *_DEFAULTS]]
    if assembly := _landmark_assembly(variants) or assembly:
        require_assembly(assembly, genome, path)
    return genome.place(variants.assign(chrom=chromosome_names(variants, genome)), path)


def chromosome_names(variants: pd.DataFrame, genome: Genome) -> pd.Series:
    """Names for the numbers that stand for X, Y and the mitochondrion."""
    given = variants["chrom"].astype(str)
    names = {}
    for code in given.unique():
        # BGEN files write 1 as 01, and pandas as 1.0 beside blank cells.
        number = re.sub(r"^(chr)?0?|\.0$", "", code)
        names[code] = genome.find(code) or genome.find(number) or _CODES.get(number, code)
    chrom = given.map(names)
    # 25 is a part of X to PLINK, but the mitochondrion to GWAS-SSF.
    return chrom.mask(
        (given == "25") & (chrom == "X") & (variants["end"] <= _MITOCHONDRION_BP), "MT"
    )


def _landmark_assembly(variants: pd.DataFrame) -> str | None:
    known = variants[variants["id"].isin(_LANDMARKS)]
    found = (_LANDMARKS[snp].get(end) for snp, end in zip(known["id"], known["end"], strict=True))
    return next(filter(None, found), None)


def tell_significant(count: int, pvalue: float, path: Path) -> None:
    if count:
        log.info("%s: %s variants are significant, with p <= %g", path, f"{count:,}", pvalue)
    else:
        log.warning(
            "%s: no variant has a p-value of %g or less. Raise --gwas-pvalue.", path, pvalue
        )
