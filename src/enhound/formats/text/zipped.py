"""A zip that holds one file, as downloads and "Compress" menus make them."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from enhound.base.errors import InputError

ZIP_START = b"PK\x03\x04"


def sole_member(path: Path) -> str | None:
    """The name of a zip's only file, besides those that macOS adds; None for any other file."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return None
    files = [
        n for n in names if not n.startswith("__MACOSX/") and not n.endswith(("/", ".DS_Store"))
    ]
    return files[0] if len(files) == 1 else None


@contextmanager
def open_member(path: Path, name: str) -> Iterator[IO[bytes]]:
    try:
        with zipfile.ZipFile(path) as archive:
            try:
                member = archive.open(name)
            except RuntimeError as error:
                raise InputError(
                    "this zip has a password or an unusual compression. Unpack it first.", path
                ) from error
            with member:
                yield member
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(
            f"this zip is truncated or damaged ({error}). Copy or make it again.", path
        ) from error
