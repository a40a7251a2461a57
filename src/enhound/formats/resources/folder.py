"""A folder of reference files, and its record of where each came from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from enhound.base.errors import InputError
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text

RECORD = "resources.json"
FORMAT_VERSION = 1
_AGAIN = "Run `enhound download` on this folder again."
FILES = {
    "genome": "genome.fa.gz",
    "annotation": "genes.gtf.gz",
    "blacklist": "blacklist.bed.gz",
    "motifs": "motifs.jaspar",
    "gene_sets": "gene_sets.gmt",
}


@dataclass(frozen=True)
class Fetched:
    url: str
    version: str
    licence: str
    date: str
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Resources:
    assembly: str
    fetched: dict[str, Fetched]  # by kind
    complete: bool


def write_record(resources: Resources, folder: Path) -> None:
    write_text(json_text({"format_version": FORMAT_VERSION} | asdict(resources)), folder / RECORD)


def read_record(path: Path) -> Resources:
    if not path.is_file():
        raise InputError("there is no such file. Give a folder that enhound download made.", path)
    try:
        record = json.loads(read_text(path))
        if record["format_version"] > FORMAT_VERSION:
            raise InputError("a newer enhound wrote it. Upgrade, or download again.", path)
        fetched = {kind: Fetched(**each) for kind, each in record["fetched"].items()}
        return Resources(record["assembly"], fetched, record["complete"])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError("it is damaged. Delete it and download again.", path) from error


def read_finished_record(path: Path) -> Resources:
    resources = read_record(path)
    if not resources.complete:
        raise InputError(f"the download was not finished. {_AGAIN}", path)
    return resources


def resource_files(folder: Path) -> dict[str, Path]:
    """By kind, once it is clear that nothing was cut short."""
    fetched = read_finished_record(folder / RECORD).fetched
    files = {kind: folder / name for kind, name in FILES.items() if kind in fetched}
    for kind, path in files.items():
        if not path.is_file() or path.stat().st_size != fetched[kind].bytes:
            raise InputError(f"it is missing, or not as it was downloaded. {_AGAIN}", path)
    return files
