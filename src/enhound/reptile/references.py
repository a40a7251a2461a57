"""A cohort's tracks summed once, so that each target only subtracts itself.

The sums are of fixed-point numbers. So they are exact, and taking a sample out again gives the
same bits as never adding it.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.genome.chromosomes import Genome
from enhound.genome.windows import Windows, in_piece
from enhound.models.model import Candidates, Description
from enhound.reptile.choice import ENOUGH_REFERENCES, compared_marks, require_unit, useful_marks
from enhound.reptile.target import sound_references
from enhound.tracks.survey import Background, TrackSurvey, known
from enhound.tracks.track import Spans, Track, Tracks

ONE = 4096

Values = NDArray[np.float32]
Keep = Callable[[str, NDArray[np.integer]], None]


def reference_tracks(
    tracks: Tracks, marks: list[str], samples: list[str], models: Candidates
) -> Tracks:
    """The samples' tracks of those marks whose deviation the model, or a default, could read."""
    model = models.given
    wanted = compared_marks(model) if model else useful_marks(marks, models)
    chosen = {
        mark: {sample: track for sample, track in tracks[mark].items() if sample in samples}
        for mark in wanted
        if mark in marks
    }
    least = 1 if model else ENOUGH_REFERENCES
    chosen = {mark: group for mark, group in chosen.items() if len(group) >= least}
    for mark, group in chosen.items():
        for track in group.values():
            require_unit(mark, track.unit, track.source, model)
    return chosen


@dataclass(frozen=True, eq=False)
class Sums:
    """What was summed. By mark, `keys` names the arrays and `members` the samples in them."""

    windows: Windows
    dmrs: str  # a digest
    background: Background
    keys: dict[str, str]
    members: dict[str, list[str]]


def sum_references(
    tracks: Tracks, windows: Windows, dmrs: pd.DataFrame, keep: Keep, threads: int
) -> Sums:
    """The arrays are too large to hold, so each is handed to `keep` under its name."""
    sums = Sums(windows, _digest(dmrs), {}, {}, {})
    for number, (mark, samples) in enumerate(tracks.items()):
        key = str(number)
        sums.background[mark] = _add_sums(samples, windows, dmrs, keep, key, threads)
        members = sound_references(mark, sums.background[mark])
        if len(members) < len(samples):
            # A failed ChIP is rare, and a raw track shows as one only once it is read and summed.
            key += ".sound"
            _add_sums({s: samples[s] for s in members}, windows, dmrs, keep, key, threads)
        sums.keys[mark], sums.members[mark] = key, members
    return sums


@dataclass(frozen=True, eq=False)
class ReferencePanel(Sums):
    """Sums whose arrays `read` gives back by name. `path` names them in messages."""

    read: Callable[[str], NDArray[np.integer]]
    path: Path

    def require_cover(self, windows: Windows, dmrs: pd.DataFrame) -> None:
        """Stop unless the sums are over these windows and these DMRs, if there are any."""
        self.windows.genome.require_same(
            windows.genome, f"The sample's tracks, against {self.path}"
        )
        summed = Genome(dict.fromkeys(self.windows.scanned, 0))
        if (windows.width, windows.step) != (self.windows.width, self.windows.step):
            made = f"windows of {self.windows.width} bp in steps of {self.windows.step} bp"
        elif absent := [name for name in windows.scanned if not summed.find(name)]:
            made = f"no track on {absent[0]} (--genome can leave that out)"
        elif len(dmrs) and _digest(dmrs) != self.dmrs:
            made = "other DMRs, or none"
        else:
            return
        message = (
            f"it was made with {made}. Give reptile-references the same sample and options as here."
        )
        raise InputError(message, self.path)

    def require_units(self, model: Description) -> None:
        for mark in compared_marks(model):
            for sample in self.members[mark]:
                require_unit(mark, self.background[mark][sample].unit, self.path, model)

    def mean_without(self, sample: str, own: Values, mark: str, piece: int) -> Values:
        """The references' mean over a piece's windows and DMRs, given the sample's own means."""
        key = f"{self.keys[mark]}.{piece}"
        sums, counts = (self.read(f"{name}.{key}")[: len(own)] for name in ("sums", "counts"))
        if sample in self.members[mark]:
            values, has_data = _fixed_point(own, self.background[mark][sample].unit)
            sums, counts = sums - values, counts - has_data
        with np.errstate(invalid="ignore"):
            return np.divide(sums, counts, dtype=np.float32) / ONE


def _add_sums(
    tracks: dict[str, Track],
    windows: Windows,
    dmrs: pd.DataFrame,
    keep: Keep,
    key: str,
    threads: int,
) -> dict[str, TrackSurvey]:
    survey = windows.surveyed
    surveyed_means = np.empty((len(tracks), len(survey)), np.float32)

    def add_up(piece: range) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        sampled = in_piece(survey, piece)
        spans = Spans(windows.within(piece), dmrs[in_piece(dmrs, piece)], survey[sampled])
        size = spans.count - int(sampled.sum())
        sums, counts = np.zeros(size, np.int64), np.zeros(size, np.min_scalar_type(len(tracks)))
        for row, track in zip(surveyed_means, tracks.values(), strict=True):
            means = track.means(spans)
            row[sampled] = means[size:]
            values, has_data = _fixed_point(means[:size], track.unit)
            sums += values
            counts += has_data
        fits = np.abs(sums).max(initial=0) <= np.iinfo(np.int32).max
        return sums.astype(np.int32) if fits else sums, counts

    for piece, (sums, counts) in enumerate(ordered_map(add_up, windows.pieces, threads)):
        keep(f"sums.{key}.{piece}", sums)
        keep(f"counts.{key}.{piece}", counts)
    return {
        sample: track.survey(windows, means)
        for (sample, track), means in zip(tracks.items(), surveyed_means, strict=True)
    }


def _fixed_point(means: Values, unit: str) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    has_data = ~np.isnan(known(means, unit))
    return np.rint(np.where(has_data, means, 0) * ONE).astype(np.int64), has_data


def _digest(dmrs: pd.DataFrame) -> str:
    places = np.array([dmrs["chrom"].cat.codes, dmrs["start"], dmrs["end"]], np.int64)
    return hashlib.sha256(places.tobytes()).hexdigest()
