"""One text file of methylation calls as CG calls, with all that its content leaves open settled."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.methylation.layouts import LAYOUTS, NOMINAL_READS
from enhound.formats.methylation.reference import Reference
from enhound.formats.methylation.rows import RowReader, RowTally
from enhound.formats.methylation.sniffing import AMBIGUOUS, Sniffed
from enhound.formats.text.blocks import Block
from enhound.genome.chromosomes import SAME_ASSEMBLY
from enhound.genome.cytosines import Axis, Calls

log = logging.getLogger(__name__)
# The share of rows on the FASTA's cytosines, which leaves room for a sample's own variants.
_GOOD_FIT = 0.8
_NOT_IN_FASTA = "not CG in the FASTA"
_NEEDS_5MC = "Give a file with the 5mC calls of CpGs."
# Mammals methylate most CpGs, and under 5% of other cytosines. Fewer sites may be one island.
_LEAST_CG_LEVEL, _ENOUGH_SITES = 0.05, 10_000


@dataclass
class _Reads:
    """Running totals of a file's calls."""

    sites: int = 0
    methylated: int = 0
    total: int = 0
    most: int = 0  # methylated reads at one site

    def add(self, calls: Calls) -> None:
        self.sites += len(calls)
        self.methylated += int(calls.methylated.sum())
        self.total += int(calls.total.sum())
        self.most = max(self.most, int(calls.methylated.max(initial=0)))


def needs_reference(sniffed: Sniffed) -> bool:
    """Whether a FASTA can tell something about this file that its rows do not."""
    return len(sniffed.origins) > 1 or _lacks_context(sniffed)


def read_methylation_calls(
    sniffed: Sniffed, axis: Axis, reference: Reference | None, threads: int
) -> Iterator[Calls]:
    """The covered CG rows in the file's order, in batches."""
    path, reader = sniffed.path, RowReader(sniffed, axis, sniffed.origins[0])
    if reference and needs_reference(sniffed):
        reader = _fit_to_reference(reader, reference)
    elif sniffed.ambiguous:
        raise InputError(AMBIGUOUS, path)
    elif len(sniffed.origins) > 1:
        log.info("%s: taken to count from 1; if not, use --format bismark-zero-report", path)

    def read(block: Block) -> tuple[Calls, RowTally]:
        calls, tally = reader.read(block)
        if reference and _lacks_context(sniffed):
            kept = reference.on_cpgs(calls)
            tally.other_contexts[_NOT_IN_FASTA] = len(calls) - len(kept)
            return kept, tally
        return calls, tally

    on_trust = not reference and not sniffed.named and _lacks_context(sniffed)
    tally, seen, spaced_as_cpgs = RowTally(), _Reads(), False
    for calls, part in ordered_map(read, reader.blocks(), threads):
        if on_trust and not seen.sites:
            if _is_too_dense(calls):
                raise _not_cpgs("its sites are too dense to be CpGs", sniffed)
            spaced_as_cpgs = _is_spaced_as_cpgs(calls)
        tally.add(part)
        seen.add(calls)
        yield calls
    _report(sniffed, axis, tally, seen.sites)
    if not seen.total:  # 5hmC rows bring no reads of their own
        raise InputError(f"it holds 5hmC calls alone. {_NEEDS_5MC}", path)
    if sniffed.format == "bedgraph" and not sniffed.named and 0 < seen.most <= NOMINAL_READS / 100:
        raise InputError(
            "no level is above 1, so they may be fractions and not percentages. Say which with "
            "--format or in the samplesheet's format column: bedgraph-fraction or bedgraph.",
            path,
        )
    level = seen.methylated / max(seen.total, 1)
    if on_trust and seen.sites >= _ENOUGH_SITES and level < _LEAST_CG_LEVEL and not spaced_as_cpgs:
        sign = f"only {level:.1%} of its reads are methylated, and its sites are not spaced as CpGs"
        raise _not_cpgs(sign, sniffed)


def _lacks_context(sniffed: Sniffed) -> bool:
    layout = LAYOUTS[sniffed.format]
    return layout.modifications or layout.context is None


def _first_calls(reader: RowReader) -> Calls | None:
    return next((calls for calls, _ in map(reader.read, reader.blocks()) if len(calls)), None)


def _fit_to_reference(reader: RowReader, reference: Reference) -> RowReader:
    """The reader whose origin puts the first rows on CpGs."""
    head, refusal = None, None
    for origin in reader.sniffed.origins:
        candidate = replace(reader, origin=origin)
        try:
            head = _first_calls(candidate)
        except InputError as error:  # the wrong origin can push a row off its chromosome's end
            refusal = error
            continue
        if head is None or len(reference.on_cpgs(head)) >= _GOOD_FIT * len(head):
            return candidate
    if refusal or head is None:
        raise refusal or InputError("it holds no rows.", reader.sniffed.path)
    if _lacks_context(reader.sniffed) and reference.cytosine_share(head.position) >= _GOOD_FIT:
        return candidate
    raise InputError(
        f"only {len(reference.on_cpgs(head)):,} of its first {len(head):,} sites are CpGs in the "
        f"FASTA, read as {reader.sniffed.format}. {SAME_ASSEMBLY}",
        reader.sniffed.path,
    )


def _is_too_dense(calls: Calls) -> bool:
    """Cytosines of every context are far denser than CpGs, and most are unmethylated."""
    gaps = np.diff(np.unique(calls.position[:20_000]))
    return bool(
        len(gaps) >= 1_000 and np.mean(gaps <= 10) > 0.9 and np.mean(calls.methylated == 0) > 0.5
    )


def _is_spaced_as_cpgs(calls: Calls) -> bool:
    """What tells an unmethylated genome's CpGs from the cytosines that are never methylated.

    The two cytosines of a CpG lie 1 apart, and those of a CHG 2 apart. On one strand, CHGs are
    never 2 apart, while CpGs are as often 2 as 3. CHHs are too common to leave gaps of 3 rare.
    """
    gaps = np.diff(np.unique(calls.position[:100_000]))
    one, two, three = (np.count_nonzero(gaps == gap) for gap in (1, 2, 3))
    is_paired = one > 4 * two
    return bool(is_paired or (three / 2 < two < 2 * three and three < 0.05 * len(gaps)))


def _not_cpgs(sign: str, sniffed: Sniffed) -> InputError:
    return InputError(
        f"{sign}, so it seems to hold CHG or CHH sites, or cytosines of every context, without "
        "saying which. Give a FASTA as --genome to pick the CpGs. If they are all CpGs, say so "
        f"with --format or in the samplesheet's format column: {sniffed.format}.",
        sniffed.path,
    )


def _report(sniffed: Sniffed, axis: Axis, tally: RowTally, covered: int) -> None:
    path = sniffed.path
    off_genome, other = tally.off_genome.total(), tally.other_contexts.total()
    axis.genome.check_rows(tally.rows, off_genome, tally.off_genome, path)
    cg = tally.rows - off_genome - other
    if not cg:
        seen = ", ".join(name[:40] for name, _ in tally.other_contexts.most_common(8))
        if LAYOUTS[sniffed.format].modifications and not tally.other_contexts[_NOT_IN_FASTA]:
            raise InputError(f"0 of {tally.rows:,} rows are 5mC; it has {seen}. {_NEEDS_5MC}", path)
        raise InputError(
            f"0 of {tally.rows:,} rows are CG; the contexts seen are: {seen or 'none'}. "
            "Use the file that holds the CpGs.",
            path,
        )
    if not covered:
        raise InputError(f"none of its {cg:,} CG rows has any reads.", path)
    log.info("%s: %s", path, f"{covered:,} of {tally.rows:,} rows are CG and have reads")
    if not sniffed.has_counts:
        log.info("%s has no read counts, so its levels are averaged without weights", path)
