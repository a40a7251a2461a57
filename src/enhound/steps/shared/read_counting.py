"""From files of reads to a library's fragments or counts."""

import dataclasses
import itertools
import logging
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option
from enhound.compare.counting import RegionCounts, count_fragments
from enhound.formats.annotation.fasta import require_fasta
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.reads import any_format, cram
from enhound.formats.reads.counts import is_read_counts, read_read_counts
from enhound.formats.reads.fragments import is_fragments, read_fragments
from enhound.genome.chromosomes import Genome, common_genome, joined
from enhound.genome.library import Fragments, Library
from enhound.genome.read_counts import ReadCounts
from enhound.steps.shared.reach import warn_if_lacking
from enhound.tracks.coverage import ReadPool
from enhound.tracks.fragments import fragments_of, placed
from enhound.tracks.settings import CountSettings, ReadFilter

log = logging.getLogger(__name__)

ReadsGenome = Annotated[
    Path | None,
    Input(
        "A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.", Kind.SIZES
    ),
]
FORMATS = "BAM, CRAM, tagAlign, BED, BEDPE or fragments"
OpenChromatin = Annotated[bool, Option("The reads are DNase or ATAC, so do not extend them.")]

WITHOUT_CONTROL = "Where a control has no reads, a ChIP is judged against its own background."


def genome_of(
    paths: Sequence[Path], genome_file: Path | None, controls: Sequence[Path] = ()
) -> Genome:
    """The genome to count on. A control's extra contigs are no part of it."""
    headers = {p: header for p in (*paths, *controls) if (header := _header(p, genome_file))}
    if not (headers or genome_file):
        raise UsageError("Reads in text do not give chromosome lengths. Add --genome.")
    own = [headers[path] for path in paths if path in headers] or headers.values()
    return common_genome(headers, read_genome(genome_file) if genome_file else joined(own))


def _header(path: Path, genome_file: Path | None) -> Genome | None:
    if any_format.binary_format(path) == "cram":
        require_fasta(genome_file, cram.NEEDS_FASTA, path)
    return any_format.header_genome(path)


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
    rules = ReadFilter(
        settings.chip_min_mapq, settings.chip_max_insert, settings.chip_keep_duplicates
    )
    for path in paths:
        if is_read_counts(path):
            library.add_counts(read_read_counts(path), path)
        else:
            library.add_fragments(_fragments(path, genome, genome_file, rules, threads))
    return library.finish()


def read_library(
    paths: Sequence[Path], genome: Genome, genome_file: Path | None, rules: ReadFilter, threads: int
) -> Library:
    """Pool files of reads and of stored fragments."""
    return Library.collect(genome, fragment_batches(paths, genome, genome_file, rules, threads))


def count_in_regions(
    paths: Sequence[Path],
    regions: pd.DataFrame,
    genome: Genome,
    genome_file: Path | None,
    rules: ReadFilter,
    fragment_length: int,
    threads: int,
) -> RegionCounts:
    batches = fragment_batches(paths, genome, genome_file, rules, threads)
    return count_fragments(regions, genome, batches, fragment_length)


def fragment_batches(
    paths: Sequence[Path], genome: Genome, genome_file: Path | None, rules: ReadFilter, threads: int
) -> Iterator[Fragments]:
    for path in filter(is_read_counts, paths):
        raise InputError("these are counts in bins, which keep no fragments. Give the reads.", path)
    for path in paths:
        yield from _fragments(path, genome, genome_file, rules, threads)


def _fragments(
    path: Path, genome: Genome, genome_file: Path | None, rules: ReadFilter, threads: int
) -> Iterator[Fragments]:
    if is_fragments(path):
        return placed(read_fragments(path, rules), genome, rules, path)
    if any_format.keeps_duplicates(path):
        log.info("%s is from nf-core/cutandrun, so its duplicates count, as they do there", path)
        rules = rules._replace(chip_keep_duplicates=True)
    read = partial(any_format.batches, path, genome, genome_file, threads)
    return placed(fragments_of(read, rules, path), genome, rules, path)


def depth(counts: ReadCounts, role: str) -> float:
    """Logs a library's size, and gives its fragments per kb of the chromosomes that have any."""
    log.info(
        "%s: %s fragments from %s reads", role, f"{counts.library_size:,}", f"{counts.reads:,}"
    )
    reached = counts.telling & (counts.fragments > 0)
    return float(1000 * counts.size_on(reached) / counts.genome.lengths[reached].sum())


def reached(counts: ReadCounts) -> list[str]:
    return list(itertools.compress(counts.genome.names, ~counts.lacked))


def warn_of_missing_reads(
    counts: ReadCounts, paths: Sequence[Path], genome: Genome, consequence: str
) -> list[str]:
    """Gives the chromosomes that a library lacks."""
    return warn_if_lacking(paths, reached(counts), genome, consequence)
