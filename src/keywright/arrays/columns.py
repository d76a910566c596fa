"""Named parallel arrays, which is what every signal says about candidates."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

import numba
import numpy as np
from numba.extending import intrinsic

from keywright.arrays.kernels import F32, Array

Columns = dict[str, Array]


def _by_name(names: Iterable[str], matrix: F32) -> Columns:
    # Not strict, as an array ends its iteration by raising an error, which is slow.
    return dict(zip(names, matrix, strict=False))


def blank(names: Sequence[str], size: int) -> tuple[F32, Columns]:
    """Columns of zeros for a kernel to fill: as the rows of one matrix, and by name."""
    matrix = np.zeros((len(names), size), np.float32)
    return matrix, _by_name(names, matrix)


def rows_by_name(names: Sequence[str]) -> Callable[[str], int]:
    """For kernels: the row of a `blank` matrix for a literal name, looked up while compiling."""

    def typed(typing: Any, name: Any) -> Any:
        if not isinstance(name, numba.types.StringLiteral):
            return None
        row = names.index(name.literal_value)
        return numba.int64(name), lambda context, *_: context.get_constant(numba.int64, row)

    return cast(Callable[[str], int], intrinsic(prefer_literal=True)(typed))


def constant(values: Mapping[str, float], size: int) -> Columns:
    """Columns that each repeat one value."""
    matrix = np.fromiter(values.values(), np.float32).repeat(size).reshape(len(values), size)
    return _by_name(values, matrix)


def picked(columns: Columns, at: Array) -> Columns:
    """The columns' entries `at`, and 0 where that is -1."""
    size = len(next(iter(columns.values())))
    matrix = np.zeros((len(columns), size + 1), np.float32)
    matrix[:, :-1] = np.concatenate([*columns.values()], dtype=np.float32).reshape(
        len(columns), size
    )
    return _by_name(columns, matrix.take(at, 1, mode="wrap"))
