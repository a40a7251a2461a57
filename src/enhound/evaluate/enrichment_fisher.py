"""Fisher's one-sided test within groups, exact even where its p-value is too small for a float."""

import numpy as np
from scipy import optimize, special

from enhound.base.kernels import kernel
from enhound.genome import intervals

_NEGLIGIBLE = 1e-20
_STEEPEST = 60


def log_tail(observed: int, ours: np.ndarray, theirs: np.ndarray, marked: np.ndarray) -> float:
    """The log of the chance that so many of the groups' marked regions, or more, are ours."""
    fewest, most = np.maximum(marked - theirs, 0), np.minimum(ours, marked)
    group, count = intervals.expand_ranges(fewest, most + 1)
    bounds = np.append(0, (most + 1 - fewest).cumsum())
    logs = _log_choose(ours[group], count) + _log_choose(theirs[group], marked[group] - count)
    logs -= _log_choose(ours + theirs, marked)[group]
    needed, extra = observed - int(fewest.sum()), count - fewest[group]

    def surplus(tilt: float) -> float:
        return _tilted(logs, bounds, tilt)[0] @ extra - needed + 0.5

    # Tilted until their mean is the observed count, the chances that matter fit in a float.
    tilt = optimize.brentq(surplus, 0, _STEEPEST, xtol=1e-3) if surplus(0) < 0 else 0
    chances, log_total = _tilted(logs, bounds, tilt)
    lowest, sums = _convolved(chances, bounds)
    beyond = np.arange(lowest, lowest + len(sums)) - needed
    tail = sums[beyond >= 0] @ np.exp(-tilt * beyond[beyond >= 0])
    return min(float(np.log(tail) + log_total - tilt * needed), 0)


def _log_choose(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    factorials = special.gammaln(np.arange(1, n.max() + 2))
    return factorials[n] - factorials[k] - factorials[n - k]


def _tilted(logs: np.ndarray, bounds: np.ndarray, tilt: float) -> tuple[np.ndarray, float]:
    """Each group's chances times exp(tilt * count), scaled to a sum of 1; and the scales' log."""
    firsts, lengths = bounds[:-1], np.diff(bounds)
    raised = logs + tilt * (np.arange(len(logs)) - firsts.repeat(lengths))
    highest = np.maximum.reduceat(raised, firsts)
    chances = np.exp(raised - highest.repeat(lengths))
    totals = np.add.reduceat(chances, firsts)
    return chances / totals.repeat(lengths), float((highest + np.log(totals)).sum())


@kernel
def _convolved(chances: np.ndarray, bounds: np.ndarray) -> tuple[int, np.ndarray]:
    """The lowest sum of the groups' counts that matters, and the chances from that one up."""
    lowest, sums = 0, np.ones(1)
    for group in range(len(bounds) - 1):
        own = chances[bounds[group] : bounds[group + 1]]
        wider = np.zeros(len(sums) + len(own) - 1)
        for count in np.flatnonzero(own > _NEGLIGIBLE):
            chance, shifted = own[count], wider[count:]
            for place in range(len(sums)):
                shifted[place] += chance * sums[place]
        kept = np.flatnonzero(wider > _NEGLIGIBLE)
        lowest, sums = lowest + kept[0], wider[kept[0] : kept[-1] + 1]
    return lowest, sums
