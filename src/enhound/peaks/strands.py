"""What the two strands of single reads tell about the fragments that they came from."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import gaussian_filter1d

from enhound.base.kernels import kernel
from enhound.genome.library import FORWARD, REVERSE, WHOLE, Integers, Library, Positions, Reads

USUAL_LENGTH = 200
_ENOUGH_READS = 2_000_000
_SHORTEST, _LONGEST, _FARTHEST = 50, 600, 1000
_SMOOTHING = 15
_ECHO = 10  # mappability pairs the strands within this many bp of the reads' own length
_DEVIATIONS = 6
_BALANCE_WINDOW = 5_000
_FEWEST_WINDOWS = 100
_MATES_IMBALANCE = 0.15  # the median for independent reads is 0.45


def sample(library: Library, numbers: list[int]) -> Iterator[Reads]:
    """Enough reads to judge by, from the fullest of the chromosomes `numbers`."""
    wanted = _ENOUGH_READS
    for number in sorted(numbers, key=library.fragments.__getitem__, reverse=True):
        starts, ends, kinds = library.reads(number)
        yield Reads(starts[:wanted].copy(), ends[:wanted].copy(), kinds[:wanted].copy())
        wanted -= len(starts)
        if wanted <= 0:
            return


def are_mates(chromosomes: list[Reads]) -> bool:
    """Whether single reads are really both ends of fragments, as in a paired tagAlign file.

    Independent reads fall on either strand like tossed coins; mates balance too well.
    """
    if np.concatenate([reads.kinds == WHOLE for reads in chromosomes]).mean() > 0.5:
        return False
    imbalances = []
    for starts, _, kinds in chromosomes:
        windows = starts // _BALANCE_WINDOW
        forward, reverse = (np.bincount(windows, kinds == kind) for kind in (FORWARD, REVERSE))
        totals = forward + reverse
        imbalances.append((forward - reverse)[totals > 0] ** 2 / totals[totals > 0])
    imbalance = np.concatenate(imbalances)
    return bool(len(imbalance) >= _FEWEST_WINDOWS and np.median(imbalance) < _MATES_IMBALANCE)


def rejoined(reads: Reads) -> Reads:
    """Mates as fragments again: each reverse read closes the earliest forward one still open.

    Where fragments overlap, they may swap ends, but every cut keeps its place.
    """
    starts, ends, kinds = reads.starts, reads.ends.copy(), reads.kinds.copy()
    forward, reverse = (np.flatnonzero(kinds == kind) for kind in (FORWARD, REVERSE))
    reverse = reverse[np.argsort(ends[reverse], kind="stable")]
    mates = _mates(starts[forward], ends[reverse])
    left, right = forward[mates[mates >= 0]], reverse[mates >= 0]
    ends[left], kinds[left] = ends[right], WHOLE
    kept = np.delete(np.arange(len(starts)), right)
    kept = kept[np.lexsort((kinds[kept], ends[kept], starts[kept]))]
    return Reads(starts[kept], ends[kept], kinds[kept])


@kernel
def _mates(forward: Positions, reverse: Positions) -> Integers:
    """For each reverse 5' end, its forward one's place, or -1. Both ascend."""
    mates = np.full(len(reverse), -1)
    first = 0
    for read, end in enumerate(reverse):
        while first < len(forward) and end - forward[first] > _FARTHEST:
            first += 1
        if first < len(forward) and forward[first] < end:
            mates[read] = first
            first += 1
    return mates


def fragment_length(chromosomes: list[Reads]) -> int:
    """The commonest distance from a forward to a reverse 5' end, if one stands out."""
    pairs = np.zeros(_FARTHEST, np.int64)
    for starts, ends, kinds in chromosomes:
        _add_distances(starts[kinds == FORWARD], np.sort(ends[kinds == REVERSE]), pairs)
    distances = np.arange(_FARTHEST)
    kept = abs(distances - np.median(chromosomes[0].ends - chromosomes[0].starts)) > _ECHO
    curve = gaussian_filter1d(np.interp(distances, distances[kept], pairs[kept]), _SMOOTHING)
    best = _SHORTEST + int(curve[_SHORTEST:_LONGEST].argmax())
    noise = np.sqrt((curve[best] + 1) / (2 * _SMOOTHING))
    stands_out = curve[best] - curve[_LONGEST:].mean() > _DEVIATIONS * noise
    return best if stands_out and best > _SHORTEST else USUAL_LENGTH


@kernel
def _add_distances(forward: Positions, reverse: Positions, pairs: Integers) -> None:
    """Each position counts once, or a few stacks of duplicates would decide."""
    first = 0
    for read, start in enumerate(forward):
        if read and start == forward[read - 1]:
            continue
        while first < len(reverse) and reverse[first] < start:
            first += 1
        other = first
        while other < len(reverse) and reverse[other] - start < len(pairs):
            pairs[reverse[other] - start] += other == first or reverse[other] != reverse[other - 1]
            other += 1
