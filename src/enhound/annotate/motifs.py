"""The best match of every motif in each region, and how surprising it is.

A window's cost is how far its log-odds score falls below the motif's best, rounded to one byte.
P-values are exact for those rounded costs.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.annotate.motif_kernel import LANES, LETTERS, WORD, WORDS, scan_block
from enhound.base.kernels import kernel
from enhound.base.threads import ordered_map
from enhound.genome.sequence import Bases, Motif, is_gc

log = logging.getLogger(__name__)

NO_MATCH = 255
PSEUDOCOUNT = 0.01
GC_LEVELS = np.linspace(0.1, 0.9, 17)
BATCH_BASES = 500_000
BATCH_SEQUENCES = 2_000
LONGEST_UNIT = 4  # with 6, the sites of interferon regulatory factors would be repeats
# A simple repeat: this many of so many bases in a row come again one unit later.
REPEATED = ((9, 9), (14, 16))

_N = ord("N")
_UNKNOWN = LETTERS - 1
_CODES = np.full(256, _UNKNOWN, np.uint16)
_CODES[list(b"ACGT")] = range(4)

Costs = NDArray[np.uint8]
Scanned = tuple[NDArray[np.int64], list[Bases], Costs]


def cost_matrix(motif: Motif) -> Costs:
    """Position by base. The scale puts an average random window at the top of a byte."""
    scores = np.log2(motif.probabilities + PSEUDOCOUNT)
    below_best = scores.max(axis=1, keepdims=True) - scores
    scale = NO_MATCH / max(below_best.mean(axis=1).sum(), 1)
    return np.minimum(np.rint(below_best * scale), NO_MATCH).astype(np.uint8)


def window_pvalues(motifs: Sequence[Motif], gc: NDArray[np.float64]) -> NDArray[np.float64]:
    """[GC level, motif, cost]: the chance that one random window costs that much or less."""
    frequencies = np.stack([1 - gc, gc, gc, 1 - gc])[:, None, :] / 2
    pvalues = np.ones((len(gc), len(motifs), NO_MATCH + 1))
    for index, motif in enumerate(motifs):
        chances = np.zeros((NO_MATCH, len(gc)))
        chances[0] = 1
        for position in cost_matrix(motif).tolist():
            before, chances = chances, np.zeros_like(chances)
            for cost, frequency in zip(position, frequencies, strict=True):
                chances[cost:] += before[: NO_MATCH - cost] * frequency
        pvalues[:, index, :NO_MATCH] = chances.cumsum(axis=0).T
    return pvalues


class Scanner:
    """Motifs and their reverse complements as look-up tables, in blocks of like width."""

    def __init__(self, motifs: Sequence[Motif]) -> None:
        forward = [cost_matrix(motif) for motif in motifs]
        order = np.argsort([len(costs) for costs in forward], kind="stable")
        lanes = [strand for i in order for strand in (forward[i], forward[i][::-1, ::-1])]
        self._rank = np.argsort(order)
        self._blocks = [_tables(lanes[i : i + LANES]) for i in range(0, len(lanes), LANES)]

    def lowest_costs(self, sequences: Sequence[Bases]) -> Costs:
        """[sequence, motif]: the best window on either strand; NO_MATCH if none comes near."""
        # Windows that run off a sequence meet an N, which no motif matches.
        gap = np.frombuffer(b"N", np.uint8)
        tail = gap.repeat(WORD * (len(self._blocks[-1]) + 1))
        codes = _CODES[np.concatenate([*(part for s in sequences for part in (s, gap)), tail])]
        pairs = codes[:-1] * LETTERS + codes[1:]
        words = pairs[:-2] * LETTERS**2 + pairs[2:]
        bounds = np.cumsum([0, *(len(sequence) + 1 for sequence in sequences)])
        lowest = np.empty((len(self._blocks), len(sequences), LANES), np.uint8)
        for tables, block in zip(self._blocks, lowest, strict=True):
            scan_block(tables, words, bounds, block)
        lanes = np.hstack(list(lowest))
        return np.minimum(lanes[:, ::2], lanes[:, 1::2])[:, self._rank]

    def scan(self, labelled: Iterable[tuple[int, Bases]], threads: int = 1) -> Iterator[Scanned]:
        """Stream (labels, sequences, lowest costs), a batch at a time."""

        def scan_batch(batch: list[tuple[int, Bases]]) -> Scanned:
            sequences = [sequence for _, sequence in batch]
            return np.array([label for label, _ in batch]), sequences, self.lowest_costs(sequences)

        return ordered_map(scan_batch, _batches(labelled), threads)


def best_motifs(
    motifs: Sequence[Motif], sequences: Iterable[tuple[int, Bases]], threads: int = 1
) -> pd.DataFrame:
    """Each sequence's most surprising `motif`, indexed by the sequence's label.

    `chance` is the number of matches as surprising, to any of the motifs, expected in random
    sequence of the same length and GC content. It bounds the probability of having one.
    Simple repeats are far from random, and are not scanned.
    """
    pvalues = window_pvalues(motifs, GC_LEVELS)
    chances = np.stack([_chances_of_any_motif(level) for level in pvalues])
    names = np.array([motif.name for motif in motifs], object)
    found = []
    masked = ((label, without_simple_repeats(bases)) for label, bases in sequences)
    for labels, batch, costs in Scanner(motifs).scan(masked, threads):
        counts = np.array([_gc_and_known(sequence) for sequence in batch])
        known = np.maximum(counts[:, 1], 1)
        level = np.abs((counts[:, 0] / known)[:, None] - GC_LEVELS).argmin(axis=1)
        chance = chances[level[:, None], np.arange(len(motifs)), costs]
        columns = {"motif": names[chance.argmin(axis=1)], "chance": 2 * known * chance.min(axis=1)}
        found.append(pd.DataFrame(columns, index=labels))
    return pd.concat(found).sort_index()


@kernel
def without_simple_repeats(bases: Bases) -> Bases:
    """With N for runs of a short unit, such as AAAA or CACACA."""
    masked = bases.copy()
    for unit in range(1, LONGEST_UNIT + 1):
        same = bases[unit:] == bases[:-unit]
        for least, window in REPEATED:
            count = 0
            for last in range(len(same)):
                count += same[last]
                if last >= window:
                    count -= same[last - window]
                if count >= least:
                    masked[max(last + 1 - window, 0) : last + 1 + unit] = _N
    return masked


def count_weak_motifs(motifs: Sequence[Motif], length: int, chance: float) -> int:
    """How many motifs are so short that even their consensus is expected by chance."""
    pvalues = window_pvalues(motifs, np.array([0.5]))[0]
    weak = int((2 * length * _chances_of_any_motif(pvalues)[:, 0] > chance).sum())
    if 2 * weak > len(motifs):
        log.warning(
            "%d of %d motifs are too short to stand out from chance in an enhancer of %d bp, so "
            "they cannot earn the motif point. Give only the motifs of this cell type's factors.",
            weak,
            len(motifs),
            length,
        )
    return weak


def _chances_of_any_motif(pvalues: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each p-value, the summed chance that each motif attains one as small in a window.

    Bonferroni's product would also charge for short motifs that can never attain it.
    """
    order = np.argsort(pvalues, axis=None)
    running = np.diff(pvalues, prepend=0).ravel()[order].cumsum()
    ascending = pvalues.ravel()[order]
    chances = np.empty(pvalues.size)
    chances[order] = running[np.searchsorted(ascending, ascending * (1 + 1e-9), "right") - 1]
    return chances.reshape(pvalues.shape)


def _gc_and_known(sequence: Bases) -> tuple[int, int]:
    return int(np.count_nonzero(is_gc(sequence))), int(np.count_nonzero(sequence != _N))


def _tables(matrices: Sequence[Costs]) -> Costs:
    """[group of four positions, word, lane]. Positions past a matrix's end cost nothing."""
    groups = -(-max(map(len, matrices)) // WORD)
    letters = np.zeros((groups * WORD, LETTERS, LANES), np.uint16)
    for lane, costs in enumerate(matrices):
        letters[: len(costs), :_UNKNOWN, lane] = costs
        letters[: len(costs), _UNKNOWN, lane] = NO_MATCH
    pairs = (letters[::2, :, None] + letters[1::2, None, :]).reshape(-1, LETTERS**2, LANES)
    words = (pairs[::2, :, None] + pairs[1::2, None, :]).reshape(groups, WORDS, LANES)
    # Rows that straddle cache lines make the scan half as slow again.
    space = np.empty(words.size + LANES, np.uint8)
    tables = space[-space.ctypes.data % LANES :][: words.size].reshape(words.shape)
    tables[:] = np.minimum(words, NO_MATCH)
    return tables


def _batches(labelled: Iterable[tuple[int, Bases]]) -> Iterator[list[tuple[int, Bases]]]:
    batch, bases = [], 0
    for item in labelled:
        batch.append(item)
        bases += len(item[1])
        if bases >= BATCH_BASES or len(batch) >= BATCH_SEQUENCES:
            yield batch
            batch, bases = [], 0
    if batch:
        yield batch
