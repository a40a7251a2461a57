"""The length of a single-end library's fragments, from how far apart its two strands pile up."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from enhound.accelerate import kernel
from enhound.peaks.library import FORWARD, REVERSE, Integers, Library, Positions

USUAL_LENGTH = 200
_SHORTEST, _LONGEST, _FARTHEST = 50, 600, 1000
_ENOUGH_READS = 2_000_000
_SMOOTHING = 15
_ECHO = 10  # mappability pairs the strands within this many bp of the reads' own length
_DEVIATIONS = 6


def fragment_length(library: Library, numbers: list[int]) -> int:
    """The commonest distance from a forward to a reverse 5' end on the chromosomes `numbers`.

    It is `USUAL_LENGTH` where no distance stands out.
    """
    pairs = np.zeros(_FARTHEST, np.int64)
    is_echo = np.zeros(_FARTHEST, bool)
    seen = 0
    for number in sorted(numbers, key=library.fragments.__getitem__, reverse=True):
        starts, ends, kinds = library.reads(number)
        forward, reverse = starts[kinds == FORWARD], np.sort(ends[kinds == REVERSE])
        _add_distances(forward[:_ENOUGH_READS], reverse, pairs)
        if not seen:
            read_length = int(np.median(ends - starts))
            is_echo = abs(np.arange(_FARTHEST) - read_length) <= _ECHO
        seen += len(starts)
        if seen >= _ENOUGH_READS:
            break
    kept = np.flatnonzero(~is_echo)
    curve = gaussian_filter1d(np.interp(np.arange(_FARTHEST), kept, pairs[kept]), _SMOOTHING)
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
