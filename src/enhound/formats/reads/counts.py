"""The file that keeps a library's counts between steps."""

from pathlib import Path

import numpy as np

from enhound.formats.stored.archive import Archive, ArchiveWriter, archive_kind
from enhound.genome.chromosomes import Genome
from enhound.genome.read_counts import ReadCounts

KIND = "read counts"
_VERSION = 1


def is_read_counts(path: Path) -> bool:
    return archive_kind(path) == KIND


def write_read_counts(counts: ReadCounts, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, _VERSION) as archive:
        archive.header.update(
            sizes=counts.genome.sizes,
            bin_size=counts.bin_size,
            rules=counts.rules,
            reads=counts.reads,
        )
        archive.add("fragments", counts.fragments)
        archive.add("bins", counts.bins.astype(np.min_scalar_type(counts.bins.max())))


def read_counts_genome(path: Path) -> Genome:
    with Archive(path, KIND, _VERSION) as archive, archive.damage_reported():
        return Genome.from_json(archive.header["sizes"])


def read_read_counts(path: Path) -> ReadCounts:
    with Archive(path, KIND, _VERSION) as archive, archive.damage_reported():
        header = archive.header
        counts = ReadCounts(
            Genome.from_json(header["sizes"]),
            int(header["bin_size"]),
            dict(header["rules"]),
            archive["bins"].astype(np.int32),
            archive["fragments"].astype(np.int64),
            int(header["reads"]),
        )
        shapes = counts.bins.shape, counts.fragments.shape
        if shapes != ((counts.offsets[-1],), (len(counts.genome.names),)):
            raise ValueError("its counts do not fit its genome")
        if counts.bin_size != counts.rules["chip_bin_size"] or counts.bins.min() < 0:
            raise ValueError("its counts do not fit its options")
        if counts.library_size <= 0:
            raise ValueError("it holds no fragment")
    return counts
