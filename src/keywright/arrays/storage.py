"""Learned state as named plain arrays, which is how it is stored and read back."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import orjson

from keywright.arrays.kernels import F32, Array

_BITS = 5  # of a weight's 23 after the binary point


@dataclass
class Stored:
    """A dataclass whose fields are arrays, other `Stored` records or JSON values."""

    def to_arrays(self, prefix: str = "") -> dict[str, Array]:
        """Every field by its dotted name."""
        arrays: dict[str, Array] = {}
        for field in fields(self):
            name, value = prefix + field.name, getattr(self, field.name)
            if isinstance(value, Stored):
                arrays |= value.to_arrays(f"{name}.")
            elif isinstance(value, np.ndarray):
                arrays[name] = value
            else:
                arrays[f"{name}.json"] = np.frombuffer(orjson.dumps(value), np.uint8)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str = "") -> Self:
        """The record that gave these arrays, which it shares and does not copy."""
        values: dict[str, Any] = {}
        for field in fields(cls):
            name = prefix + field.name
            if isinstance(field.type, type) and issubclass(field.type, Stored):
                values[field.name] = field.type.from_arrays(arrays, f"{name}.")
            elif name in arrays:
                values[field.name] = arrays[name]
            else:
                values[field.name] = orjson.loads(arrays[f"{name}.json"].tobytes())
        return cls(**values)


def rounded(weights: F32) -> F32:
    """Fitted weights to within 2%. They rank as well as before, and are stored in a byte or so."""
    dropped = np.uint32(23 - _BITS)
    bits = np.ascontiguousarray(weights, np.float32).view(np.uint32)
    kept: F32 = ((bits + np.uint32(1 << 22 - _BITS)) >> dropped << dropped).view(np.float32)
    return kept


def padded(array: Array, last: float) -> Array:
    """The array with one more entry, which answers for the position -1."""
    longer = np.empty(len(array) + 1, array.dtype)
    longer[:-1], longer[-1] = array, last
    return longer


def grown(array: Array, size: int, fill: float = 0) -> Array:
    """The array with at least `size` rows; growing by half keeps appending linear."""
    if size <= len(array):
        return array
    larger = np.full((max(size, len(array) * 3 // 2), *array.shape[1:]), fill, array.dtype)
    larger[: len(array)] = array
    return larger
