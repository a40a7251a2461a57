"""Text too large to hold, as runs of whole lines that threads can parse apart."""

import codecs
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from enhound.formats.text import reading

Block = tuple[int, bytes]  # the number of its first line, and lines that each end in a newline


def blocks(path: Path, size: int) -> Iterator[Block]:
    line, skipped, rest, block = 1, 0, b"", b""
    with reading.open_binary(path) as stream:
        while fresh := stream.read(size):
            reading.require_text(fresh, path)
            rest += fresh
            # A carriage return at the very end may be half of a Windows line end.
            if cut := rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1:
                block, rest = _plain_lines(rest[:cut]), rest[cut:]
                count = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
                skipped = skipped + count if block.isspace() else 0
                reading.require_few_skipped(skipped, path)
                if not skipped:
                    yield line, block
                line += count
            if len(rest) > reading.MAX_LINE:
                raise reading.too_long(path, line)
    if rest.strip():
        above = block[block.rfind(b"\n", 0, -1) + 1 :].decode(errors="replace")
        reading.require_whole_row(rest.decode(errors="replace"), above, path, line)
        yield line, _plain_lines(rest + b"\n")


def _plain_lines(block: bytes) -> bytes:
    block = block.removeprefix(codecs.BOM_UTF8)
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
