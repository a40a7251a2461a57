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
            archive.header[name] = categories = {}
            for number, (column, values) in enumerate(getattr(part, name).items()):
                is_text = values.dtype == "category"
                categories[column] = values.cat.categories.tolist() if is_text else None
                archive.add(f"{name}.{number}", np.asarray(values.cat.codes if is_text else values))
        archive.header["pictures"] = [vars(each) | {"drawing": None} for each in part.pictures]
        for picture in part.pictures:
            archive.add(picture.name, np.frombuffer(picture.drawing.png, np.uint8))


def read_part(path: Path) -> SamplePart:
    with Archive(path, KIND, VERSION) as archive, archive.damage_reported():
        header = archive.header

        def table(name: str) -> pd.DataFrame:
            columns = {}
            for number, (column, texts) in enumerate(header[name].items()):
                values = archive[f"{name}.{number}"]
                is_text = texts is not None
                columns[column] = pd.Categorical.from_codes(values, texts) if is_text else values
            return pd.DataFrame(columns)

        pictures = [
            Picture(**each | {"drawing": Drawing(archive[each["name"]].tobytes())})
            for each in header["pictures"]
        ]
        return SamplePart(
            **{name: header[name] for name in _PLAIN},
            calls=table("calls"),
            ties=table("ties"),
            levels=table("levels"),
            promoters=table("promoters"),
            pictures=pictures,
            best=pd.read_json(io.StringIO(header["best"]), orient="table"),
        )
