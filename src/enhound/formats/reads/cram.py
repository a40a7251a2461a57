"""CRAM through htslib, which is never left to look for a reference by itself."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from enhound.base.errors import SCRATCH, InputError
from enhound.formats.annotation import fasta
from enhound.genome.alignments import FIELDS, LONGEST_GAP, Batch
from enhound.genome.chromosomes import Genome

MAGIC = b"CRAM"
NEEDS_FASTA = "a CRAM needs the FASTA that it was aligned to. Give that FASTA as --genome."
_BATCH_READS = 1 << 16
# htslib's bits for FLAG, RNAME, POS, MAPQ, CIGAR, RNEXT, PNEXT and TLEN: bases are not decoded.
_NEEDED_FIELDS = b"required_fields=0x1FE"


def cram_genome(path: Path) -> Genome:
    _require_end(path)
    with _open(path) as file:
        sizes = dict(zip(file.references, file.lengths, strict=True))
    if not sizes:
        raise InputError("its header lists no chromosome. Align the reads first.", path)
    return Genome(sizes)


def header_text(path: Path) -> bytes:
    with _open(path) as file:
        return str(file.header).encode()


def cram_batches(path: Path, reference: Path | None, threads: int) -> Iterator[Batch]:
    genome = cram_genome(path)
    contigs = tuple(genome.names)
    with tempfile.TemporaryDirectory(prefix=SCRATCH) as folder:
        copy = Path(folder, "reference.fa")
        _copy_reference(fasta.require_fasta(reference, NEEDS_FASTA, path), genome, copy)
        options = {"reference_filename": str(copy), "format_options": [_NEEDED_FIELDS]}
        with _open(path, threads=threads, **options) as file:
            rows = (
                (
                    read.reference_id,
                    *_aligned(read),
                    read.flag,
                    read.mapping_quality,
                    read.template_length,
                    read.next_reference_start,
                )
                for read in file
            )
            fields = itertools.chain.from_iterable(rows)
            while len(flat := np.fromiter(itertools.islice(fields, FIELDS * _BATCH_READS), int)):
                yield Batch(contigs, flat.reshape(-1, FIELDS))


def _aligned(read: Any) -> tuple[int, int]:
    start, end = read.reference_start, read.reference_end or 0
    for (_, left), (right, _) in itertools.pairwise(read.get_blocks()):
        if right - left > LONGEST_GAP:
            if not read.is_reverse:
                return start, left
            start = right
    return start, end


def _require_end(path: Path) -> None:
    """htslib reads a CRAM cut between two containers as if it were whole."""
    with open(path, "rb") as file:
        marker_bytes = 38 if file.read(5) >= MAGIC + b"\3" else 30
        file.seek(max(path.stat().st_size - marker_bytes, 0))
        if file.read()[9:13] != b"\xe0EOF":
            raise InputError("it is truncated (no CRAM end marker). Copy or make it again.", path)


@contextmanager
def _open(path: Path, **options: Any) -> Iterator[Any]:
    import pysam

    pysam.set_verbosity(0)  # htslib would print a complaint about the index, which is not needed
    try:
        with pysam.AlignmentFile(str(path), "rc", check_sq=False, **options) as file:
            yield file
    except (OSError, ValueError) as error:
        raise InputError(
            f"this CRAM is truncated or damaged ({error}). Copy or make it again.", path
        ) from error


def _copy_reference(reference: Path, genome: Genome, copy: Path) -> None:
    """The FASTA as htslib wants it: plain, indexed, and under the CRAM's own names.

    A contig that the FASTA lacks stays blank, which leaves htslib nothing to look for elsewhere.
    """
    offsets, end = {}, 0
    with open(f"{copy}.fai", "w", encoding="utf-8") as index:
        for name, size in genome.sizes.items():
            print(name, size, end, size, size + 1, sep="\t", file=index)
            offsets[name], end = end, end + size + 1
    with open(copy, "wb") as file:
        file.truncate(end)
        for given, bases in fasta.sequences(reference):
            if known := genome.find(given):
                file.seek(offsets[known])
                file.write(bases[: genome.sizes[known]].data)
