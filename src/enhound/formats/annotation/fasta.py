"""FASTA, plain or gzipped, read one sequence at a time with no index."""

import itertools
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path

import numpy as np

from enhound.base.errors import InputError
from enhound.formats.text.reading import MAX_LINE, MAX_POSITION, open_binary, require_text
from enhound.genome.assemblies import assembly_named

_BLOCK = 1 << 22
_UPPER_CASE = bytes(range(256)).upper()
_BEFORE_FIRST_NAME = b"\xef\xbb\xbf \t\r\n"


def is_fasta(path: Path) -> bool:
    if assembly_named(path):
        return False
    with open_binary(path) as stream:
        return stream.read(64).lstrip(_BEFORE_FIRST_NAME).startswith(b">")


def require_fasta(genome_file: Path | None, reason: str, needed_by: Path) -> Path:
    if genome_file is None or not is_fasta(genome_file):
        raise InputError(reason, needed_by)
    return genome_file


def sequences(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Each sequence's name, and its bases as upper-case ASCII codes."""
    for (_, name), pieces in itertools.groupby(_pieces(path), itemgetter(0)):
        bases = bytearray()
        for _, piece in pieces:
            bases += piece
        yield name, np.frombuffer(bases, np.uint8)


def lengths(path: Path) -> Iterator[tuple[str, int]]:
    for (_, name), pieces in itertools.groupby(_pieces(path), itemgetter(0)):
        yield name, sum(len(piece) for _, piece in pieces)


def _pieces(path: Path) -> Iterator[tuple[tuple[int, str], bytes]]:
    """Runs of bases, each with its sequence's number and name."""
    if not is_fasta(path):
        raise InputError("a FASTA file is needed here, and this is not one.", path)
    number, name, length = 0, "", 0
    for title, text in _records(path):
        if title is not None:
            if not title.split():
                raise InputError("a sequence has no name after its '>'.", path)
            number, name, length = number + 1, title.split()[0].decode(errors="replace"), 0
        bases = text.translate(_UPPER_CASE, b" \t\r\n")
        if (length := length + len(bases)) > MAX_POSITION:
            raise InputError(f"{name[:40]} is longer than the limit of {MAX_POSITION:,} bp.", path)
        if number:
            yield (number, name), bases


def _records(path: Path) -> Iterator[tuple[bytes | None, bytes]]:
    """Titles and the text under them. Text that goes on from an earlier block has no title."""
    with open_binary(path) as stream:
        while block := stream.read(_BLOCK) + stream.readline(MAX_LINE):
            require_text(block, path)
            continued, *records = block.split(b">") if b">" in block else (block,)
            yield None, continued
            in_title = False  # a ">" can be part of a description
            for record in records:
                title, newline, text = record.partition(b"\n")
                yield None if in_title else title, text
                in_title = not newline
