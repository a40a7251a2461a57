"""The motif scan's hot loop: 64 matrices at once, four bases a step, in byte vectors."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from enhound.base.kernels import kernel

LANES = 64
WORD = 4
LETTERS = 5
WORDS = LETTERS**WORD


@intrinsic
def _lowest_costs(_typing: Any, tables: Any, words: Any, lowest: Any) -> Any:
    """For each lane: lowest = min over i of the sum over g of tables[g, words[i + WORD * g]].

    Sums stop at 255. Written in LLVM's terms because numba's own loops keep the vectors in memory.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        tables, words, lowest = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        vector, index = ir.VectorType(ir.IntType(8), LANES), cgutils.intp_t
        add, smaller = (
            cgutils.get_or_insert_function(
                builder.module, ir.FunctionType(vector, [vector, vector]), f"llvm.{name}.v{LANES}i8"
            )
            for name in ("uadd.sat", "umin")
        )
        rows = builder.bitcast(tables.data, vector.as_pointer())
        groups = builder.extract_value(tables.shape, 0)
        windows = builder.sub(words.nitems, builder.mul(groups, index(WORD)))
        best = cgutils.alloca_once_value(builder, vector([255] * LANES))
        total = cgutils.alloca_once(builder, vector)
        with cgutils.for_range(builder, windows) as window:
            builder.store(vector(None), total)
            with cgutils.for_range(builder, groups) as group:
                at = builder.add(window.index, builder.mul(group.index, index(WORD)))
                word = builder.zext(builder.load(builder.gep(words.data, [at])), index)
                row = builder.add(builder.mul(group.index, index(WORDS)), word)
                costs = builder.load(builder.gep(rows, [row]), align=1)
                builder.store(builder.call(add, [builder.load(total), costs]), total)
            builder.store(builder.call(smaller, [builder.load(best), builder.load(total)]), best)
        result = builder.bitcast(lowest.data, vector.as_pointer())
        builder.store(builder.load(best), result, align=1)

    return types.void(tables, words, lowest), generate


@kernel
def scan_block(
    tables: NDArray[np.uint8],
    words: NDArray[np.uint16],
    bounds: NDArray[np.int64],
    lowest: NDArray[np.uint8],
) -> None:
    """Fill lowest[sequence, lane]. `words` must run WORD * len(tables) past the last bound."""
    reach = WORD * len(tables)
    for i in range(len(lowest)):
        _lowest_costs(tables, words[bounds[i] : bounds[i + 1] + reach], lowest[i])  # type: ignore[call-arg]
