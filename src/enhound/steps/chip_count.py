from pathlib import Path
from typing import Annotated

from enhound.base.options import INTERNAL, Input, Output, Threads
from enhound.formats.reads.counts import write_read_counts
from enhound.steps.shared import Findings, Section, read_counting, step
from enhound.tracks.settings import CountSettings


class LibraryFindings(Findings):
    library_reads: int
    library_fragments: int
    library_fragments_per_kb: float


@step(Section.TRACKS, "medium")
def chip_count(
    reads: Annotated[list[Path], Input(f"{read_counting.FORMATS}; several are pooled.")],
    *,
    output: Annotated[Path, Output("The counts, for chip-fold-change.", "counts", folder=INTERNAL)],
    genome: read_counting.ReadsGenome = None,
    open_chromatin: read_counting.OpenChromatin = False,
    counting: CountSettings = CountSettings(),
    threads: Threads = 1,
) -> LibraryFindings:
    """Count reads in bins once, for a control that several marks share.

    Give the result to chip-fold-change in place of the reads, with the same options.
    """
    rules = read_counting.count_rules(counting, open_chromatin)
    sizes = read_counting.genome_of(reads, genome)
    counts = read_counting.count_library(reads, sizes, genome, rules, threads)
    read_counting.warn_of_missing_reads(counts, reads, sizes, read_counting.WITHOUT_CONTROL)
    write_read_counts(counts, output)
    return LibraryFindings(
        library_reads=counts.reads,
        library_fragments=counts.library_size,
        library_fragments_per_kb=read_counting.depth(counts, "Library"),
    )
