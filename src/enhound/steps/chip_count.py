from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Output, Threads
from enhound.formats.reads.counts import write_read_counts
from enhound.steps.shared import read_counting
from enhound.steps.shared.read_counting import OpenChromatin, ReadsGenome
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
    rules = read_counting.count_rules(counting, open_chromatin)
    sizes = read_counting.common_genome(reads, genome)
    counts = read_counting.count_library(reads, sizes, genome, rules, threads)
    read_counting.record_depth(counts, "Library")
    write_read_counts(counts, output)
