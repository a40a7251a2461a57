"""The files of tracks' genome-wide surveys: alone, or with a cohort's sums as references."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.genome.chromosomes import Genome
from enhound.genome.feature_tables import Surroundings
from enhound.genome.places import PLACE
from enhound.genome.windows import Windows
from enhound.reptile.references import ReferencePanel, Sums, sum_references
from enhound.tracks.failed_experiment import track_failure
from enhound.tracks.survey import Background, TrackSurvey
from enhound.tracks.track import Tracks

BACKGROUND, REFERENCES, VERSION = "reptile-background", "reptile-references", 2


def write_background(background: Background, surroundings: Surroundings, path: Path) -> None:
    with ArchiveWriter.create(path, BACKGROUND, VERSION) as writer:
        _add_background(background, writer)
        if surroundings.levels:
            chrom = surroundings.places["chrom"].cat
            places = surroundings.places.assign(chrom=chrom.codes).to_numpy(np.int64)
            writer.add("surroundings.places", places)
            writer.add("surroundings.levels", np.array(list(surroundings.levels.values())))
            names = {"chromosomes": list(chrom.categories), "samples": list(surroundings.levels)}
            writer.header["surroundings"] = names


def read_background(path: Path) -> Background:
    with Archive(path, BACKGROUND, VERSION) as archive:
        return _background_in(archive)


def read_surroundings(path: Path) -> Surroundings | None:
    """A background has none without methylation, nor if it is of 0.2.0 or before."""
    with Archive(path, BACKGROUND, VERSION) as archive, archive.damage_reported():
        if not (names := archive.header.get("surroundings")):
            return None
        places = pd.DataFrame(archive["surroundings.places"], columns=PLACE)
        places["chrom"] = pd.Categorical.from_codes(places["chrom"], names["chromosomes"])
        levels = archive["surroundings.levels"].astype(np.float32).reshape(-1, 2, len(places))
        return Surroundings(places, dict(zip(names["samples"], levels, strict=True)))


def _add_background(background: Background, writer: ArchiveWriter) -> None:
    listed = writer.header["sketches"] = []
    for mark, surveys in background.items():
        for sample, survey in surveys.items():
            if not listed:
                writer.add("sketch.chromosomes", survey.chromosomes)
            writer.add(f"sketch.{len(listed)}", survey.means)
            listed.append([mark, sample, survey.unit, survey.failure])


def _background_in(archive: Archive) -> Background:
    background: Background = {}
    with archive.damage_reported():
        listed = archive.header["sketches"]
        chromosomes = archive["sketch.chromosomes"].astype(np.int32) if listed else np.empty(0, int)
        for number, (mark, sample, unit, *stored) in enumerate(listed):
            means = archive[f"sketch.{number}"].astype(np.float16)
            if means.shape != chromosomes.shape or means.ndim != 1 or len(means) % 2:
                raise ValueError("a survey has the wrong shape")
            survey = TrackSurvey(means, unit, chromosomes)
            failure = stored[0] if stored else track_failure(survey)  # version 1 has no verdicts
            background.setdefault(mark, {})[sample] = replace(survey, failure=failure)
    return background


def write_references(
    tracks: Tracks, windows: Windows, dmrs: pd.DataFrame, path: Path, threads: int
) -> Sums:
    with ArchiveWriter.create(path, REFERENCES, VERSION) as writer:
        sums = sum_references(tracks, windows, dmrs, writer.add, threads)
        _add_background(sums.background, writer)
        writer.header |= {
            "genome": list(windows.genome.sizes.items()),
            "windows": [windows.width, windows.step],
            "skipped": sorted(windows.skipped),
            "dmrs": sums.dmrs,
            "sums": {m: {"key": key, "members": sums.members[m]} for m, key in sums.keys.items()},
        }
    return sums


@contextmanager
def open_references(path: Path) -> Iterator[ReferencePanel]:
    with Archive(path, REFERENCES, VERSION) as archive:
        with archive.damage_reported():
            header, sums = archive.header, dict(archive.header["sums"])
            genome, (width, step) = Genome(dict(header["genome"])), header["windows"]
            panel = ReferencePanel(
                Windows(genome, width, step, frozenset(header["skipped"])),
                header["dmrs"],
                _background_in(archive),
                {mark: each["key"] for mark, each in sums.items()},
                {mark: list(each["members"]) for mark, each in sums.items()},
                archive.__getitem__,
                path,
            )
        yield panel
