"""Saying which chromosomes a file, or a whole sample, has no data on."""

import logging
from collections.abc import Collection
from pathlib import Path

from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import lacking, main_chromosomes, named

log = logging.getLogger(__name__)

# A bigWig may list only the chromosome that it covers. No animal or plant has just one.
_LONE_CHROMOSOME_BP = 10_000_000


def warn_if_lacking(
    sources: Collection[Path | str], reached: Collection[str], genome: Genome, consequence: str
) -> list[str]:
    """Gives the main chromosomes that are not reached, and warns of them if there are `sources`."""
    absent = lacking(reached, genome)
    if absent and sources:
        present = [name for name in main_chromosomes(genome) if name in reached]
        if 0 < len(present) < len(absent):
            where = f"data on {named(present)} alone, and none on {named(absent, 3)}"
        else:
            where = f"no data on {named(absent)}"
        log.warning("%s has %s. %s", ", ".join(map(str, sources)), where, consequence)
    return absent


def sample_reach(sample: str, reached: Collection[str], genome: Genome) -> list[str] | None:
    """The main chromosomes that a sample reaches, if they are not the whole genome."""
    main = main_chromosomes(genome)
    present = [name for name in main if name in reached]
    is_lone = len(main) == 1 and genome.sizes[main[0]] >= _LONE_CHROMOSOME_BP
    if not present or (present == main and not is_lone):
        return None
    absent = lacking(present, genome)
    is_few = len(present) <= max(len(absent), 1)
    log.warning(
        "%s has %s, so its enhancers are not those of a whole genome.",
        sample,
        f"data on {named(present)} alone" if is_few else f"no data on {named(absent)}",
    )
    return present


def part_of(genome: Genome, chromosomes: list[str] | None) -> Genome:
    """What each mark is held to, once the sample's own reach has been told."""
    return Genome({name: genome.sizes[name] for name in chromosomes}) if chromosomes else genome
