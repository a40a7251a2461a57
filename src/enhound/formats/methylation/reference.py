"""What a FASTA settles about methylation calls: their origin, strands and context."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enhound.formats.annotation.fasta import sequences
from enhound.genome.cytosines import MINUS, PLUS, UNLABELLED, Axis, Calls

_C, _G = b"CG"
_PIECE = 1 << 20


class Reference:
    """The CpGs of the FASTA that an axis was made from."""

    def __init__(self, path: Path, axis: Axis) -> None:
        self._path, self._axis = path, axis
        narrow = np.min_scalar_type(axis.starts[-1] + axis.sizes[-1])
        found = [np.empty(0, narrow)]
        for name, bases in sequences(path):
            offset = axis.starts[axis.genome.number(name)]
            for start in range(0, len(bases), _PIECE):
                piece = bases[start : start + _PIECE + 1]
                cpgs = np.flatnonzero((piece[:-1] == _C) & (piece[1:] == _G))
                found.append((cpgs + start + offset).astype(narrow))
        self._cpgs = np.concatenate(found)

    def on_cpgs(self, calls: Calls) -> Calls:
        """The calls that lie on their strand's cytosine of a CpG, each with its strand."""
        if not len(self._cpgs):
            return calls[:0]
        before = np.searchsorted(self._cpgs, calls.position.astype(self._cpgs.dtype), "right") - 1
        into = calls.position - self._cpgs[before]
        unlabelled = calls.strand == UNLABELLED
        strand = np.where(unlabelled, np.where(into == 1, MINUS, PLUS), calls.strand)
        return replace(calls, strand=strand.astype(np.uint8))[into == (strand == MINUS)]

    def cytosine_share(self, positions: NDArray[np.int64]) -> float:
        """How often the positions on the first one's chromosome hold a C on either strand."""
        chroms = self._axis.chromosomes(positions)
        wanted = self._axis.names[chroms[0]]
        bases = next(bases for name, bases in sequences(self._path) if name == wanted)
        found = bases[positions[chroms == chroms[0]] - self._axis.starts[chroms[0]]]
        return float(np.isin(found, (_C, _G)).mean())
