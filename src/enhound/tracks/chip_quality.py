"""Whether a ChIP holds anything that its control does not."""

import numpy as np
from numpy.typing import NDArray

from enhound.genome.read_counts import ReadCounts

LEAST_ENRICHED_SHARE = 0.002  # chance alone gives about a tenth of this
_WINDOW_BP = (2_000, 20_000)  # for narrow and for broad marks
_DEVIATIONS = 4


def enriched_share(chip: ReadCounts, control: ReadCounts) -> float:
    """The share of the ChIP's fragments that are in excess, in windows clearly above the control.

    Each window is a binomial test, so biases that the two libraries share do not count.
    """
    shared = chip.telling & control.telling
    size = chip.size_on(shared)
    odds = size / control.size_on(shared)
    shares = []
    for width in _WINDOW_BP:
        ours, theirs = _fragments(chip, width, shared), _fragments(control, width, shared)
        higher = ours > odds * theirs
        ours, theirs = ours[higher], theirs[higher]
        expected = (ours + theirs) / (1 + odds)  # in the control, if the two were alike
        deviance = ours * np.log(ours / (odds * expected))
        deviance += theirs * np.log(np.maximum(theirs, 1e-9) / expected)
        excess = (ours - odds * theirs)[2 * deviance > _DEVIATIONS**2]
        shares.append(excess.sum() / size)
    return float(max(shares))


def _fragments(counts: ReadCounts, width: int, contigs: NDArray[np.bool_]) -> NDArray[np.float64]:
    sums = counts.window_sums(width, contigs)
    return sums * (counts.size_on(contigs) / sums.sum())
