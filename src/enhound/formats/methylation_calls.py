"""One text file of methylation calls as CG calls, with all that its content leaves open settled."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from enhound.errors import InputError
from enhound.formats.methylation import AMBIGUOUS, Sniffed
from enhound.formats.methylation_layouts import LAYOUTS
from enhound.formats.methylation_reference import Reference
from enhound.formats.methylation_rows import RowReader, Tally, blocks
from enhound.genome.chromosomes import SAME_ASSEMBLY
from enhound.genome.cytosines import Axis, Calls
from enhound.parallel import ordered_map

log = logging.getLogger(__name__)
# The share of rows on the FASTA's cytosines, which leaves room for a sample's own variants.
_GOOD_FIT = 0.8
_NOT_IN_FASTA = "not CG in the FASTA"


def needs_reference(sniffed: Sniffed) -> bool:
    """Whether a FASTA can tell something about this file that its rows do not."""
    return len(sniffed.origins) > 1 or _lacks_context(sniffed)


def read_calls(
    path: Path, sniffed: Sniffed, axis: Axis, reference: Reference | None, threads: int
) -> Iterator[Calls]:
    """The covered CG rows in the file's order, in batches."""
    reader = RowReader(path, sniffed, axis, sniffed.origins[0])
    if reference and needs_reference(sniffed):
        reader = _fit_to_reference(reader, reference)
    elif sniffed.ambiguous:
        raise InputError(AMBIGUOUS, path)
    elif len(sniffed.origins) > 1:
        log.info("%s: taken to count from 1; if not, use --format bismark-zero-report", path)

    def read(block: tuple[int, bytes]) -> tuple[Calls, Tally]:
        calls, tally = reader.read(block)
        if reference and _lacks_context(sniffed):
            kept = reference.on_cpgs(calls)
            tally.other_contexts[_NOT_IN_FASTA] = len(calls) - len(kept)
            return kept, tally
        return calls, tally

    tally, covered = Tally(), 0
    for calls, part in ordered_map(read, blocks(path), threads):
        if not covered and not reference and _lacks_context(sniffed):
            _require_cg_only(calls, sniffed, path)
        tally.add(part)
        covered += len(calls)
        yield calls
    _report(path, sniffed, axis, tally, covered)


def _lacks_context(sniffed: Sniffed) -> bool:
    return sniffed.format == "modkit" or LAYOUTS[sniffed.format].context is None


def _first_calls(reader: RowReader) -> Calls | None:
    return next((calls for calls, _ in map(reader.read, blocks(reader.path)) if len(calls)), None)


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
        raise refusal or InputError("it holds no rows.", reader.path)
    if _lacks_context(reader.sniffed) and reference.cytosine_share(head.position) >= _GOOD_FIT:
        return candidate
    raise InputError(
        f"only {len(reference.on_cpgs(head)):,} of its first {len(head):,} sites are CpGs in the "
        f"FASTA, read as {reader.sniffed.format}. {SAME_ASSEMBLY}",
        reader.path,
    )


def _require_cg_only(calls: Calls, sniffed: Sniffed, path: Path) -> None:
    """Cytosines of every context are far denser than CpGs, and most are unmethylated."""
    gaps = np.diff(np.unique(calls.position[:20_000]))
    if sniffed.named or len(gaps) < 1_000:
        return
    if np.mean(gaps <= 10) > 0.9 and np.mean(calls.methylated == 0) > 0.5:
        raise InputError(
            "its sites are too dense to be CpGs, so it seems to hold cytosines of every context "
            "without saying which. Give a FASTA as --genome to pick the CpGs. If they are all "
            f"CpGs, say so with --format {sniffed.format} or in the samplesheet's format column.",
            path,
        )


def _report(path: Path, sniffed: Sniffed, axis: Axis, tally: Tally, covered: int) -> None:
    off_genome, other = tally.off_genome.total(), tally.other_contexts.total()
    axis.genome.check_rows(tally.rows, off_genome, tally.off_genome, path)
    cg = tally.rows - off_genome - other
    if not cg:
        seen = ", ".join(name[:40] for name, _ in tally.other_contexts.most_common(8))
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
