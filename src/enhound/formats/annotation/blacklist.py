"""A BED of places where calls are dropped."""

from pathlib import Path

import pandas as pd

from enhound.formats.bed import read_regions
from enhound.genome.chromosomes import Genome
from enhound.genome.places import require_shared_chromosomes


def read_blacklist(path: Path | None, genome: Genome) -> pd.DataFrame | None:
    """Not placed on the genome, so a whole assembly's list also serves one chromosome."""
    if path is None:
        return None
    blacklist = read_regions(path)
    require_shared_chromosomes({"the genome": genome.regions(), str(path): blacklist})
    return blacklist
