"""What every reader of aligned reads gives: batches of the few fields that coverage needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# The columns of a batch. INSERT is SAM's signed TLEN, and MATE_START is -1 where it is unknown.
CONTIG, START, END, FLAG, QUALITY, INSERT, MATE_START = range(7)
FIELDS = 7
# START and END bound the aligned bases from the read's 5' end up to any gap longer than this.
LONGEST_GAP = 50

PAIRED, PROPER_PAIR, MATE_UNMAPPED, REVERSE, MATE_REVERSE, FIRST_MATE = 1, 2, 8, 16, 32, 64
SECOND_MATE, DUPLICATE = 128, 1024
UNKNOWN_QUALITY = 255


class Batch(NamedTuple):
    """One row a read. CONTIG indexes `contigs`, and is -1 for a read placed nowhere."""

    contigs: tuple[str, ...]
    reads: NDArray[np.int64]
