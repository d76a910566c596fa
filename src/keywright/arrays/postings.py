"""Numbered lists of weighted items: a sparse matrix that can be appended to."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays.groups import group, owners, ranges, starts
from keywright.arrays.kernels import F32, I32, I64, Array, inline, kernel, prefetch
from keywright.arrays.storage import Stored, grown

FIRST, SIZE, ROOM = range(3)
PostingsArrays = tuple[I32, I32, F32]


@inline
def fetch(lists: PostingsArrays, rows: I32, budget: int) -> None:
    """For kernels: start fetching those of the given lists that fit, in order, into `budget`."""
    heads, items, weights = lists
    for row in rows:
        prefetch(heads, 3 * row)
    for row in rows:
        if row < len(heads) and 0 < heads[row, SIZE] <= budget:
            budget -= heads[row, SIZE]
            for at in range(heads[row, FIRST], heads[row, FIRST] + min(heads[row, SIZE], 48), 16):
                prefetch(items, at)
                prefetch(weights, at)


@kernel
def _append(heads: I32, items: I32, weights: F32, rows: I32, new: I32, new_weights: F32) -> None:
    for i in range(len(rows)):
        at = heads[rows[i], FIRST] + heads[rows[i], SIZE]
        items[at], weights[at] = new[i], new_weights[i]
        heads[rows[i], SIZE] += 1


@dataclass
class Postings(Stored):
    """All lists share one arena. One that outgrows its room moves to the end with twice as much."""

    heads: I32  # (lists, 3) FIRST, SIZE and ROOM
    items: I32  # (arena)
    weights: F32  # (arena)
    used: int

    @classmethod
    def of(cls, count: int, rows: Array, items: Array, weights: Array) -> Self:
        """`count` lists from (row, item, weight) entries, which keep their order."""
        sizes = np.bincount(rows, minlength=count)
        heads = np.stack([starts(sizes)[:-1], np.zeros_like(sizes), sizes], 1).astype(np.int32)
        lists = cls(
            heads, np.empty(len(rows), np.int32), np.empty(len(rows), np.float32), len(rows)
        )
        lists._fill(rows, items, weights)
        return lists

    @classmethod
    def empty(cls) -> Self:
        """No lists at all."""
        nothing = np.zeros(0, np.int32)
        return cls.of(0, nothing, nothing, nothing)

    @property
    def arrays(self) -> PostingsArrays:
        """As kernels take it: (heads, items, weights)."""
        return self.heads, self.items, self.weights

    def append(self, count: int, rows: Array, items: Array, weights: Array) -> None:
        """Add entries, to lists that now number `count`."""
        self.heads = grown(self.heads, count)
        by_row = group(rows.astype(np.uint64))
        touched = rows[by_row.first]
        needed = self.sizes(touched) + np.bincount(by_row.of)
        full = needed > self.heads[touched, ROOM]
        self._move(touched[full], needed[full] + self.sizes(touched[full]))
        self._fill(rows, items, weights)

    def sizes(self, rows: Array) -> I32:
        """The lengths of the given lists."""
        sizes: I32 = self.heads.take(rows, 0)[:, SIZE]
        return sizes

    def entries(self, rows: Array) -> tuple[I64, I32, F32]:
        """The given lists end to end: (position in `rows`, item, weight) for each entry."""
        sizes = self.sizes(rows)
        at = ranges(self.heads[rows, FIRST], sizes)
        return owners(starts(sizes)), self.items[at], self.weights[at]

    def _fill(self, rows: Array, items: Array, weights: Array) -> None:
        rows, items = (np.ascontiguousarray(a, np.int32) for a in (rows, items))
        weights = np.ascontiguousarray(weights, np.float32)
        _append(self.heads, self.items, self.weights, rows, items, weights)

    def _move(self, rows: Array, room: Array) -> None:
        firsts = self.used + starts(room)
        self.used = int(firsts[-1])
        self.items, self.weights = grown(self.items, self.used), grown(self.weights, self.used)
        sizes = self.sizes(rows)
        old, new = ranges(self.heads[rows, FIRST], sizes), ranges(firsts[:-1], sizes)
        self.items[new], self.weights[new] = self.items[old], self.weights[old]
        self.heads[rows, FIRST], self.heads[rows, ROOM] = firsts[:-1], room
