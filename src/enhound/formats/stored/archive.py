"""A zip of plain arrays under a JSON header: the form of models and of files between steps."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
import pandas as pd

from enhound import __version__
from enhound.base.errors import InputError, is_exhaustion
from enhound.formats.text.output import atomic, json_text
from enhound.formats.text.zipped import ZIP_START, sole_member

_HEADER = "header.json"
_MAX_HEADER = 1 << 27
_ALIGNMENT = 64  # bytes


class ArchiveWriter:
    """Takes arrays one at a time. `header` is written last, so it can be filled on the way."""

    def __init__(self, archive: zipfile.ZipFile, header: dict[str, Any]):
        self._archive = archive
        self.header = header

    @classmethod
    @contextmanager
    def create(
        cls, path: Path, kind: str, version: int, *, compression: int = zipfile.ZIP_STORED
    ) -> Iterator[Self]:
        with atomic(path) as scratch, zipfile.ZipFile(scratch, "w", compression) as archive:
            writer = cls(archive, {"kind": kind, "version": version, "producer": __version__})
            yield writer
            archive.writestr(writer._member(_HEADER), json_text(writer.header))

    def add(self, name: str, array: np.ndarray) -> None:
        member = self._member(f"{name}.npy")
        member.file_size = array.nbytes  # lets zipfile choose 64-bit sizes where they are needed
        with self._archive.open(member, "w") as stream:
            np.lib.format.write_array(stream, array, allow_pickle=False)

    def add_table(self, name: str, table: pd.DataFrame) -> None:
        """An array for each column. Text is numbered, and its words go in the header."""
        self.header[name] = words = {}
        for number, (column, values) in enumerate(table.items()):
            is_text = not pd.api.types.is_numeric_dtype(values)
            coded = pd.Categorical(values) if is_text else None
            words[column] = None if coded is None else coded.categories.tolist()
            self.add(f"{name}.{number}", np.asarray(values if coded is None else coded.codes))

    @contextmanager
    def raw(self, name: str) -> Iterator[tuple[IO[bytes], Path, int]]:
        """A stream for bytes that will be mapped into memory, with their file and offset.

        They can be read there as soon as the block ends.
        """
        file = self._archive.fp
        assert file and self._archive.filename
        with self._archive.open(self._member(name), "w", force_zip64=True) as stream:
            stream.write(bytes(-file.tell() % _ALIGNMENT))
            yield stream, Path(self._archive.filename), file.tell()
        file.flush()

    def _member(self, name: str) -> zipfile.ZipInfo:
        member = zipfile.ZipInfo(name)  # undated, so equal content gives equal bytes
        member.compress_type = self._archive.compression
        return member


class Archive:
    """Reads arrays as they are asked for, from any thread."""

    def __init__(self, path: Path, kind: str, version: int, *, max_bytes: int | None = None):
        """Open an archive of this `kind` and of format `version` or older."""
        self.path = path
        self._kind = kind
        with self.damage_reported():
            self._archive = zipfile.ZipFile(path)
            size = sum(member.file_size for member in self._archive.infolist())
            if max_bytes is not None and size > max_bytes:
                raise InputError(f"it holds {size:,} bytes; the limit is {max_bytes:,}.", path)
            # Parsed JSON takes some thirty times its size in memory.
            self.header = _read_header(self._archive, max_bytes // 50 if max_bytes else _MAX_HEADER)
            self._names = set(self._archive.namelist())
            if self.header["kind"] != kind:
                raise InputError(f"this is a {self.header['kind']} file, not a {kind} file.", path)
            if self.header["version"] > version:
                raise InputError("a newer enhound wrote this file. Upgrade to read it.", path)

    def __contains__(self, name: str) -> bool:
        return f"{name}.npy" in self._names

    def __getitem__(self, name: str) -> np.ndarray:
        with self.damage_reported(), self._archive.open(f"{name}.npy") as stream:
            array = np.lib.format.read_array(stream, allow_pickle=False)
            if stream.read(1):  # reading to the end is also what checks the member's CRC
                raise ValueError(f"{name} is longer than its shape")
            return array

    def table(self, name: str) -> pd.DataFrame:
        """Text comes back as categories."""
        columns = {}
        for number, (column, words) in enumerate(self.header[name].items()):
            values = self[f"{name}.{number}"]
            columns[column] = values if words is None else pd.Categorical.from_codes(values, words)
        return pd.DataFrame(columns)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._archive.close()

    @contextmanager
    def damage_reported(self) -> Iterator[None]:
        """Any failure to make sense of the header or the arrays, as an InputError."""
        try:
            yield
        except (InputError, FileNotFoundError, PermissionError):
            raise
        except Exception as error:  # zipfile, json and numpy each fail in many ways
            if is_exhaustion(error):
                raise
            raise InputError(
                f"it is damaged, or is not an enhound {self._kind} file ({error}). "
                "Copy or make it again.",
                self.path,
            ) from error


def _read_header(archive: zipfile.ZipFile, limit: int = _MAX_HEADER) -> dict[str, Any]:
    with archive.open(_HEADER) as stream:
        return dict(json.loads(stream.read(limit)))


def archive_kind(path: Path) -> str | None:
    """The kind of archive that a file is; None for any other file."""
    with open(path, "rb") as file:
        if file.read(4) != ZIP_START or sole_member(path) not in (None, _HEADER):
            return None
    try:
        with zipfile.ZipFile(path) as archive:
            return str(_read_header(archive)["kind"])
    except Exception as error:
        if is_exhaustion(error):
            raise
        raise InputError(
            "it is a zip of several files, a spreadsheet, or an enhound file that is not whole. "
            "Unpack the file that is meant, or save a spreadsheet as CSV or TSV.",
            path,
        ) from error
