"""The folder of a run's figures."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from enhound.figures.picture import Picture
from enhound.formats.text.output import atomic, write_text
from enhound.formats.text.tables import write_spreadsheet

_LONGEST = 120


def safe_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9.-]+", "_", name)


def by_file_name(pictures: Iterable[Picture]) -> dict[str, Picture]:
    """Names that any system takes. Those that differ only in case or odd letters get a number."""
    named: dict[str, Picture] = {}
    taken: set[str] = set()
    for picture in pictures:
        stem = safe_name(picture.full_name)[:_LONGEST]
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        named[name] = picture
    return named


def write_figure(picture: Picture, ending: str, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_bytes(picture.drawing.files[ending])


def write_figures(pictures: Iterable[Picture], endings: tuple[str, ...], folder: Path) -> None:
    named = by_file_name(pictures)
    for name, picture in named.items():
        for ending in (ending for ending in endings if ending in picture.drawing.files):
            write_figure(picture, ending, folder / f"{name}.{ending}")
        if len(picture.drawing.numbers):
            write_spreadsheet(picture.drawing.numbers, folder / f"{name}.numbers.tsv")
    captions = (f"{name}\n{picture.legend}\n" for name, picture in named.items())
    write_text("\n".join(captions), folder / "captions.txt")
