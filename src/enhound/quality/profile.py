"""What the checks need to know of a file, in at most 200 kB."""

import hashlib
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from enhound.base.marks import METH
from enhound.quality.grid import Grid, Windows, moving_sums

Kind = Literal["peaks", "reads", "bigwig", "methylation"]

QUANTILES = (0, 0.01, 0.5, 0.999, 1)
_MARKED_SHARE = 0.08
_HIGHEST_LEVEL = 5
_FLANKS = (-10, -8, -6, -4, 4, 6, 8, 10)  # in windows from a start site
_SURROUNDINGS = 25  # windows
_BEYOND_CHANCE = 3.09  # standard deviations: one window in a thousand
_DESERT = 500  # windows
_STRONGEST_PER_TSS = 0.2
_DOMAIN = 5  # windows; a peak seldom reaches this far
_LEAST_SHARE_IN_DOMAINS = 0.25  # H3K4me3 in peaks has 0.05 to 0.15, and H3K36me3 over 0.5


@dataclass(frozen=True)
class Source:
    """A file as the user listed it. Files that are pooled may be one source."""

    sample: str
    mark: str
    kind: Kind
    file: str
    control: str = ""
    is_given_as_log_ratio: bool = False  # a user's track that is not of methylation or coverage


@dataclass(frozen=True, eq=False)
class Profile:
    source: Source
    digest: str  # equal for equal data, whatever the file's name and format
    levels: NDArray[np.float16]  # of the grid's kept windows, as `mark_levels` gives them
    # Pairs of counts: the windows that are so, and the windows that were looked at.
    marked_at_tss: tuple[int, int]
    marked_on_flanks: tuple[int, int]
    strongest_at_tss: tuple[int, int]
    above_control: tuple[int, int]  # of those where ChIP and control clearly differ
    quantiles: tuple[float, ...]  # of the windows' values, at QUANTILES
    # Two more pairs of counts, which the profiles of 0.2.0 lack.
    in_domains: tuple[int, int] = (0, 0)  # marked windows with another 10 kb further on
    in_peaks: tuple[int, int] = (0, 0)  # a ChIP's windows clearly above their surroundings

    @property
    def has_domains(self) -> bool:
        inside, marked = self.in_domains
        return inside > _LEAST_SHARE_IN_DOMAINS * marked


def make_profile(
    source: Source, grid: Grid, windows: Windows, control: Windows | None = None
) -> Profile:
    """`windows` and `control` come from the grid; only reads have a control."""
    digest = hashlib.blake2b(windows.tobytes(), digest_size=16).hexdigest()
    windows = np.where(grid.blacklisted | _deserted(windows), np.nan, windows)
    signal, above_control, in_peaks = windows, (0, 0), (0, 0)
    if source.mark == METH:
        # Dips, since whole domains are half methylated in cultured and cancer cells.
        signal = _local_mean(windows, _SURROUNDINGS) - windows
    elif control is not None:
        odds = _background_odds(windows, control)
        above, below = _excess(windows, control, odds), _excess(control, windows, 1 / odds)
        above_control = above, above + below
        around = np.fmax(_local_mean(windows, _SURROUNDINGS), odds * control)
        # Summed over the surroundings, the expected count has hardly any noise of its own.
        peaks = _excess(windows, _SURROUNDINGS * around, 1 / _SURROUNDINGS)
        in_peaks = peaks, int(np.isfinite(windows).sum())
        signal = (windows + 1) / (odds * np.fmax(control, _local_mean(control, 5)) + 1)
    levels = mark_levels(signal)
    sites = np.flatnonzero(grid.at_tss & np.isfinite(levels))
    flanks = (sites[:, None] + _FLANKS).ravel() % grid.size
    flanks = flanks[~grid.at_tss[flanks]]
    measured = windows[np.isfinite(windows)]
    return Profile(
        source,
        digest,
        levels[grid.kept].astype(np.float16),
        _marked(levels[sites]),
        _marked(levels[flanks]),
        _strongest_at_tss(signal, levels, grid.near_tss, int(_STRONGEST_PER_TSS * len(sites))),
        above_control,
        tuple(np.quantile(measured if len(measured) else [np.nan], QUANTILES).tolist()),
        _marked(levels[_DOMAIN:][levels[:-_DOMAIN] > 0]),
        in_peaks,
    )


def mark_levels(signal: Windows) -> Windows:
    """0 outside the top 8% of windows, and 1 more each time that share halves.

    Being ranks, levels compare across peaks, reads and tracks of any depth and unit.
    """
    measured = np.isfinite(signal)
    _, places, counts = np.unique(-signal[measured], return_inverse=True, return_counts=True)
    share_above = (np.cumsum(counts) - counts / 2) / max(len(places), 1)
    levels = np.full(len(signal), np.nan)
    levels[measured] = np.log2(_MARKED_SHARE / share_above).clip(0, _HIGHEST_LEVEL)[places]
    return levels


def _deserted(windows: Windows) -> NDArray[np.bool_]:
    """Far from any data: a centromere, or beyond the stretch that a file was cut down to."""
    return moving_sums(np.abs(windows) > 0, _DESERT) == 0


def _marked(levels: Windows) -> tuple[int, int]:
    return int((levels > 0).sum()), int(np.isfinite(levels).sum())


def _strongest_at_tss(
    signal: Windows, levels: Windows, near_tss: NDArray[np.bool_], count: int
) -> tuple[int, int]:
    """Ties are left out: wide peaks without a signal value have no strongest part."""
    ranked = np.sort(signal[levels > 0])
    strongest = signal > ranked[-count - 1] if count < len(ranked) else levels > 0
    return int(near_tss[strongest].sum()), int(strongest.sum())


def _local_mean(windows: Windows, width: int) -> Windows:
    measured = np.isfinite(windows)
    sums = moving_sums(np.where(measured, windows, 0), width)
    with np.errstate(invalid="ignore", divide="ignore"):
        return sums / moving_sums(measured, width)


def _background_odds(chip: Windows, control: Windows) -> float:
    """ChIP fragments for each of the control's, away from the peaks of either."""
    both = chip + control
    if not (both > 0).any():
        return 1.0
    quiet = both <= np.quantile(both[both > 0], 0.75)
    return float((chip[quiet].sum() + 1) / (control[quiet].sum() + 1))


def _excess(ours: Windows, theirs: Windows, odds: float) -> int:
    """The windows with more than twice the fragments that `odds` predicts, beyond chance."""
    higher = ours - 0.5 > 2 * odds * (theirs + 0.5)
    ours, theirs = ours[higher] - 0.5, theirs[higher] + 0.5  # since counts are whole numbers
    expected = (ours + theirs) / (1 + 2 * odds)
    deviance = ours * np.log(ours / (2 * odds * expected)) + theirs * np.log(theirs / expected)
    return int((2 * deviance > _BEYOND_CHANCE**2).sum())
