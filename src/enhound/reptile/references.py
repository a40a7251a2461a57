"""A cohort's tracks summed once, so that each target only subtracts itself.

The sums are of fixed-point numbers. So they are exact, and taking a sample out again gives the
same bits as never adding it.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.genome.chromosomes import Genome
from enhound.models.model import Description
from enhound.reptile.background import add_background, background_in, make_sketch
from enhound.reptile.choice import ENOUGH_REFERENCES, compared_marks, useful_marks
from enhound.reptile.survey import Background, Sketch
from enhound.reptile.target import sound_references
from enhound.reptile.tracks import Spans, Track, Tracks, require_units
from enhound.reptile.units import require_unit
from enhound.reptile.windows import Windows, in_piece

KIND, VERSION = "reptile-references", 1
ONE = 4096

Values = NDArray[np.float32]


def reference_tracks(
    tracks: Tracks, marks: list[str], samples: list[str], model: Description | None
) -> Tracks:
    """The samples' tracks of those marks whose deviation the model, or a default, could read."""
    wanted = compared_marks(model) if model else useful_marks(marks)
    chosen = {
        mark: {sample: track for sample, track in tracks[mark].items() if sample in samples}
        for mark in wanted
        if mark in marks
    }
    least = 1 if model else ENOUGH_REFERENCES
    chosen = {mark: group for mark, group in chosen.items() if len(group) >= least}
    require_units(chosen, model)
    return chosen


def write_references(
    tracks: Tracks, windows: Windows, dmrs: pd.DataFrame, path: Path, threads: int
) -> None:
    with ArchiveWriter.create(path, KIND, VERSION) as writer:
        background: Background = {}
        sums = {}
        for number, (mark, samples) in enumerate(tracks.items()):
            key = str(number)
            background[mark] = _add_sums(samples, windows, dmrs, writer, key, threads)
            members = sound_references(mark, background[mark])
            if len(members) < len(samples):
                # A failed ChIP shows only once it is read and summed, and is rare.
                key += ".sound"
                _add_sums({s: samples[s] for s in members}, windows, dmrs, writer, key, threads)
            sums[mark] = {"key": key, "members": members}
        add_background(background, writer)
        writer.header |= {
            "genome": list(windows.genome.sizes.items()),
            "windows": [windows.width, windows.step],
            "skipped": sorted(windows.skipped),
            "dmrs": _digest(dmrs),
            "sums": sums,
        }


class References:
    """An open references file. `members` lists, by mark, the samples that are in its sums."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.path = archive.path
        self.background = background_in(archive)
        with archive.damage_reported():
            header = archive.header
            genome, (width, step) = Genome(dict(header["genome"])), header["windows"]
            self.windows = Windows(genome, width, step, frozenset(header["skipped"]))
            self._dmrs = header["dmrs"]
            self._keys = {mark: sums["key"] for mark, sums in dict(header["sums"]).items()}
            self.members = {mark: list(header["sums"][mark]["members"]) for mark in self._keys}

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
        elif len(dmrs) and _digest(dmrs) != self._dmrs:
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
        key = f"{self._keys[mark]}.{piece}"
        sums, counts = (self._archive[f"{name}.{key}"][: len(own)] for name in ("sums", "counts"))
        if sample in self.members[mark]:
            values, known = _fixed_point(own)
            sums, counts = sums - values, counts - known
        with np.errstate(invalid="ignore"):
            return np.divide(sums, counts, dtype=np.float32) / ONE


@contextmanager
def open_references(path: Path) -> Iterator[References]:
    with Archive(path, KIND, VERSION) as archive:
        yield References(archive)


def _add_sums(
    tracks: dict[str, Track],
    windows: Windows,
    dmrs: pd.DataFrame,
    writer: ArchiveWriter,
    key: str,
    threads: int,
) -> dict[str, Sketch]:
    sketch = windows.sketch
    sketched = np.empty((len(tracks), len(sketch)), np.float32)

    def add_up(piece: range) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        sampled = in_piece(sketch, piece)
        spans = Spans(windows.within(piece), dmrs[in_piece(dmrs, piece)], sketch[sampled])
        size = spans.count - int(sampled.sum())
        sums, counts = np.zeros(size, np.int64), np.zeros(size, np.min_scalar_type(len(tracks)))
        for row, track in zip(sketched, tracks.values(), strict=True):
            means = track.means(spans)
            row[sampled] = means[size:]
            values, known = _fixed_point(means[:size])
            sums += values
            counts += known
        fits = np.abs(sums).max(initial=0) <= np.iinfo(np.int32).max
        return sums.astype(np.int32) if fits else sums, counts

    for piece, (sums, counts) in enumerate(ordered_map(add_up, windows.pieces, threads)):
        writer.add(f"sums.{key}.{piece}", sums)
        writer.add(f"counts.{key}.{piece}", counts)
    return {
        sample: make_sketch(means, track.unit, windows)
        for (sample, track), means in zip(tracks.items(), sketched, strict=True)
    }


def _fixed_point(means: Values) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    known = ~np.isnan(means)
    return np.rint(np.where(known, means, 0) * ONE).astype(np.int64), known


def _digest(dmrs: pd.DataFrame) -> str:
    places = np.array([dmrs["chrom"].cat.codes, dmrs["start"], dmrs["end"]], np.int64)
    return hashlib.sha256(places.tobytes()).hexdigest()
