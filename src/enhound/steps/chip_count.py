from pathlib import Path
from typing import Annotated

from enhound.formats.read_counts import write_read_counts
from enhound.options import Input, Output, Threads
from enhound.steps import libraries
from enhound.steps.libraries import OpenChromatin, ReadsGenome
from enhound.tracks.chip_settings import CountSettings


def chip_count(
    reads: Annotated[list[Path], Input("BAM, CRAM, tagAlign or BED; several are pooled.")],
    *,
    output: Annotated[Path, Output("The counts, for chip-fold-change.")],
    genome: ReadsGenome = None,
    open_chromatin: OpenChromatin = False,
    counting: CountSettings = CountSettings(),
    threads: Threads = 1,
) -> None:
    """Count reads in bins once, for a control that several marks share.

    Give the result to chip-fold-change in place of the reads, with the same options.
    """
    rules = libraries.count_rules(counting, open_chromatin)
    sizes = libraries.common_genome(reads, genome)
    counts = libraries.count_library(reads, sizes, genome, rules, threads)
    libraries.record_depth(counts, "Library")
    write_read_counts(counts, output)
