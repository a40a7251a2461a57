"""FASTA, plain or gzipped, read one sequence at a time with no index."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from enhound.errors import InputError
from enhound.formats.text import MAX_LINE, open_binary

_BLOCK = 1 << 22
_UPPER_CASE = bytes(range(256)).upper()
_BEFORE_FIRST_NAME = b"\xef\xbb\xbf \t\r\n"


def is_fasta(path: Path) -> bool:
    with open_binary(path) as stream:
        return stream.read(64).lstrip(_BEFORE_FIRST_NAME).startswith(b">")


def sequences(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Each sequence's name, and its bases as upper-case ASCII codes."""
    if not is_fasta(path):
        raise InputError("a FASTA file is needed here, and this is not one.", path)
    name, bases = None, bytearray()
    with open_binary(path) as stream:
        while block := stream.read(_BLOCK) + stream.readline(MAX_LINE):
            continued, *records = block.split(b">") if b">" in block else (block,)
            bases += continued.translate(_UPPER_CASE, b" \t\r\n")
            in_title = False
            for record in records:
                title, newline, body = record.partition(b"\n")
                if not in_title:  # otherwise this ">" is part of a description
                    if name is not None:
                        yield name, np.frombuffer(bases, np.uint8)
                    if not title.split():
                        raise InputError("a sequence has no name after its '>'.", path)
                    name, bases = title.split()[0].decode(errors="replace"), bytearray()
                bases += body.translate(_UPPER_CASE, b" \t\r\n")
                in_title = not newline
    if name is not None:
        yield name, np.frombuffer(bases, np.uint8)
