"""Which contigs are the sample's own chromosomes, and which of those data should reach."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from enhound.genome.chromosomes import Genome, plain_name


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|[\W_])(?:chr)?({pattern})(?:$|[\W_]|chr)", re.IGNORECASE)


_ORGANELLE = re.compile(r"^(m|nc_012920(\.\d)?|nc_005089(\.\d)?)$|^mito|^chloroplast|_chrmt?$")
_SPIKE_IN = _word(
    r"(?:phage)?lambda[a-z]*|puc1[89]c?|phi_?x(?:174)?|t[47]|xp12|ebv|ercc|spike[a-z]*"
    r"|e[._]?coli\w*|escherichia|mg1655"
    r"|nc_001416|j02459|l09137|m77789|nc_001422|j02482|nc_000913|u00096|nc_007605"
)
_LAMBDA = ("l", 48_502)  # "chrL" alone could be a real chromosome
_SPECIES = _word(
    r"dm\d?|dmel|bdgp\d|drosophila|fly|saccer\d?|scer|yeast|s?pombe|ce\d\d"
    r"|mm\d+|grc[hm]\d+|hg(?:19|38)|mouse|human"
)
_LEAST_HOST_SHARE = 0.02  # a fly beside a human spike-in is 4%
_OPTIONAL = re.compile(r"^([yw]|nc_000024.*|nc_000087.*|un.*)$|_(random|alt|fix|hap\d|decoy)$")
_LEAST_MAIN_SHARE = 0.05  # of the longest chromosome
_LEAST_MAIN_BP = 100_000


def is_organelle(name: str, genome: Genome) -> bool:
    """ChrC is the chloroplast, except where chromosomes go by letters, as in some fungi."""
    plain = plain_name(name)
    return bool(_ORGANELLE.search(plain)) or (plain == "c" and not genome.find("A"))


def foreign_contigs(genome: Genome) -> frozenset[str]:
    """Organelles and spike-ins. They hold no enhancer, and their depth is not the sample's."""
    foreign = {
        name
        for name, size in genome.sizes.items()
        if is_organelle(name, genome)
        or _SPIKE_IN.search(name)
        or (plain_name(name), size) == _LAMBDA
    }
    species = {name: _species(name) for name in genome.names if name not in foreign}
    if not species:
        return frozenset()  # then they are what is being studied
    bases: Counter[str] = Counter()
    for name, tag in species.items():
        bases[tag] += genome.sizes[name]
    host = "" if bases[""] >= _LEAST_HOST_SHARE * bases.total() else bases.most_common(1)[0][0]
    return frozenset(foreign | {name for name, tag in species.items() if tag not in ("", host)})


def main_chromosomes(genome: Genome) -> list[str]:
    """Those that any whole-genome experiment reaches: not chrY, scaffolds or foreign contigs."""
    foreign = foreign_contigs(genome)
    own = {name: size for name, size in genome.sizes.items() if name not in foreign}
    least = max(_LEAST_MAIN_BP, _LEAST_MAIN_SHARE * max(own.values(), default=0))
    return [n for n, size in own.items() if size >= least and not _OPTIONAL.search(plain_name(n))]


def lacking(reached: Collection[str], genome: Genome) -> list[str]:
    return [name for name in main_chromosomes(genome) if name not in reached]


def named(chromosomes: Iterable[str], most: int = 6) -> str:
    names = list(chromosomes)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _species(name: str) -> str:
    """The tag that a joint reference gives one species' contigs, as in dm6_chr2L."""
    found = _SPECIES.search(name)
    return found[1].casefold() if found else ""
