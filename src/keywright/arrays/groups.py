"""Ragged data as flat arrays: the items of part `i` lie at `offsets[i]:offsets[i + 1]`."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays.hash_table import home
from keywright.arrays.kernels import F32, I64, U64, Array, kernel


def starts(sizes: Array) -> I64:
    """Offsets from the parts' sizes."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, 0, np.int64, offsets[1:])
    return offsets


@kernel
def _number(offsets: I64, by_place: bool, items: I64) -> None:
    """Number the items by their part, or by their place in it."""
    for part in range(len(offsets) - 1):
        first = offsets[part] - offsets[0]
        for place in range(offsets[part + 1] - offsets[part]):
            items[first + place] = place if by_place else part


def owners(offsets: I64) -> I64:
    """The part that each item belongs to."""
    owner = np.empty(offsets.item(-1) - offsets.item(0), np.int64)
    _number(offsets, False, owner)
    return owner


def places(offsets: I64) -> I64:
    """Each item's place in its part, from 0."""
    place = np.empty(offsets.item(-1) - offsets.item(0), np.int64)
    _number(offsets, True, place)
    return place


def offsets_of(owner: Array, parts: int) -> I64:
    """Offsets from each item's part, given in order."""
    return owner.searchsorted(np.arange(parts + 1, dtype=owner.dtype))


def greatest(values: Array, owner: Array, parts: int, floor: float = 0) -> F32:
    """Each part's greatest value, and no less than `floor`."""
    best = np.empty(parts, np.float32)
    best.fill(floor)
    np.maximum.at(best, owner, values.astype(np.float32, copy=False))
    return best


def ranges(firsts: Array, sizes: Array) -> I64:
    """All the ranges `first, first + 1, ...`, end to end."""
    offsets = starts(sizes)
    items: I64 = np.arange(offsets.item(-1)) + (firsts - offsets[:-1]).repeat(sizes)
    return items


@dataclass(slots=True)
class Groups:
    """The distinct keys within each part, in order of first appearance."""

    offsets: I64  # (parts + 1) the groups of each part
    first: I64  # (groups) the first item with the key
    of: I64  # (items) each item's group

    def sum(self, values: Array | None = None) -> F32:
        """Each group's total of its items' values, or its number of items."""
        return np.bincount(self.of, values, len(self.first)).astype(np.float32)


@kernel
def _group(keys: U64, offsets: I64, slots: I64, parts: I64, first: I64, of: I64) -> None:
    count = cleared = parts[0] = 0
    for part in range(len(offsets) - 1):
        size = 8
        while size < 2 * (offsets[part + 1] - offsets[part]):
            size *= 2
        # Groups of earlier parts count as free slots, so each slot is cleared only once.
        for slot in range(cleared, size):
            slots[slot] = -1
        cleared = max(cleared, size)
        oldest = count
        for item in range(offsets[part], offsets[part + 1]):
            slot = home(keys[item], size)
            while slots[slot] >= oldest and keys[first[slots[slot]]] != keys[item]:
                slot = (slot + 1) & (size - 1)
            if slots[slot] < oldest:
                slots[slot] = count
                first[count] = item
                count += 1
            of[item] = slots[slot]
        parts[part + 1] = count


def group(keys: U64, offsets: I64 | None = None) -> Groups:
    """Group equal keys within each part; with no offsets, all keys are one part."""
    if offsets is None:
        offsets = np.array([0, len(keys)])
    slots, parts = np.empty(4 * len(keys) + 8, np.int64), np.empty(len(offsets), np.int64)
    first, of = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    _group(keys, offsets, slots, parts, first, of)
    return Groups(parts, first[: parts[-1]], of)
