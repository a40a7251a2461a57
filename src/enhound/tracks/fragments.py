"""Which read becomes which fragment: the one rule that tracks, peaks and counts all follow."""

import itertools
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from enhound.base.errors import InputError
from enhound.base.kernels import kernel
from enhound.genome import library
from enhound.genome.alignments import (
    CONTIG,
    DUPLICATE,
    END,
    FIRST_MATE,
    FLAG,
    INSERT,
    MATE_REVERSE,
    MATE_START,
    MATE_UNMAPPED,
    PAIRED,
    PROPER_PAIR,
    QUALITY,
    REVERSE,
    SECOND_MATE,
    START,
    Batch,
)
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import is_organelle
from enhound.genome.library import Fragments, Integers
from enhound.tracks.settings import ReadFilter

log = logging.getLogger(__name__)
_DROPPED_FLAGS = 2820  # unmapped, secondary, failed QC, supplementary
_MANY_DUPLICATES = 0.5  # of the reads
_FORWARD_READ, _REVERSE_READ, _WHOLE = library.FORWARD, library.REVERSE, library.WHOLE


def fragments_of(
    read: Callable[[], Iterator[Batch]], rules: ReadFilter, source: Path
) -> Iterator[Fragments]:
    """One file's fragments. Each call of `read` goes through its reads from the start."""
    batches, lone_mates = _with_mates_known(read)
    if lone_mates:
        log.info("%s holds one mate of each pair, which stands for the whole fragment", source)
    reads = duplicates = 0
    for batch in batches:
        numbers, starts, ends, kinds, dropped = _fragments(batch.reads, *rules, lone_mates)
        reads, duplicates = reads + len(batch.reads), duplicates + dropped
        yield Fragments(batch.contigs, numbers, starts, ends, kinds, len(batch.reads))
    if duplicates:
        log.log(
            logging.WARNING if duplicates > _MANY_DUPLICATES * reads else logging.INFO,
            "%s: %s of %s reads are flagged as duplicates, and are left out. To count them, as is "
            "usual for CUT&Tag, give --chip-keep-duplicates.",
            *(source, f"{duplicates:,}", f"{reads:,}"),
        )


def _with_mates_known(read: Callable[[], Iterator[Batch]]) -> tuple[Iterable[Batch], bool]:
    """The reads, and whether they are only first or only second mates.

    Their first batch nearly always rules that out. If not, the file is read twice.
    """
    batches = (batch for batch in read() if len(batch.reads))
    first = list(itertools.islice(batches, 1))
    if not first or (mate := _mates_in(first[0])) not in (FIRST_MATE, SECOND_MATE):
        return itertools.chain(first, batches), False
    are_alone = all(_mates_in(batch) in (0, mate) for batch in batches)
    return read(), are_alone


def _mates_in(batch: Batch) -> int:
    return int(np.bitwise_or.reduce(batch.reads[:, FLAG])) & (FIRST_MATE | SECOND_MATE)


def placed(
    batches: Iterable[Fragments], genome: Genome, rules: ReadFilter, source: Path
) -> Iterator[Fragments]:
    """One file's fragments numbered by `genome`, with -1 on the contigs that it lacks."""
    names, lengths = tuple(genome.names), genome.lengths
    tallies: dict[tuple[str, ...], tuple[Integers, Integers]] = {}
    reads, contigs = 0, None
    for batch in batches:
        if batch.contigs is not contigs:
            contigs = batch.contigs
            numbers, tally = tallies.setdefault(
                contigs, (genome.numbers(contigs), np.zeros(len(contigs), np.int64))
            )
        stray = _renumber(batch.numbers, batch.starts, numbers, lengths, tally)
        if stray >= 0:
            genome.check_position(names[batch.numbers[stray]], batch.starts[stray] + 1, source)
        reads += batch.reads
        yield batch._replace(contigs=names)
    totals = np.array([count for _, tally in tallies.values() for count in tally], np.int64)
    if not totals.any():
        raise InputError(
            f"none of its {reads:,} reads can be used: each is unmapped, a duplicate, not a "
            f"primary alignment, or below --chip-min-mapq {rules.chip_min_mapq}.",
            source,
        )
    check_contigs([name for contigs in tallies for name in contigs], totals, genome, source)


def check_contigs(contigs: Sequence[str], totals: Integers, genome: Genome, source: Path) -> None:
    """Report the fragments on contigs that the genome lacks; an error if they are most.

    ATAC may have most of its reads on organelles, which says nothing about the assembly.
    """
    is_absent = genome.numbers(contigs) < 0
    if totals[~is_absent].any():
        organelles = np.array([is_organelle(name, genome) for name in contigs])
        totals = np.where(is_absent & organelles, 0, totals)
    skipped = np.flatnonzero(is_absent & (totals > 0))
    absent = dict.fromkeys(contigs[contig] for contig in skipped.tolist())
    genome.check_rows(int(totals.sum()), int(totals[skipped].sum()), absent, source)


@kernel
def _fragments(
    reads: Integers, min_quality: int, max_insert: int, keep_duplicates: bool, lone_mates: bool
) -> tuple[Integers, Integers, Integers, Integers, int]:
    """The fragments, and the number of duplicates left out.

    Aligners disagree on TLEN's sign where mates overlap, so strands say which mate counts.
    """
    found = np.empty((4, len(reads)), np.int64)
    count = duplicates = 0
    for read in range(len(reads)):
        contig, start, end = reads[read, CONTIG], reads[read, START], reads[read, END]
        flag, insert, mate = reads[read, FLAG], reads[read, INSERT], reads[read, MATE_START]
        if flag & _DROPPED_FLAGS or reads[read, QUALITY] < min_quality or contig < 0 or start < 0:
            continue
        if flag & DUPLICATE and not keep_duplicates:
            duplicates += 1
            continue
        end, kind = max(end, start + 1), _REVERSE_READ if flag & REVERSE else _FORWARD_READ
        if flag & PAIRED:
            is_proper, is_first = flag & PROPER_PAIR != 0, flag & FIRST_MATE != 0
            face = (flag & REVERSE != 0) != (flag & MATE_REVERSE != 0)
            left = mate if 0 <= mate < start else start
            if is_proper and 0 < abs(insert) <= max_insert:
                if not (lone_mates or (kind == _FORWARD_READ if face else is_first)):
                    continue
                if face and kind == _REVERSE_READ:
                    start = max(end - abs(insert), 0) if mate < 0 else mate if insert < 0 else left
                elif insert < 0:
                    start = left
                end, kind = start + abs(insert), _WHOLE
            elif is_proper and face and not insert and mate >= 0:
                # With no TLEN, only the reverse mate knows both ends.
                if kind == _FORWARD_READ and not lone_mates:
                    continue
                if kind == _REVERSE_READ and end - left <= max_insert:
                    start, kind = left, _WHOLE
            elif not (lone_mates or is_first or flag & MATE_UNMAPPED):
                continue
        found[0, count], found[1, count], found[2, count] = contig, start, end
        found[3, count] = kind
        count += 1
    return found[0, :count], found[1, :count], found[2, :count], found[3, :count], duplicates


@kernel
def _renumber(
    contigs: Integers, starts: Integers, numbers: Integers, lengths: Integers, tally: Integers
) -> int:
    """In place. Gives the first fragment that starts past its chromosome's end, or -1."""
    for fragment in range(len(contigs)):
        tally[contigs[fragment]] += 1
        chrom = contigs[fragment] = numbers[contigs[fragment]]
        if chrom >= 0 and starts[fragment] >= lengths[chrom]:
            return fragment
    return -1
