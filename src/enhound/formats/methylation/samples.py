"""Opening samples' methylation files, text or counts, as methylomes."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from enhound.base.errors import InputError, UsageError
from enhound.base.threads import ordered_map
from enhound.formats.annotation.fasta import is_fasta
from enhound.formats.methylation.counts import read_counts, spill
from enhound.formats.methylation.sniffing import COUNTS_KIND, COUNTS_VERSION, Sniffed, require_calls
from enhound.formats.stored.archive import Archive
from enhound.genome.cytosines import Axis, Methylome, is_a_base_off, pool_replicates


def replicates(paths: Sequence[Path], formats: Sequence[str | None]) -> list[Sniffed]:
    """One sample's files, given no format, one for all, or one for each."""
    if len(formats) not in (0, 1, len(paths)):
        raise UsageError(f"Give --format once, or once for each of the {len(paths)} files.")
    each = formats if len(formats) == len(paths) else list(formats or [None]) * len(paths)
    sources = [require_calls(path, name) for path, name in zip(paths, each, strict=True)]
    for index, source in enumerate(sources):
        if any(source.path.samefile(earlier) for earlier in paths[:index]):
            raise InputError("it is listed twice, so its reads would count twice.", source.path)
        if not source.has_counts and any(other.has_counts for other in sources):
            raise InputError(
                "it has levels but no read counts, so it cannot be pooled with a file that has "
                "counts. Use the .cov file of the same run.",
                source.path,
            )
    return sources


@contextmanager
def open_methylomes(
    samples: Mapping[str, Sequence[Sniffed]], axis: Axis, genome_file: Path, threads: int
) -> Iterator[dict[str, Methylome]]:
    """Each sample's pooled calls. Text is parsed now, into scratch files kept for the block."""
    sources = list(dict.fromkeys(source for files in samples.values() for source in files))
    with ExitStack() as stack:
        opened = {
            source: read_counts(
                stack.enter_context(Archive(source.path, COUNTS_KIND, COUNTS_VERSION)), axis.genome
            )
            for source in sources
            if not source.is_text
        }
        texts: dict[Sniffed, BinaryIO] = {
            source: stack.enter_context(tempfile.TemporaryFile())
            for source in sources
            if source.is_text
        }
        if texts:
            opened |= _parse(texts, axis, genome_file, threads)
        _require_one_origin(opened)
        yield {
            sample: pool_replicates([opened[source] for source in files])
            for sample, files in samples.items()
        }


def _require_one_origin(opened: Mapping[Sniffed, Methylome]) -> None:
    """One file alone cannot show that it was read from the wrong origin, but two can."""
    first, *others = opened
    for other in others:
        if is_a_base_off(opened[first], opened[other]):
            raise InputError(
                f"its sites are one base off those of {first.path}, so one of the two counts from "
                "0 and was read as counting from 1, or the reverse. Give a FASTA as --genome, or "
                "name the right format, such as bismark-zero-report, with --format or in the "
                "samplesheet's format column.",
                other.path,
            )


def _parse(
    texts: dict[Sniffed, BinaryIO], axis: Axis, genome_file: Path, threads: int
) -> dict[Sniffed, Methylome]:
    # Imported here so that binning counts does not wait for numba.
    from enhound.formats.methylation.calls import needs_reference, read_methylation_calls
    from enhound.formats.methylation.reference import Reference

    useful = any(needs_reference(source) for source in texts) and is_fasta(genome_file)
    reference = Reference(genome_file, axis) if useful else None

    def parse(source: Sniffed) -> Methylome:
        share = max(threads // len(texts), 1)
        batches = read_methylation_calls(source, axis, reference, share)
        return spill(batches, texts[source], source.has_counts)

    return dict(zip(texts, ordered_map(parse, texts, min(threads, len(texts))), strict=True))
