"""The records of a bigWig file (Kent et al. 2010), and the two kinds of tree that index it."""

import os
import struct
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]

SIGNATURE = struct.pack("<I", 0x888FFC26)
NAMES_SIGNATURE = 0x78CA8C91
INDEX_SIGNATURE = 0x2468ACE0
BEDGRAPH, VARIABLE_STEP, FIXED_STEP = 1, 2, 3
_BRANCHES = 256
_MAX_TREE_BYTES = 1 << 28


class Header(NamedTuple):
    signature: bytes
    version: int
    zoom_levels: int
    names_offset: int
    data_offset: int
    index_offset: int
    summary_offset: int
    block_bytes: int  # of the largest block once inflated; 0 if blocks are not compressed


HEADER = struct.Struct("<4sHHQQQ12xQI8x")
ZOOM_HEADER = struct.Struct("<I4xQQ")  # bases a record, data offset, index offset
SUMMARY = struct.Struct("<Qdddd")  # bases, minimum, maximum, sum, sum of squares
NAMES_HEADER = struct.Struct("<IIIIQ8x")  # signature, branches, key bytes, value bytes, names
INDEX_HEADER = struct.Struct("<IIQIIIIQI4x")  # signature, branches, blocks, extent, end, slot
NODE = struct.Struct("<BxH")  # is a leaf, items
SECTION = struct.Struct("<IIIIIBxH")  # chromosome, start, end, step, span, kind, items

# A place is a chromosome's number, then a position: (first_chrom, start) to (last_chrom, end).
_EXTENT = [("first_chrom", "<u4"), ("start", "<u4"), ("last_chrom", "<u4"), ("end", "<u4")]
INDEX_BRANCH = np.dtype([*_EXTENT, ("offset", "<u8")])
INDEX_LEAF = np.dtype([*_EXTENT, ("offset", "<u8"), ("size", "<u8")])
ZOOM = np.dtype(
    [(name, "<u4") for name in ("chrom", "start", "end", "bases")]
    + [(name, "<f4") for name in ("minimum", "maximum", "sum", "squares")]
)


def name_types(key_bytes: int) -> tuple[np.dtype[Any], np.dtype[Any]]:
    """The leaves and the branches of the tree of chromosome names."""
    key = ("name", f"S{key_bytes}")
    return np.dtype([key, ("id", "<u4"), ("length", "<u4")]), np.dtype([key, ("offset", "<u8")])


def read_span(file: BinaryIO, offset: int, size: int) -> bytes:
    if offset + size > file.seek(0, os.SEEK_END):
        raise ValueError("it points past its own end")
    file.seek(offset)
    return file.read(size)


def read_tree(file: BinaryIO, root: int, leaf: np.dtype[Any], branch: np.dtype[Any]) -> Records:
    """All leaves in order."""
    leaves, pending = [], [root]
    room = min(file.seek(0, os.SEEK_END), _MAX_TREE_BYTES)
    while pending:
        offset = pending.pop()
        is_leaf, count = NODE.unpack(read_span(file, offset, NODE.size))
        items = read_span(file, offset + NODE.size, count * (leaf if is_leaf else branch).itemsize)
        room -= NODE.size + len(items)
        if room < 0:
            raise ValueError("its index runs in a circle")
        if is_leaf:
            leaves.append(items)
        else:
            pending += np.frombuffer(items, branch)["offset"][::-1].tolist()
    return np.frombuffer(b"".join(leaves), leaf)


def branching(leaves: Records) -> int:
    return min(max(len(leaves), 2), _BRANCHES)


def tree_bytes(leaves: Records, branch: np.dtype[Any], root: int) -> bytes:
    """Sorted leaves as a tree of equally large nodes, to be stored at the offset `root`."""
    width = branching(leaves)
    levels = [leaves]
    while len(levels[0]) > width:
        levels.insert(0, _parents(levels[0], branch, width))
    nodes = bytearray()
    for level, children in zip(levels, [*levels[1:], None], strict=True):
        firsts = range(0, max(len(level), 1), width)
        node_bytes = NODE.size + width * level.itemsize
        if children is not None:
            below = root + len(nodes) + len(firsts) * node_bytes
            level["offset"] = below + np.arange(len(level)) * (
                NODE.size + width * children.itemsize
            )
        for first in firsts:
            items = level[first : first + width]
            node = NODE.pack(children is None, len(items)) + items.tobytes()
            nodes += node.ljust(node_bytes, b"\0")
    return bytes(nodes)


def _parents(children: Records, branch: np.dtype[Any], width: int) -> Records:
    firsts = np.arange(0, len(children), width)
    lasts = np.minimum(firsts + width, len(children)) - 1
    parents = np.zeros(len(firsts), branch)
    for field in set(branch.names or ()) - {"offset"}:
        parents[field] = children[field][lasts if field in ("last_chrom", "end") else firsts]
    return parents
