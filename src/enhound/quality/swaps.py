"""Whether a sample's marks differ from the cohort in the same places."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from enhound.quality.agreement import ACTIVE_MARKS, correlation
from enhound.quality.profile import Profile
from enhound.quality.verdicts import Check, CheckResult, Range, error_of_worst

Matrix = NDArray[np.float32]

_LEAD = Range(0, -0.15, -0.25)
_MOST_WINDOWS = 10_000
_FEWEST_WINDOWS = 20
# Of a file's variance. Replicates differ by less, mostly in quality, which says nothing of whose
# they are; it is added to every file's, which damps their correlations.
_REPLICATE_VARIANCE = 0.05
_LONGEST_RING = 3
_FILES_QUOTED = 2  # in the message of one swap
_LEAST_GAIN = 0.02  # in correlation
_ONE_WAY = (
    "But no file of theirs fits in its place, so one mark may just change before the other, as in "
    "a time course."
)


@dataclass(frozen=True, eq=False)
class _Layer:
    """One mark, as peaks or as signal, across the cohort."""

    mark: str
    rows: NDArray[np.intp]  # among all the profiles
    departures: Matrix  # from the cohort's mean; 0 where not measured
    measured: Matrix


@dataclass(frozen=True, eq=False)
class _Fits:
    """One file's likeness to its own sample and to each other one; NaN where they share no mark."""

    shared: NDArray[np.bool_]  # by layer and sample
    ours: NDArray[np.floating]
    theirs: NDArray[np.floating]
    leads: NDArray[np.floating]

    @property
    def rival(self) -> int:
        """The other sample that it fits best."""
        return int(np.nanargmin(self.leads))


def check_swaps(profiles: Sequence[Profile]) -> list[CheckResult]:
    profiles = [p for p in profiles if p.source.mark in ACTIVE_MARKS]
    names, owners = np.unique([p.source.sample for p in profiles], return_inverse=True)
    if len(names) < 2:
        return []
    layers = _layers(profiles, owners)
    likeness, chance = _likeness(layers, owners, len(names)), _chance(layers, len(profiles))

    def compare_all() -> list[_Fits]:
        return [_fits(likeness[row], owners[row]) for row in range(len(profiles))]

    def judge_all(fits: list[_Fits]) -> list[CheckResult]:
        return [
            _judge(profile, fits[row], chance[row], names, layers)
            for row, profile in enumerate(profiles)
        ]

    fits = compare_all()
    suspicions = judge_all(fits)
    # A stray file makes its sample's other files look stray too, so judge those again without it.
    worst: dict[str, tuple[float, int]] = {}
    for row, finding in enumerate(suspicions):
        if finding.is_alarm:
            stray = finding.value or 0, row
            worst[finding.sample] = min(stray, worst.get(finding.sample, stray))
    for _, row in worst.values():
        for number, layer in enumerate(layers):
            if layer.mark == profiles[row].source.mark:
                likeness[owners == owners[row], number, owners[row]] = np.nan
    refits = compare_all()
    findings = judge_all(refits)

    @cache
    def belongs_with(row: int, other: int) -> bool:
        """Whether a file fits another file's sample better than its own, also in plain levels.

        Departures alone would not do: of two samples, a file unlike one's is like the other's.
        """
        rival = owners[other]
        if not fits[row].leads[rival] < _LEAD.limit:
            return False
        shared = np.concatenate(
            [layers[n].rows for n in np.flatnonzero(fits[row].shared[:, rival])]
        )
        ours, theirs = (
            np.mean(
                [correlation(profiles[row], profiles[r])[0] for r in shared if owners[r] == owner]
            )
            for owner in (owners[row], rival)
        )
        return bool(theirs - ours > _LEAST_GAIN)

    for layer in layers:
        strays = [row for row in layer.rows if suspicions[row].is_alarm]
        for row in layer.rows:
            if findings[row].is_alarm and not _is_in_ring(row, strays, belongs_with):
                findings[row] = findings[row].excused(_ONE_WAY)
    return _told_by_pair(findings, profiles, refits, names)


def _told_by_pair(
    findings: list[CheckResult], profiles: Sequence[Profile], fits: list[_Fits], names: np.ndarray
) -> list[CheckResult]:
    """A swap shows in several files of both samples. All get one message, from the worst."""
    pairs = defaultdict(list)
    for row, finding in enumerate(findings):
        if finding.verdict != "pass" and finding.value is not None:
            pairs[frozenset((finding.sample, names[fits[row].rival]))].append(row)

    def soundness(row: int) -> tuple[bool, bool, float]:
        finding = findings[row]
        return not finding.is_alarm, finding.verdict != "clear failure", finding.value or 0

    told = list(findings)
    for pair, rows in pairs.items():
        rows.sort(key=soundness)
        worst = findings[rows[0]]
        alike = [row for row in rows if findings[row].verdict == worst.verdict]
        cause = _cause(pair, [profiles[row].source.mark for row in alike])
        measured = [_measured(profiles[row], fits[row], names) for row in alike[:_FILES_QUOTED]]
        caveat = worst.message.partition(measured[0])[2]
        message = " ".join([cause, *measured]) + caveat
        for row in rows:
            told[row] = replace(findings[row], message=message)
    return told


def _is_in_ring(row: int, strays: list[int], belongs_with: Callable[[int, int], bool]) -> bool:
    """Whether the file and one or two other strays of its mark each fit the next one's sample.

    A longer ring, like an open chain, is also what a series gives if one mark runs ahead.
    """
    reached = [row]
    for _ in range(_LONGEST_RING):
        reached = [other for other in strays if any(belongs_with(each, other) for each in reached)]
        if row in reached:
            return True
    return False


def _layers(profiles: Sequence[Profile], owners: NDArray[np.intp]) -> list[_Layer]:
    groups = defaultdict(list)
    totals = np.zeros(len(profiles[0].levels), np.float32)
    for row, profile in enumerate(profiles):
        groups[profile.source.mark, profile.source.kind == "peaks"].append(row)
        totals += np.fmax(profile.levels.astype(np.float32), 0)
    marked = np.flatnonzero(totals)
    windows = marked[:: 1 + len(marked) // _MOST_WINDOWS]
    return [
        _layer(mark, np.array(rows), np.array([profiles[r].levels[windows] for r in rows], "f4"))
        for (mark, _), rows in groups.items()
        if len(set(owners[rows])) > 1
    ]


def _layer(mark: str, rows: NDArray[np.intp], levels: Matrix) -> _Layer:
    present = np.isfinite(levels)
    measured = (present & (present.sum(axis=0) > 1)).astype(np.float32)
    counts = measured.sum(axis=1, keepdims=True).clip(1)

    scores = np.nan_to_num(levels) * measured
    scores -= measured * scores.sum(axis=1, keepdims=True) / counts
    scores /= np.sqrt((scores**2).sum(axis=1, keepdims=True) / counts).clip(1e-6)
    usual = scores.sum(axis=0) / measured.sum(axis=0).clip(1)
    departures = (scores - usual) * measured
    # A weak experiment or a strict peak caller departs alike wherever the usual level is alike.
    bands = (np.floor(2 * usual)[:, None] == np.unique(np.floor(2 * usual))).astype(np.float32)
    by_band = departures @ bands / (measured @ bands).clip(1)
    return _Layer(mark, rows, departures - measured * (by_band @ bands.T), measured)


def _likeness(layers: Sequence[_Layer], owners: NDArray[np.intp], samples: int) -> Matrix:
    """By file, layer of another mark and sample: the correlation of the two's departures."""
    likeness = np.full((len(owners), len(layers), samples), np.nan, np.float32)
    for (first, ours), (second, theirs) in combinations(enumerate(layers), 2):
        if ours.mark != theirs.mark:
            scale = np.sqrt(_variation(ours, theirs) * _variation(theirs, ours).T)
            scale[scale < _FEWEST_WINDOWS * _REPLICATE_VARIANCE] = np.nan
            correlations = ours.departures @ theirs.departures.T / scale
            likeness[ours.rows[:, None], second, owners[theirs.rows]] = correlations
            likeness[theirs.rows[:, None], first, owners[ours.rows]] = correlations.T
    return likeness


def _variation(ours: _Layer, theirs: _Layer) -> Matrix:
    """The sum of squares of each of our files, in the windows that each of theirs measures."""
    squares = ours.departures**2 + np.float32(_REPLICATE_VARIANCE) * ours.measured
    return squares @ theirs.measured.T


def _chance(layers: Sequence[_Layer], files: int) -> Matrix:
    """By file and layer: the variance of its likeness to an unrelated file of that layer.

    It is large where few sites hold all the departures, however many windows there are.
    """
    chance = np.zeros((files, len(layers)), np.float32)
    squares = [layer.departures**2 for layer in layers]
    for first, second in permutations(range(len(layers)), 2):
        ours, theirs = layers[first], layers[second]
        usual, measured = squares[second].mean(axis=0), theirs.measured.mean(axis=0)
        scale = (squares[first] + _REPLICATE_VARIANCE * ours.measured) @ measured
        scale *= ours.measured @ (usual + _REPLICATE_VARIANCE * measured)
        chance[ours.rows, second] = squares[first] @ usual / scale.clip(1e-6)
    return chance


def _fits(likeness: Matrix, owner: int) -> _Fits:
    """Set each other sample against the file's own, on the marks that both have."""
    own = likeness[:, [owner]]
    shared = np.isfinite(likeness + own)
    shared[:, owner] = False
    counts = np.where(shared.any(axis=0), shared.sum(axis=0), np.nan)
    ours, theirs = (np.where(shared, x, 0).sum(axis=0) / counts for x in (own, likeness))
    # A better replicate may fit better than the file's own sample, but not twice as well.
    return _Fits(shared, ours, theirs, ours - theirs + ours.clip(0))


def _judge(
    profile: Profile, fits: _Fits, chance: Matrix, names: np.ndarray, layers: Sequence[_Layer]
) -> CheckResult:
    source = profile.source
    check = Check.of("sample-swap", source, _LEAD)
    rivals = int(np.isfinite(fits.leads).sum())
    if not rivals:
        return check.skip("It needs another sample with this mark and one more in common.")
    best, windows = fits.rival, min(layer.measured.shape[1] for layer in layers)
    # Chance moves the own sample's mean likeness and the rival's alike.
    shared = fits.shared[:, best]
    error = np.sqrt(2 * chance[shared].sum()) / shared.sum()
    return check.judge(
        float(fits.leads[best]),
        max(error_of_worst(error, rivals), 2 / np.sqrt(windows)),
        _measured(profile, fits, names),
        _cause((source.sample, names[best]), [source.mark]),
    )


def _measured(profile: Profile, fits: _Fits, names: np.ndarray) -> str:
    source, best = profile.source, fits.rival
    return (
        f"Where {source.file} differs from the other samples' {source.mark}, it correlates at "
        f"{fits.ours[best]:.2f} with the other marks of {source.sample}, and at "
        f"{fits.theirs[best]:.2f} with those of {names[best]}."
    )


def _cause(pair: Iterable[str], marks: Iterable[str]) -> str:
    suspects = sorted(set(marks))
    if len(suspects) == 1:
        suspects.append("else in their other marks")
    return f"{' and '.join(sorted(pair))} may have been swapped, in {' or '.join(suspects)}."
