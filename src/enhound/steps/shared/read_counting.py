"""From files of reads to a library's counts."""

import dataclasses
import itertools
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.options import Input, Option
from enhound.formats.annotation.fasta import require_fasta
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.reads import any_format, cram
from enhound.formats.reads.counts import is_read_counts, read_counts_genome, read_read_counts
from enhound.genome.chromosomes import Genome, common_genome, joined
from enhound.genome.contigs import lacking
from enhound.genome.read_counts import ReadCounts
from enhound.steps.shared.reach import warn_if_lacking
from enhound.tracks.coverage import ReadPool
from enhound.tracks.settings import CountSettings

log = logging.getLogger(__name__)

ReadsGenome = Annotated[
    Path | None,
    Input("Chromosome sizes, .fai or FASTA. Optional for BAM; CRAM needs the FASTA.", "sizes"),
]
OpenChromatin = Annotated[bool, Option("The reads are DNase or ATAC, so do not extend them.")]

WITHOUT_CONTROL = "Where a control has no reads, a ChIP is judged against its own background."


def genome_of(
    paths: Sequence[Path], genome_file: Path | None, controls: Sequence[Path] = ()
) -> Genome:
    """The genome to count on. A control's extra contigs are no part of it."""
    headers = {p: header for p in (*paths, *controls) if (header := _header(p, genome_file))}
    if not (headers or genome_file):
        raise UsageError("tagAlign and BED do not give chromosome lengths. Add --genome.")
    own = [headers[path] for path in paths if path in headers] or headers.values()
    return common_genome(headers, read_genome(genome_file) if genome_file else joined(own))


def _header(path: Path, genome_file: Path | None) -> Genome | None:
    if is_read_counts(path):
        return read_counts_genome(path)
    if any_format.binary_format(path) == "cram":
        require_fasta(genome_file, cram.NEEDS_FASTA, path)
    return any_format.reads_genome(path)


def count_rules(settings: CountSettings, open_chromatin: bool) -> CountSettings:
    return dataclasses.replace(settings, chip_fragment_length=0) if open_chromatin else settings


def count_library(
    paths: Sequence[Path],
    genome: Genome,
    genome_file: Path | None,
    settings: CountSettings,
    threads: int,
) -> ReadCounts:
    """Pool files of reads and of counts."""
    library = ReadPool(genome, settings)
    for path in paths:
        if is_read_counts(path):
            library.add_counts(read_read_counts(path), path)
        else:
            library.add_reads(any_format.batches(path, genome, genome_file, threads), path)
    return library.finish()


def depth(counts: ReadCounts, role: str) -> float:
    """Logs a library's size, and gives its fragments per kb of the chromosomes that have any."""
    log.info(
        "%s: %s fragments from %s reads", role, f"{counts.library_size:,}", f"{counts.reads:,}"
    )
    reached = counts.telling & (counts.fragments > 0)
    return float(1000 * counts.size_on(reached) / counts.genome.lengths[reached].sum())


def reached(counts: ReadCounts) -> list[str]:
    return list(itertools.compress(counts.genome.names, ~counts.lacked))


def warn_of_reach(
    counts: ReadCounts, paths: Sequence[Path], genome: Genome, consequence: str
) -> list[str]:
    """Gives the chromosomes that a library lacks. Counts were warned of when they were made."""
    if not all(map(is_read_counts, paths)):
        warn_if_lacking(paths, reached(counts), genome, consequence)
    return lacking(reached(counts), genome)
