"""All that the report needs of one sample, so that the page can be made without its tracks."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.report.picture import Drawing, Picture
from enhound.report.signal import Unit

KIND, VERSION = "sketch", 1
_TABLES = ("calls", "ties", "levels", "promoters")
_PLAIN = ("sample", "units", "evidence", "chromosomes")


@dataclass(frozen=True, eq=False)
class SamplePart:
    sample: str
    calls: pd.DataFrame  # from `compact_calls`
    ties: pd.DataFrame  # from `gene_ties`
    levels: pd.DataFrame  # a row for each of the cohort's sites, and a column for each lane
    promoters: pd.DataFrame  # the calls that were set apart
    units: dict[str, Unit]  # by lane
    evidence: list[str]  # the categories that it was scored on
    chromosomes: list[str]  # with data
    pictures: list[Picture]
    best: pd.DataFrame


def write_part(part: SamplePart, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, VERSION, compression=zipfile.ZIP_DEFLATED) as archive:
        archive.header |= {name: getattr(part, name) for name in _PLAIN}
        archive.header["best"] = part.best.to_json(orient="table", index=False)
        for name in _TABLES:
            archive.add_table(name, getattr(part, name))
        archive.header["pictures"] = [vars(each) | {"drawing": None} for each in part.pictures]
        for picture in part.pictures:
            archive.add(picture.name, np.frombuffer(picture.drawing.png, np.uint8))


def read_part(path: Path) -> SamplePart:
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        header = archive.header
        pictures = [
            Picture(**each | {"drawing": Drawing(archive[each["name"]].tobytes())})
            for each in header["pictures"]
        ]
        return SamplePart(
            **{name: header[name] for name in _PLAIN},
            calls=archive.table("calls"),
            ties=archive.table("ties"),
            levels=archive.table("levels"),
            promoters=archive.table("promoters"),
            pictures=pictures,
            best=pd.read_json(io.StringIO(header["best"]), orient="table"),
        )
