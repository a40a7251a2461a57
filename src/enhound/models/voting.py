"""Counts a forest's votes on thousands of rows at once, one bit a row.

For a block of rows, a table holds one bit mask for each feature and level: the rows at or below
that level. A split is then `mask ? left : right` on whole masks, with no branch, and a tree is a
run of such selections. Votes add up in bit-sliced counters, by selections too.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.base.threads import ordered_map
from enhound.models.splits import LEVELS, MAX_DEPTH, MAX_TREES, NO, SUBTREE, YES

WORDS = 32  # 14 features' masks then fit a 1 MB cache
BLOCK = 64 * WORDS
BLOCKS_PER_TASK = 16
CACHE_LINE = 64
LANES = 8  # trees that take turns, so that no selection waits for the one before it
BITS = MAX_TREES.bit_length()

# The table's lines. The first two are NO (all zeros) and YES (all ones).
EITHER, BOTH, SUMS = 2, 3, 4
PENDING = SUMS + BITS
STACKS = PENDING + BITS
MASKS = STACKS + MAX_DEPTH * LANES


class Program(NamedTuple):
    """Rows of table lines (result, mask, left, right), and where each group of trees ends."""

    selections: NDArray[np.uint16]
    ends: NDArray[np.int64]
    trees: int


def assemble(
    sizes: NDArray, features: NDArray, levels: NDArray, children: NDArray, waiting: NDArray
) -> Program:
    """Each group of LANES trees, read backwards and in turn, each on a stack of its own."""
    stops = np.cumsum(sizes)
    tree = np.repeat(np.arange(len(sizes), dtype=np.uint16), sizes)
    left, right = np.divmod(children, 3)
    result = STACKS + waiting.astype(np.uint16) * LANES + tree % LANES
    selections = np.column_stack(
        [
            result,
            MASKS + features.astype(np.uint16) * LEVELS + levels,
            np.where(left == SUBTREE, np.where(right == SUBTREE, result + LANES, result), left),
            np.where(right == SUBTREE, result, right),
        ]
    )
    turn = np.repeat(stops, sizes) - np.arange(len(tree))
    order = np.argsort((tree // LANES).astype(np.int64) << 32 | turn, kind="stable")
    ends = np.append(stops[LANES - 1 : -1 : LANES], stops[-1])
    return Program(selections.take(order, axis=0), ends, len(sizes))


def count_votes(
    program: Program, edges: NDArray[np.float32], values: NDArray[np.float32], threads: int
) -> NDArray[np.uint16]:
    votes = np.zeros(values.shape[1], np.uint16)
    edges = edges.copy()  # writable and contiguous: the kernel has one signature
    step = BLOCK * BLOCKS_PER_TASK

    def run(first: int) -> None:
        table = _aligned_table(MASKS + len(edges) * LEVELS)
        table[YES] = ~np.uint64(0)
        for start in range(first, min(first + step, len(votes)), BLOCK):
            _fill_masks(table, edges, values, start)
            _vote(table, *program, votes[start : start + BLOCK])

    list(ordered_map(run, range(0, len(votes), step), threads))
    return votes


def _aligned_table(lines: int) -> NDArray[np.uint64]:
    memory = np.zeros(lines * WORDS + CACHE_LINE, np.uint64)
    skip = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[skip : skip + lines * WORDS].reshape(lines, WORDS)


def _type_select(_: Any, table: Any, result: Any, mask: Any, left: Any, right: Any) -> Any:
    """`table[result] = table[mask] ? table[left] : table[right]`, bit by bit.

    LLVM lowers the one wide vector to whatever the processor has.
    """

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        data = context.make_array(table)(context, builder, arguments[0]).data
        lines = builder.bitcast(data, ir.VectorType(ir.IntType(64), WORDS).as_pointer())
        target, *sources = (builder.gep(lines, [index]) for index in arguments[1:])
        chosen, yes, no = (builder.load(source, align=CACHE_LINE) for source in sources)
        blend = builder.xor(no, builder.and_(chosen, builder.xor(yes, no)))
        builder.store(blend, target, align=CACHE_LINE)

    return types.void(table, types.intp, types.intp, types.intp, types.intp), generate


_select: Any = intrinsic(_type_select)


@kernel
def _fill_masks(
    table: NDArray[np.uint64], edges: NDArray[np.float32], values: NDArray[np.float32], start: int
) -> None:
    for feature in range(len(edges)):
        first = MASKS + feature * LEVELS
        for line in range(first, first + LEVELS):
            _select(table, line, NO, NO, NO)
        for row in range(min(BLOCK, values.shape[1] - start)):
            value = values[feature, start + row]
            level = 0
            for half in (128, 64, 32, 16, 8, 4, 2, 1):
                level += half * (edges[feature, level + half - 1] < value)
            table[first + level, row >> 6] |= np.uint64(1) << np.uint64(row & 63)
        for line in range(first + 1, first + LEVELS):
            _select(table, line, line - 1, YES, line)


@kernel
def _vote(
    table: NDArray[np.uint64],
    selections: NDArray[np.uint16],
    ends: NDArray[np.int64],
    trees: int,
    votes: NDArray[np.uint16],
) -> None:
    for line in range(SUMS, STACKS):
        _select(table, line, NO, NO, NO)
    done = 0
    for tree in range(trees):
        group = selections[done : ends[tree // LANES]]  # empty but for a group's first tree
        for i in range(len(group)):
            _select(table, group[i, 0], group[i, 1], group[i, 2], group[i, 3])
        done += len(group)

        # Carry-save: a vote waits until a second of its weight comes, so a tree costs one adder.
        carry, bit = STACKS + tree % LANES, 0
        while tree >> bit & 1:
            total, pending = SUMS + bit, PENDING + bit
            _select(table, EITHER, pending, YES, carry)
            _select(table, BOTH, pending, carry, NO)
            _select(table, carry, total, EITHER, BOTH)
            _select(table, EITHER, total, YES, EITHER)
            _select(table, BOTH, total, BOTH, NO)
            _select(table, total, carry, BOTH, EITHER)
            _select(table, pending, NO, NO, NO)
            bit += 1
        _select(table, PENDING + bit, carry, YES, NO)

    for line in range(SUMS, STACKS):
        weight = 1 << (line - SUMS) % BITS
        if weight <= trees:
            for row in range(len(votes)):
                votes[row] += weight * (np.int64(table[line, row >> 6]) >> (row & 63) & 1)
