"""Fragments counted in bins, and the file that keeps them between steps."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.formats.stored.archive import Archive, ArchiveWriter, archive_kind
from enhound.genome.chromosomes import Genome

KIND = "read counts"
_VERSION = 1
MAX_BINS = 10**9


@dataclass(eq=False)
class ReadCounts:
    """One library, or several pooled."""

    genome: Genome
    bin_size: int
    rules: dict[str, Any]  # the options that the counts depend on
    bins: NDArray[np.int32]  # fragments that touch each bin, chromosome after chromosome
    fragments: NDArray[np.int64]  # on each chromosome
    reads: int  # in the files, before any filter

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        return bin_offsets(self.genome, self.bin_size)

    @property
    def library_size(self) -> int:
        return int(self.fragments.sum())

    def chromosome(self, number: int) -> NDArray[np.int32]:
        return self.bins[self.offsets[number] : self.offsets[number + 1]]

    def window_sums(self, width: int) -> NDArray[np.int64]:
        """Counts summed over about `width` bp at a time, without regard to chromosome ends."""
        step = max(width // self.bin_size, 1)
        whole, rest = np.split(self.bins, [(len(self.bins) - 1) // step * step])
        return np.append(whole.reshape(-1, step).sum(axis=1), rest.sum())


def bin_offsets(genome: Genome, bin_size: int) -> NDArray[np.int64]:
    """The first bin of each chromosome, then the number of bins."""
    offsets = np.cumsum([0, *(-(-size // bin_size) for size in genome.sizes.values())])
    if offsets[-1] > MAX_BINS:
        raise InputError(
            f"the genome has {offsets[-1]:,} bins of {bin_size} bp; the limit is {MAX_BINS:,}. "
            "Choose larger bins."
        )
    return offsets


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
    return counts
