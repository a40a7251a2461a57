"""A genome sequence that agrees with the CpGs, islands, gaps and motifs."""

import numpy as np
from numpy.typing import NDArray

from enhound.simulate.methylome import ISLAND_REACH, cpg_positions
from enhound.simulate.motifs import CONSENSUS, MOTIF_LENGTH
from enhound.simulate.truth import Kind, PlantedTruth

A, C, G, T, N = b"ACGTN"


def _random_bases(rng: np.random.Generator, count: int, gc: float) -> NDArray[np.uint8]:
    strong = round(128 * gc)
    table = bytes([C, G] * strong + [A, T] * (128 - strong))
    return np.frombuffer(bytearray(rng.bytes(count).translate(table)), dtype=np.uint8)


def sequence(truth: PlantedTruth, chrom: str) -> NDArray[np.uint8]:
    """The chromosome's bases as upper-case ASCII."""
    rng = truth.stream("sequence", chrom)
    elements = truth.on(chrom)
    bases = _random_bases(rng, truth.genome.sizes[chrom], gc=0.46)
    islands = elements.centre[elements.island, None] + np.arange(-ISLAND_REACH, ISLAND_REACH)
    bases[islands.ravel()] = _random_bases(rng, islands.size, gc=0.68)
    # Chance CpGs decay to TpG or CpA, as methylated ones do in evolution.
    chance = np.flatnonzero((bases[:-1] == C) & (bases[1:] == G))
    bases[chance[::2]], bases[chance[1::2] + 1] = T, A
    cpgs = cpg_positions(truth, chrom)
    bases[cpgs], bases[cpgs + 1] = C, G

    forward = "".join(CONSENSUS.values()).encode()
    words = np.frombuffer(forward, dtype=np.uint8).reshape(-1, MOTIF_LENGTH)
    complements = np.frombuffer(forward.translate(bytes.maketrans(b"ACGT", b"TGCA")), np.uint8)
    strands = np.stack([words, complements.reshape(words.shape)[:, ::-1]])
    bound = elements[elements.motif >= 0]
    sites = bound.centre[:, None] + np.arange(MOTIF_LENGTH)
    bases[sites] = strands[rng.integers(2, size=len(bound)), bound.motif]

    gaps = elements.of_kind(Kind.GAP)
    for centre, reach in zip(gaps.centre, gaps.reach, strict=True):
        bases[max(centre - reach, 0) : centre + reach] = N
    return bases
