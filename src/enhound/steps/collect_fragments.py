import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import INTERNAL, Input, Output, Threads
from enhound.formats.reads.fragments import write_fragments
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.read_counting import FORMATS, ReadsGenome, genome_of, read_library
from enhound.tracks.settings import (
    MAX_INSERT,
    MIN_MAPQ,
    KeepDuplicates,
    MaxInsert,
    MinMapq,
    ReadFilter,
)

log = logging.getLogger(__name__)


class FragmentFindings(Findings):
    library_reads: int
    library_fragments: int


@step(Section.TRACKS, "medium")
def collect_fragments(
    reads: Annotated[list[Path], Input(f"{FORMATS}; several are pooled.")],
    *,
    output: Annotated[Path, Output("The library's fragments.", "fragments", folder=INTERNAL)],
    genome: ReadsGenome = None,
    chip_min_mapq: MinMapq = MIN_MAPQ,
    chip_max_insert: MaxInsert = MAX_INSERT,
    chip_keep_duplicates: KeepDuplicates = False,
    threads: Threads = 1,
) -> FragmentFindings:
    """Decode one library's reads once, into a compact file of fragments.

    Give the result to call-peaks and chip-fold-change in place of the reads.
    """
    rules = ReadFilter(chip_min_mapq, chip_max_insert, chip_keep_duplicates)
    library = read_library(reads, genome_of(reads, genome), genome, rules, threads)
    log.info("%s fragments from %s reads", f"{len(library):,}", f"{library.reads_given:,}")
    write_fragments(library, rules, output)
    return FragmentFindings(library_reads=library.reads_given, library_fragments=len(library))
