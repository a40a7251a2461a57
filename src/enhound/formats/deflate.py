"""Fast compression in which equal content gives equal bytes."""

import itertools
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from isal import isal_zlib

from enhound.formats.text.output import atomic

BGZF_PAYLOAD = 0xFF00
BGZF_HEADER = bytes.fromhex("1f8b08040000000000ff060042430200")
BGZF_END = BGZF_HEADER + bytes.fromhex("1b0003000000000000000000")


def zlib_block(content: bytes) -> bytes:
    stored, stream = _start(content[:1], level=1)
    packed = stream.compress(memoryview(content)[1:]), stream.flush()
    return b"".join([b"\x78\x01", stored, *packed, isal_zlib.adler32(content).to_bytes(4)])


def write_gzip(blocks: Iterable[bytes], path: Path) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        file.write(bytes.fromhex("1f8b08000000000000ff"))
        file.writelines(_gzip_body(blocks))


def write_bgzf(blocks: Iterable[bytes], path: Path) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        for block in blocks:
            for first in range(0, len(block), BGZF_PAYLOAD):
                body = b"".join(_gzip_body([block[first : first + BGZF_PAYLOAD]]))
                file.write(BGZF_HEADER + struct.pack("<H", len(body) + 17) + body)
        file.write(BGZF_END)


def _gzip_body(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """All of a gzip member that follows its header."""
    rest = filter(None, pieces)
    first = next(rest, b"")
    stored, stream = _start(first[:1], level=2)
    yield stored
    checksum, size = isal_zlib.crc32(first[:1]), len(first[:1])
    for piece in itertools.chain([first[1:]], rest):
        checksum, size = isal_zlib.crc32(piece, checksum), size + len(piece)
        yield stream.compress(piece)
    yield stream.flush() + struct.pack("<II", checksum, size % 2**32)


def _start(first_byte: bytes, level: int) -> tuple[bytes, Any]:
    """The byte as a stored block, and a compressor that goes on from it.

    With no history, ISA-L hashes its own address in place of the third byte, and so now and then
    finds other matches from one thread or run to the next.
    """
    stored = struct.pack("<BHh", 0, len(first_byte), ~len(first_byte)) + first_byte
    return stored, isal_zlib.compressobj(level, wbits=-15, zdict=first_byte)
