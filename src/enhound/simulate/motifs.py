"""Invented transcription factor motifs."""

import numpy as np
from numpy.typing import NDArray

MOTIF_LENGTH = 12
# The first four are planted in enhancers and the rest nowhere. None holds a CpG or can form one
# with its neighbours, so the sequence has only the CpGs that the methylation calls have.
CONSENSUS = {
    "HEART1": "AGCTGTCAAGCA",
    "LIMB1": "TCCAGATGTGGT",
    "LIVER1": "AGGTCCAAAGTT",
    "BRAIN1": "TGGCAACCATGA",
    "DECOY1": "ACCTTGAGCCTA",
    "DECOY2": "TGACTCAGGGTT",
    "DECOY3": "AGGGAATCTCCA",
    "DECOY4": "TTGCACCTAGGA",
}
# Each binds the same word as a planted factor, so only expression tells the two apart.
PARALOGUES = {"HEART2": "HEART1", "LIMB2": "LIMB1", "LIVER2": "LIVER1", "BRAIN2": "BRAIN1"}


def count_matrix(consensus: str) -> NDArray[np.int64]:
    """Counts of A, C, G and T (rows) at each position (columns), as if from 100 sites."""
    return np.where(np.array([*"ACGT"])[:, None] == np.array([*consensus]), 91, 3)
