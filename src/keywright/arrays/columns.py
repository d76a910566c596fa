"""Named parallel arrays, which is what every signal says about candidates."""

import numpy as np

from keywright.arrays.kernels import Array

Columns = dict[str, Array]


def picked(columns: Columns, at: Array) -> Columns:
    """The columns' entries `at`, and 0 where that is -1."""
    matrix = np.empty((len(columns), len(next(iter(columns.values()))) + 1), np.float32)
    for row, column in zip(matrix, columns.values(), strict=True):
        row[:-1] = column
    matrix[:, -1] = 0
    return dict(zip(columns, matrix.take(at, 1), strict=True))
