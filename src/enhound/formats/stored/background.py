"""The file of tracks' genome-wide surveys, by which feature tables are normalised."""

from pathlib import Path

import numpy as np

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.reptile.survey import Background, TrackSurvey

KIND, VERSION = "reptile-background", 1


def write_background(background: Background, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, VERSION) as writer:
        add_background(background, writer)


def read_background(path: Path) -> Background:
    with Archive(path, KIND, VERSION) as archive:
        return background_in(archive)


def add_background(background: Background, writer: ArchiveWriter) -> None:
    listed = writer.header["sketches"] = []
    for mark, surveys in background.items():
        for sample, survey in surveys.items():
            if not listed:
                writer.add("sketch.chromosomes", survey.chromosomes)
            writer.add(f"sketch.{len(listed)}", survey.means)
            listed.append([mark, sample, survey.unit])


def background_in(archive: Archive) -> Background:
    background: Background = {}
    with archive.damage_reported():
        listed = archive.header["sketches"]
        chromosomes = archive["sketch.chromosomes"].astype(np.int32) if listed else np.empty(0, int)
        for number, (mark, sample, unit) in enumerate(listed):
            means = archive[f"sketch.{number}"].astype(np.float16)
            if means.shape != chromosomes.shape or means.ndim != 1 or len(means) % 2:
                raise ValueError("a survey has the wrong shape")
            background.setdefault(mark, {})[sample] = TrackSurvey(means, unit, chromosomes)
    return background
