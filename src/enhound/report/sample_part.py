"""All that the report needs of one sample, so that the page can be made without its tracks."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.figures.picture import ENDINGS, Drawing, Picture
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.report.signal import Unit

KIND, VERSION = "sketch", 2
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
    around: pd.DataFrame  # from `signal_around`, at the usual sites


def write_part(part: SamplePart, endings: tuple[str, ...], path: Path) -> None:
    """With its pictures as files of these `endings`."""
    with ArchiveWriter.create(path, KIND, VERSION, compression=zipfile.ZIP_DEFLATED) as archive:
        archive.header |= {name: getattr(part, name) for name in _PLAIN}
        archive.header["best"] = part.best.to_json(orient="table", index=False)
        for name in (*_TABLES, "around"):
            archive.add_table(name, getattr(part, name))
        archive.header["pictures"] = [vars(each) | {"drawing": None} for each in part.pictures]
        for picture in part.pictures:
            archive.add_table(f"{picture.name}.numbers", picture.drawing.numbers)
            for ending in endings:
                content = np.frombuffer(picture.drawing.files[ending], np.uint8)
                archive.add(f"{picture.name}.{ending}", content)


def _drawing(archive: Archive, name: str) -> Drawing:
    if archive.header["version"] == 1:
        return Drawing(pd.DataFrame(), {"png": archive[name].tobytes()})
    endings = (ending for ending in ENDINGS if f"{name}.{ending}" in archive)
    files = {ending: archive[f"{name}.{ending}"].tobytes() for ending in endings}
    return Drawing(archive.table(f"{name}.numbers"), files)


def read_part(path: Path) -> SamplePart:
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        header = archive.header
        pictures = [
            Picture(
                **each | {"drawing": _drawing(archive, each["name"]), "subject": header["sample"]}
            )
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
            around=archive.table("around") if "around" in header else pd.DataFrame(),
        )
