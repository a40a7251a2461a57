"""Writing a genome's sequence as 2bit, by which a browser shows an assembly that it lacks."""

import struct
from pathlib import Path

import numpy as np

from enhound.base.errors import InputError
from enhound.formats.annotation import fasta
from enhound.formats.text.output import atomic
from enhound.genome.chromosomes import Genome

_SIGNATURE = 0x1A412743
_LAST_OFFSET = 2**32 - 1
_UNKNOWN = 4
_CODES = np.full(256, _UNKNOWN, np.uint8)
_CODES[list(b"TCAG")] = range(4)


def write_two_bit(source: Path, genome: Genome, path: Path) -> None:
    """`genome` is that of the FASTA `source`. Repeats are not masked."""
    names = {name: name.encode() for name in genome.names}
    header = struct.pack("<4I", _SIGNATURE, 0, len(names), 0)
    index = []
    with atomic(path) as scratch, open(scratch, "wb") as file:
        file.seek(len(header) + sum(len(name) + 5 for name in names.values()))
        for name, bases in fasta.sequences(source):
            if file.tell() > _LAST_OFFSET:
                raise InputError("it is too large for a hub to hold. Give --hub-genome.", source)
            if name in names:
                index.append(bytes([len(names[name])]) + names[name])
                index.append(struct.pack("<I", file.tell()))
                file.write(_record(_CODES[bases]))
        file.seek(0)
        file.write(header + b"".join(index))


def _record(codes: np.ndarray) -> bytes:
    edges = np.flatnonzero(np.diff(codes == _UNKNOWN, prepend=False, append=False))
    starts, sizes = edges[::2], edges[1::2] - edges[::2]
    counts = np.concatenate([[len(codes), len(starts)], starts, sizes, [0, 0]]).astype("<u4")
    fours = np.pad(codes & 3, (0, -len(codes) % 4)).reshape(-1, 4)
    packed = fours[:, 0] << 6 | fours[:, 1] << 4 | fours[:, 2] << 2 | fours[:, 3]
    return counts.tobytes() + packed.tobytes()
