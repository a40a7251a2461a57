"""A track inside an archive, as 4-byte words that are mapped into memory when they are needed."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from isal import isal_zlib

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.genome.bins import BIN_SIZE, Bins, binned
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Near, Signal, Steps

_WORD = np.dtype("<u4")
_AS_STEPS = 0  # in place of a width: the words are all starts, then all ends, then all values


class _Chromosome(NamedTuple):
    chrom: str
    length: int
    offset: int  # in the file
    words: int
    width: int
    crc: int


class StoredSignal:
    """A `Signal`. It holds no open file, and any number of threads may share it."""

    def __init__(self, path: Path, index: pd.DataFrame):
        self._path = path
        rows = index[list(_Chromosome._fields)].itertuples(index=False)
        self._index = {each.chrom: each for each in map(_Chromosome._make, rows)}
        self.genome = Genome({name: each.length for name, each in self._index.items()})

    @property
    def chromosomes_with_data(self) -> list[str]:
        return [name for name, each in self._index.items() if each.words]

    def steps(self, chrom: str, near: Near = None) -> Bins | Steps:
        stored = self._index.get(self.genome.find(chrom) or "")
        if not (stored and stored.words):
            return Steps.empty()
        # A private mapping can be written to, which the kernels ask of their arrays.
        words = np.asarray(np.memmap(self._path, _WORD, "c", stored.offset, stored.words))
        if isal_zlib.crc32(words.data) != stored.crc:
            raise InputError("it is damaged. Make it again with prepare-sample.", self._path)
        if stored.width != _AS_STEPS:
            return Bins(words.view(np.float32), stored.width, stored.length)
        starts, ends, values = words.reshape(3, -1)
        return Steps(starts.astype(np.int64), ends.astype(np.int64), values.view(np.float32))


def add_signal(
    archive: ArchiveWriter, name: str, signal: Signal, genome: Genome, threads: int
) -> StoredSignal:
    """Store it on the chromosomes of `genome`. The copy can be read while the archive is open."""

    def packed(chrom: str) -> tuple[np.ndarray, int]:
        found = signal.steps(chrom) if genome.find(chrom) else Steps.empty()
        if isinstance(found, Steps) and len(found):
            found = binned(found, signal.genome.sizes[chrom])
        if isinstance(found, Bins):
            return found.values.view(_WORD), found.width
        assert isinstance(found, Steps)
        parts = found.starts.astype(_WORD), found.ends.astype(_WORD), found.values.view(_WORD)
        return np.concatenate(parts), _AS_STEPS

    sizes, rows = signal.genome.sizes, []
    with archive.raw(f"{name}.words") as (stream, path, offset):
        for chrom, (words, width) in zip(sizes, ordered_map(packed, sizes, threads), strict=True):
            stream.write(words.data)
            crc = isal_zlib.crc32(words.data)
            rows.append(_Chromosome(chrom, sizes[chrom], offset, len(words), width, crc))
            offset += words.nbytes
    archive.add_table(name, index := pd.DataFrame(rows))
    return StoredSignal(path, index)


def signal_in(archive: Archive, name: str) -> StoredSignal:
    index = archive.table(name)
    if (index["offset"] + index["words"] * _WORD.itemsize > archive.path.stat().st_size).any():
        raise ValueError("a track reaches past its end")
    return StoredSignal(archive.path, index)


def room_for(bases: int) -> int:
    """The bytes that a track in bins of 100 bp takes."""
    return bases // BIN_SIZE * _WORD.itemsize
