"""bigBed, as the text of the BED that it was made from."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from enhound.base.errors import InputError

BIGBED_START = b"\xeb\xf2\x89\x87"
_MARKED_END = 4  # from this version on, the file also ends in those bytes
# What bedToBigBed calls the columns that it was given no names for.
_UNNAMED = re.compile(r"field\d+|thickStart|reserved")


def open_bigbed(path: Path) -> io.BufferedReader:
    return io.BufferedReader(_Text(_pieces(path)))


class _Text(io.RawIOBase):
    """A chromosome is unpacked only once it is reached, as often just the first rows are read."""

    def __init__(self, pieces: Iterator[str]):
        self._pieces, self._piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._piece.readinto(buffer)):
            if (text := next(self._pieces, None)) is None:
                break
            self._piece = io.BytesIO(text.encode())
        return size


def _pieces(path: Path) -> Iterator[str]:
    import pyBigWig

    with open(path, "rb") as file:
        version = int.from_bytes(file.read(6)[4:], "little")
        file.seek(-len(BIGBED_START), os.SEEK_END)
        is_whole = file.tell() > 0 and (0 < version < _MARKED_END or file.read() == BIGBED_START)
    try:
        if not is_whole:
            raise RuntimeError("its end is missing")
        with pyBigWig.open(str(path.absolute())) as bigbed:  # a relative path could pass for a URL
            names = re.findall(r"(\w+)\s*;\s*\"", (bigbed.SQL() or b"").decode(errors="replace"))
            for chrom, length in bigbed.chroms().items():
                entries = bigbed.entries(chrom, 0, length) or []
                rows = [f"{chrom}\t{start}\t{end}\t{rest}".rstrip() for start, end, rest in entries]
                if rows:
                    fits = len(names) == rows[0].count("\t") + 1
                    if fits and not any(map(_UNNAMED.fullmatch, names)):
                        yield "#" + "\t".join(names) + "\n"
                    names = []
                    yield "\n".join(rows) + "\n"
    except (RuntimeError, UnicodeDecodeError) as error:
        problem = f"this bigBed is truncated or damaged ({error}). Copy or make it again."
        raise InputError(problem, path) from error
