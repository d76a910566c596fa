"""A few weighted items for each document: its terms, its neighbours, its keywords."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays.groups import offsets_of, owners, places, ranges, starts
from keywright.arrays.heaps import best_of_each
from keywright.arrays.kernels import F32, I32, I64, Array, Mask, kernel
from keywright.arrays.storage import padded

SparseArrays = tuple[I64, I32, F32]


@kernel
def _find(offsets: I64, items: I32, asked_offsets: I64, asked: I32, place: I64, found: I64) -> None:
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            place[items[at]] = at
        for at in range(asked_offsets[row], asked_offsets[row + 1]):
            there = place[asked[at]] if asked[at] < len(place) else -1
            # `place` starts with anything in it, so what it says is checked.
            true = offsets[row] <= there < offsets[row + 1] and items[there] == asked[at]
            found[at] = there if true else -1


@kernel
def _join(left: SparseArrays, right: SparseArrays, items: I32, weights: F32) -> None:
    count = 0
    for row in range(len(left[0]) - 1):
        for offsets, own, own_weights in (left, right):
            for at in range(offsets[row], offsets[row + 1]):
                items[count], weights[count] = own[at], own_weights[at]
                count += 1


@dataclass(slots=True)
class Sparse:
    """Compressed sparse rows: the entries of row `i` lie at `offsets[i]:offsets[i + 1]`."""

    offsets: I64  # (rows + 1)
    items: I32
    weights: F32
    _rows: I64 | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, count: int, rows: Array, items: Array, weights: Array | None = None) -> Self:
        """`count` rows from entries given in order of row. Weights default to 1."""
        weights = np.ones(len(items), np.float32) if weights is None else weights
        return cls(
            offsets_of(rows, count),
            np.ascontiguousarray(items, np.int32),
            np.ascontiguousarray(weights, np.float32),
        )

    @classmethod
    def empty(cls, count: int) -> Self:
        """`count` rows with no entries."""
        return cls(np.zeros(count + 1, np.int64), np.zeros(0, np.int32), np.zeros(0, np.float32))

    @classmethod
    def stack(cls, parts: Sequence["Sparse"]) -> Self:
        """The rows of all the parts, in order."""
        return cls(
            starts(np.concatenate([np.zeros(0, np.int64), *(part.sizes for part in parts)])),
            np.concatenate([np.zeros(0, np.int32), *(part.items for part in parts)]),
            np.concatenate([np.zeros(0, np.float32), *(part.weights for part in parts)]),
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def sizes(self) -> I64:
        """Each row's number of entries."""
        return self.offsets[1:] - self.offsets[:-1]

    @property
    def arrays(self) -> SparseArrays:
        """As kernels take it: (offsets, items, weights)."""
        return self.offsets, self.items, self.weights

    @property
    def rows(self) -> I64:
        """Each entry's row."""
        if self._rows is None:
            self._rows = owners(self.offsets)
        return self._rows

    @property
    def rank(self) -> I64:
        """Each entry's place in its row, from 0."""
        return places(self.offsets)

    def best(self, limit: int) -> Self:
        """Each row's heaviest entries, heaviest first."""
        offsets, at = best_of_each(self.weights, self.offsets, limit)
        return type(self)(offsets, self.items.take(at), self.weights.take(at))

    def where(self, kept: Mask) -> Self:
        """The same rows with only the `kept` entries."""
        at = kept.nonzero()[0]
        return type(self)(at.searchsorted(self.offsets), self.items[at], self.weights[at])

    def take(self, rows: Array) -> Self:
        """The given rows."""
        if len(rows) == len(self) and np.array_equal(rows, np.arange(len(rows))):
            return self
        sizes = self.offsets[rows + 1] - self.offsets[rows]
        at = ranges(self.offsets[rows], sizes)
        return type(self)(starts(sizes), self.items[at], self.weights[at])

    def joined(self, other: "Sparse") -> Self:
        """Each row's entries, followed by those of the other's row."""
        if not len(self.items):
            return type(self)(*other.arrays)
        size = len(self.items) + len(other.items)
        items, weights = np.empty(size, np.int32), np.empty(size, np.float32)
        _join(self.arrays, other.arrays, items, weights)
        return type(self)(self.offsets + other.offsets, items, weights)

    def find(self, asked: "Sparse") -> I64:
        """For each asked entry, the entry here of the same row and item, or -1."""
        place = np.empty(np.maximum.reduce(self.items, initial=0) + 1, np.int64)
        found = np.empty(len(asked.items), np.int64)
        _find(self.offsets, self.items, asked.offsets, asked.items, place, found)
        return found

    def values(self, asked: "Sparse") -> F32:
        """The weights here of the asked entries, and 0 for those that are not here."""
        return padded(self.weights, 0)[self.find(asked)]

    def weighted(self, weights: Array) -> Self:
        """The same entries with other weights."""
        return type(self)(
            self.offsets, self.items, weights.astype(np.float32, copy=False), self._rows
        )

    def sums(self, values: Array) -> F32:
        """Each row's total of its entries' values."""
        return np.bincount(self.rows, values, len(self)).astype(np.float32)
