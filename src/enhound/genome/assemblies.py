"""Assemblies by name: those that --genome takes, and the two that variant files state."""

import re
from functools import cache
from pathlib import Path

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome, is_mitochondrion

# UCSC's name, and the others in use.
ASSEMBLIES = {
    "hg19": "GRCh37 b37 hs37d5",
    "hg38": "GRCh38",
    "hs1": "T2T CHM13 T2T-CHM13 CHM13v2 CHM13v2.0 T2T-CHM13v2.0",
    "mm9": "NCBIM37 MGSCv37",
    "mm10": "GRCm38",
    "mm39": "GRCm39",
    "rn6": "Rnor_6.0",
    "rn7": "mRatBN7.2",
    "dm3": "BDGP5",
    "dm6": "BDGP6",
    "ce10": "WS220",
    "ce11": "WBcel235",
    "danRer10": "GRCz10",
    "danRer11": "GRCz11",
    "sacCer3": "R64-1-1",
    "TAIR10": "Araport11",
}
_BY_SPELLING = {
    spelling.casefold(): name
    for name, others in ASSEMBLIES.items()
    for spelling in (name, *others.split())
}
_PATCH = re.compile(r"(?<=grc[hmz]\d\d)\.p\d+$")  # patches leave the chromosomes as they are
# No human assembly differs by more; a toy genome does, and only its ends can be checked.
_SAME_SPECIES = 0.15


def ucsc_name(spelling: str) -> str | None:
    return _BY_SPELLING.get(_PATCH.sub("", spelling.casefold()))


def assembly_named(genome: Path | str) -> str | None:
    """UCSC's name for the assembly that is meant, unless there is a file of that name."""
    name = ucsc_name(str(genome))
    return name if name and not Path(genome).is_file() else None


@cache
def shipped_genome(assembly: str) -> Genome:
    """The chromosomes as UCSC names them, without scaffolds and with one mitochondrion."""
    rows = map(str.split, Path(__file__).with_suffix(".tsv").read_text().splitlines())
    sizes = {chromosome: int(length) for name, chromosome, length in rows if name == assembly}
    return Genome(sizes, Path(assembly))


def is_assembly(genome: Genome, assembly: str) -> bool:
    """Whether one of its chromosomes has the name and the very length of one of the assembly's."""
    return any(
        (name := genome.find(chromosome)) and genome.sizes[name] == length
        for chromosome, length in shipped_genome(assembly).sizes.items()
        if not is_mitochondrion(chromosome)
    )


def require_assembly(assembly: str, genome: Genome, path: Path) -> None:
    """Refuse a genome whose chromosomes are those of another human assembly."""
    for chromosome, length in shipped_genome(_BY_SPELLING[assembly.casefold()]).sizes.items():
        name = None if is_mitochondrion(chromosome) else genome.find(chromosome)
        if name and 0 < abs(genome.sizes[name] - length) < _SAME_SPECIES * length:
            raise InputError(
                f"these variants are on {assembly}, where {name} has {length:,} bases, but the "
                f"genome's has {genome.sizes[name]:,}; use a release for the genome's assembly, "
                "or lift the variants over and give them as BED with the trait or gene in column 4",
                path,
            )
