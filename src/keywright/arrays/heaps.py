"""Keeping the best few of many scores.

An entry of a heap is one integer: its score's bits, ordered as the scores are, above the complement
of its item. One comparison then ranks by score and breaks ties by position.
"""

from typing import Any

import numpy as np

from keywright.arrays.groups import starts
from keywright.arrays.kernels import F32, I32, I64, inline, kernel

_LOW = 0xFFFFFFFF


@inline
def entry(bits: Any, item: Any) -> int:
    """The heap entry for an item, given its score's bits."""
    return int(np.int64(bits) << 32 | (_LOW - np.int64(item)))


def items_of(entries: I64) -> I32:
    """The entries' items."""
    return (~entries).astype(np.int32)


def scores_of_positive(entries: I64) -> F32:
    """The entries' scores, which must not be negative."""
    return (entries >> 32).astype(np.int32).view(np.float32)


@inline
def sink(heap: I64, size: int, new: int) -> None:
    """Put an entry in place of the root of a heap whose root is its worst."""
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += heap[np.uint64(min(child + 1, size - 1))] < heap[np.uint64(child)]
        if heap[np.uint64(child)] > new:
            break
        heap[np.uint64(at)] = heap[np.uint64(child)]
        at = child
    heap[np.uint64(at)] = new


@inline
def sort_heap(heap: I64) -> None:
    """Order a heap from best to worst."""
    for last in range(len(heap) - 1, 0, -1):
        displaced, heap[last] = heap[last], heap[0]
        sink(heap, last, displaced)


@kernel
def _best_of_each(bits: I32, offsets: I64, kept: I64, heaps: I64) -> None:
    for part in range(len(offsets) - 1):
        heap = heaps[kept[part] : kept[part + 1]]
        for item in range(offsets[part], offsets[part + 1] if len(heap) else 0):
            # The bits of negative scores run backwards.
            new = entry(bits[item] ^ ((bits[item] >> 31) & 0x7FFFFFFF), item)
            if new > heap[0]:
                sink(heap, len(heap), new)
        sort_heap(heap)


def best_of_each(scores: F32, offsets: I64, limit: int) -> tuple[I64, I32]:
    """The `limit` best items of each part, best first, ties in order: (offsets, items)."""
    kept = starts(np.minimum(offsets[1:] - offsets[:-1], min(limit, len(scores))))
    heaps = np.full(kept[-1], np.iinfo(np.int64).min)
    _best_of_each(np.ascontiguousarray(scores, np.float32).view(np.int32), offsets, kept, heaps)
    return kept, items_of(heaps)
