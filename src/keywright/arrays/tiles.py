"""The inner step of a matrix product, with its sums held in vector registers.

Numba keeps such sums in memory, which is several times slower, so this is put to LLVM directly.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

from keywright.arrays.kernels import F32

STRIDE, LANES = 8, 16
"""The rows and the columns of a tile."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    def address(argument: int, *indices: Any) -> Any:
        kind = signature.args[argument]
        array = context.make_array(kind)(context, builder, arguments[argument])
        at = [cgutils.intp_t(index) if isinstance(index, int) else index for index in indices]
        return cgutils.get_item_pointer(context, builder, kind, array, at)

    def lanes(*place: Any) -> Any:
        return builder.bitcast(address(*place), _VECTOR.as_pointer())

    def repeated(*place: Any) -> Any:
        first = builder.insert_element(
            _VECTOR(0.0), builder.load(address(*place)), cgutils.int32_t(0)
        )
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))

    weights, bias, inputs, start, outputs = range(5)
    shape = context.make_array(signature.args[weights])(context, builder, arguments[weights]).shape
    sums = [cgutils.alloca_once_value(builder, repeated(bias, row)) for row in range(STRIDE)]
    with cgutils.for_range(builder, builder.extract_value(shape, 1)) as loop:
        given = builder.load(lanes(inputs, loop.index, arguments[start]), align=4)
        for row, total in enumerate(sums):
            product = builder.fmul(repeated(weights, row, loop.index), given, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
    for row, total in enumerate(map(builder.load, sums)):
        positive = builder.fcmp_ordered(">", total, _VECTOR(0.0))
        builder.store(
            builder.select(positive, total, _VECTOR(0.0)), lanes(outputs, row, 0), align=4
        )


def _typed(typing: Any, weights: Any, bias: Any, inputs: Any, start: Any, outputs: Any) -> Any:
    if inputs.layout != "C" or outputs.layout != "C":
        return None
    return numba.void(weights, bias, inputs, numba.intp, outputs), _generate


rectified_tile: Callable[[F32, F32, F32, int, F32], None] = intrinsic(_typed)
"""For kernels, given `weights, bias, inputs, start, outputs`. Each sum is taken in order:

outputs[:STRIDE, :LANES] = max(0, bias[:STRIDE] + weights[:STRIDE] @ inputs[:, start:][:, :LANES])
"""
