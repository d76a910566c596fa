"""A hash table of plain arrays, which numbers 64-bit keys in order of arrival."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from keywright.arrays.kernels import I32, U64, Array, Mask, inline, kernel, prefetch
from keywright.arrays.storage import Stored, grown

_ODD = np.uint64(0x9E3779B97F4A7C15)
_STEP = 4096
_AHEAD = 12
"""Look-ups by which the fetching of a key leads its use, and that of a slot leads the key."""


def mix(first: Array, second: Array | int) -> U64:
    """One key for each ordered pair of keys or numbers."""
    shape = np.broadcast(first, second).shape
    keys, seconds = np.empty(shape, np.uint64), np.empty(shape, np.uint64)
    keys[:], seconds[:] = first, second
    _mix(keys.ravel(), seconds.ravel())
    return keys


@inline
def mixed(first: Any, second: Any) -> Any:
    """For kernels: the key of one pair."""
    spread = (np.uint64(first) + np.uint64(1)) * _ODD
    return (spread ^ (spread >> np.uint64(29))) * _ODD + np.uint64(second)


@kernel
def _mix(keys: U64, seconds: U64) -> None:
    for at in range(len(keys)):
        keys[at] = mixed(keys[at], seconds[at])


@inline
def home(key: int, size: int) -> int:
    """Where the search for a key starts, among a power of two of slots."""
    return int(np.int64((np.uint64(key) * _ODD) >> np.uint64(33))) & (size - 1)


@inline
def _slot(slots: I32, keys: U64, key: int) -> int:
    slot = home(key, len(slots))
    while slots[slot] >= 0 and keys[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@inline
def find(slots: I32, keys: U64, key: int) -> int:
    """For kernels: the key's number, or -1."""
    return int(slots[_slot(slots, keys, key)])


@kernel
def _look_up(slots: I32, keys: U64, size: int, wanted: U64, add: bool, numbers: I32) -> int:
    for i in range(-2 * _AHEAD, len(wanted)):
        if i + 2 * _AHEAD < len(wanted):
            prefetch(slots, home(wanted[i + 2 * _AHEAD], len(slots)))
        if 0 <= i + _AHEAD < len(wanted):
            prefetch(keys, slots[home(wanted[i + _AHEAD], len(slots))])
        if i < 0:
            continue
        slot = _slot(slots, keys, wanted[i])
        if add and slots[slot] < 0:
            slots[slot] = size
            keys[size] = wanted[i]
            size += 1
        numbers[i] = slots[slot]
    return size


def _free_slots(size: int) -> I32:
    return np.full(1 << max((3 * size // 2).bit_length(), 3), -1, np.int32)


@dataclass
class HashTable(Stored):
    """Open addressing: a slot holds a key's number, which is its position in `keys`, or -1."""

    slots: I32 = field(default_factory=lambda: np.full(8, -1, np.int32))
    keys: U64 = field(default_factory=lambda: np.zeros(0, np.uint64))
    size: int = 0

    @classmethod
    def of(cls, keys: U64) -> Self:
        """A table that holds these keys."""
        room = min(len(keys), _STEP)
        table = cls(_free_slots(room), np.empty(room, np.uint64))
        table.add(keys)
        return table

    def to_arrays(self, prefix: str = "") -> dict[str, Array]:
        """Only the keys, as the slots are filled again about as quickly as they would be read."""
        return {f"{prefix}keys": self.keys[: self.size]}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str = "") -> Self:
        """The table that gave these keys."""
        keys = arrays[f"{prefix}keys"]
        table = cls(np.full(1, -1, np.int32), keys, len(keys))  # too few slots, so all are filled
        table._reserve(table.size)
        return table

    def find(self, keys: U64) -> I32:
        """Each key's number, or -1."""
        numbers = np.empty(len(keys), np.int32)
        _look_up(self.slots, self.keys, self.size, keys, False, numbers)
        return numbers

    def add(self, keys: U64) -> I32:
        """Each key's number, new keys getting the next ones."""
        numbers = np.empty(len(keys), np.int32)
        done = 0
        while done < len(keys):
            # In steps, so that many repeats of a few keys do not make the table large.
            step = slice(done, done + max(self.size // 4, _STEP))
            self._reserve(self.size + len(keys[step]))
            self.size = _look_up(self.slots, self.keys, self.size, keys[step], True, numbers[step])
            done = step.stop
        return numbers

    def _reserve(self, size: int) -> None:
        self.keys = grown(self.keys, size)
        if 3 * size > 2 * len(self.slots):
            self.slots = _free_slots(size)
            kept = self.keys[: self.size]
            _look_up(self.slots, self.keys, 0, kept, True, np.empty(self.size, np.int32))


def among(rows: Array, keys: Array, other_rows: Array, other_keys: Array) -> Mask:
    """Whether each (row, key) is one of the other pairs."""
    return HashTable.of(mix(other_rows, other_keys)).find(mix(rows, keys)) >= 0
