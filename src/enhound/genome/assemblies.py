"""Assemblies by name: those that --genome takes, and the two that variant files state."""

from pathlib import Path

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome

# UCSC's name, and the others in use.
ASSEMBLIES = {
    "hg19": "GRCh37 b37 hs37d5",
    "hg38": "GRCh38",
    "hs1": "T2T CHM13 T2T-CHM13 CHM13v2 CHM13v2.0 T2T-CHM13v2.0",
    "mm9": "NCBIM37 MGSCv37",
    "mm10": "GRCm38",
    "mm39": "GRCm39",
    "dm3": "BDGP5",
    "dm6": "BDGP6",
    "ce10": "WS220",
    "ce11": "WBcel235",
    "danRer10": "GRCz10",
    "danRer11": "GRCz11",
    "sacCer3": "R64-1-1",
}
_BY_SPELLING = {
    spelling.casefold(): name
    for name, others in ASSEMBLIES.items()
    for spelling in (name, *others.split())
}
# fmt: off
_CHROMOSOMES = [*map(str, range(1, 23)), "X"]
_LENGTHS = {
    "GRCh37": (
        249250621, 243199373, 198022430, 191154276, 180915260, 171115067, 159138663, 146364022,
        141213431, 135534747, 135006516, 133851895, 115169878, 107349540, 102531392, 90354753,
        81195210, 78077248, 59128983, 63025520, 48129895, 51304566, 155270560,
    ),
    "GRCh38": (
        248956422, 242193529, 198295559, 190214555, 181538259, 170805979, 159345973, 145138636,
        138394717, 133797422, 135086622, 133275309, 114364328, 107043718, 101991189, 90338345,
        83257441, 80373285, 58617616, 64444167, 46709983, 50818468, 156040895,
    ),
}
# fmt: on
# No human assembly differs by more; a toy genome does, and only its ends can be checked.
_SAME_SPECIES = 0.15


def assembly_named(genome: Path | str) -> str | None:
    """UCSC's name for the assembly that is meant, unless there is a file of that name."""
    name = _BY_SPELLING.get(str(genome).casefold())
    return name if name and not Path(genome).is_file() else None


def require_assembly(assembly: str, genome: Genome, path: Path) -> None:
    """Refuse a genome whose chromosomes are those of another human assembly."""
    for chromosome, length in zip(_CHROMOSOMES, _LENGTHS[assembly], strict=True):
        name = genome.find(chromosome)
        if name and 0 < abs(genome.sizes[name] - length) < _SAME_SPECIES * length:
            raise InputError(
                f"these variants are on {assembly}, where {name} has {length:,} bases, but the "
                f"genome's has {genome.sizes[name]:,}; use a release for the genome's assembly, "
                "or lift the variants over and give them as BED with the trait or gene in column 4",
                path,
            )
