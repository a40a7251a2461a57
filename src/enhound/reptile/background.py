"""Sketching tracks across the genome, and keeping the sketches in an archive."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.reptile.survey import Background, Sketch
from enhound.reptile.windows import Windows

KIND, VERSION = "reptile-background", 1
_LARGEST = float(np.finfo(np.float16).max)


def rounded(means: NDArray[np.float32]) -> NDArray[np.float16]:
    """Three digits describe a distribution well enough."""
    return np.clip(means, -_LARGEST, _LARGEST).astype(np.float16)


def make_sketch(means: NDArray[np.float32], unit: str, windows: Windows) -> Sketch:
    return Sketch(rounded(means), unit, windows.sketch["chrom"].cat.codes.to_numpy())


def write_background(background: Background, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, VERSION) as writer:
        add_background(background, writer)


def read_background(path: Path) -> Background:
    with Archive(path, KIND, VERSION) as archive:
        return background_in(archive)


def add_background(background: Background, writer: ArchiveWriter) -> None:
    listed = writer.header["sketches"] = []
    for mark, sketches in background.items():
        for sample, sketch in sketches.items():
            if not listed:
                writer.add("sketch.chromosomes", sketch.chromosomes)
            writer.add(f"sketch.{len(listed)}", sketch.means)
            listed.append([mark, sample, sketch.unit])


def background_in(archive: Archive) -> Background:
    background: Background = {}
    with archive.damage_reported():
        listed = archive.header["sketches"]
        chromosomes = archive["sketch.chromosomes"].astype(np.int32) if listed else np.empty(0, int)
        for number, (mark, sample, unit) in enumerate(listed):
            means = archive[f"sketch.{number}"].astype(np.float16)
            if means.shape != chromosomes.shape or means.ndim != 1 or len(means) % 2:
                raise ValueError("a sketch has the wrong shape")
            background.setdefault(mark, {})[sample] = Sketch(means, unit, chromosomes)
    return background
