"""The records of a bigWig file (Kent et al. 2010), and the two kinds of tree that index it."""

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]

SIGNATURE = struct.pack("<I", 0x888FFC26)
NAMES_SIGNATURE = 0x78CA8C91
INDEX_SIGNATURE = 0x2468ACE0
BEDGRAPH, VARIABLE_STEP, FIXED_STEP = 1, 2, 3
BRANCHES = 256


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


def read_tree(
    read: Callable[[int, int], bytes], root: int, leaf: np.dtype[Any], branch: np.dtype[Any]
) -> Records:
    """All leaves in order. `read(offset, size)` gives the file's bytes."""
    leaves = []
    pending = [root]
    seen = set()
    while pending:
        offset = pending.pop()
        if offset in seen:
            raise ValueError("its index runs in a circle")
        seen.add(offset)
        is_leaf, count = NODE.unpack(read(offset, NODE.size))
        items = read(offset + NODE.size, count * (leaf if is_leaf else branch).itemsize)
        if is_leaf:
            leaves.append(items)
        else:
            pending += np.frombuffer(items, branch)["offset"][::-1].tolist()
    return np.frombuffer(b"".join(leaves), leaf)


def branching(leaves: Records) -> int:
    return min(max(len(leaves), 2), BRANCHES)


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
