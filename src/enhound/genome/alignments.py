"""What every reader of aligned reads gives: batches of the few fields that coverage needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# The columns of a batch. END is where the alignment ends, and INSERT is SAM's signed TLEN.
CONTIG, START, END, FLAG, QUALITY, INSERT = range(6)
FIELDS = 6

PAIRED, PROPER_PAIR, MATE_UNMAPPED, REVERSE, FIRST_MATE = 1, 2, 8, 16, 64
UNKNOWN_QUALITY = 255


class Batch(NamedTuple):
    """One row a read. CONTIG indexes `contigs`, and is -1 for a read placed nowhere."""

    contigs: tuple[str, ...]
    reads: NDArray[np.int64]
