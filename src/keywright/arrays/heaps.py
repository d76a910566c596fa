"""Keeping the best few of many scores.

An entry is one integer: its score's bits, ordered as the scores are, above the complement of its
item. One comparison then ranks by score and breaks ties by item.
"""

from typing import Any

import numpy as np

from keywright.arrays.kernels import F32, I32, I64, inline, kernel

_LOW = 0xFFFFFFFF
_LEAST = -(2**31)
_FEW = 160
"""So many entries are ordered sooner by counting, which never branches, than by a heap."""


@inline
def item_of(entry: Any) -> int:
    """For kernels: an entry's item."""
    return int(_LOW - (entry & _LOW))


def items_of(entries: I64) -> I32:
    """The entries' items."""
    return (~entries).astype(np.int32)


def scores_of_positive(entries: I64) -> F32:
    """The entries' scores, which must not be negative."""
    return (entries >> 32).astype(np.int32).view(np.float32)


@inline
def _sink(heap: I64, size: int, new: int) -> None:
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
def _order(entries: I64, best: I64) -> None:
    """Fill `best` with the highest of distinct entries, highest first."""
    if len(entries) <= _FEW:
        for entry in entries:
            above = 0
            for other in range(len(entries)):
                above += entries[other] > entry
            if above < len(best):
                best[above] = entry
        return
    for at in range(len(best)):
        best[at] = _LEAST << 32
    for entry in entries:
        if entry > best[0]:
            _sink(best, len(best), entry)
    for last in range(len(best) - 1, 0, -1):
        displaced, best[last] = best[last], best[0]
        _sink(best, last, displaced)


@inline
def _floor(bits: I32, count: int, least: int, lanes: I32) -> int:
    """A bound that `count` scores exceed, else `least`: bisection on the maxima of the lanes."""
    for lane in range(len(lanes)):
        lanes[lane] = bits[lane]
    for first in range(len(lanes), len(bits) - len(lanes) + 1, len(lanes)):
        block = bits[first:]
        for lane in range(len(lanes)):
            lanes[lane] = max(lanes[lane], block[lane])
    high = 2**31 - 1
    while high - least > 1 << 15:
        middle, above = np.int32((least + high) >> 1), 0
        for lane in range(len(lanes)):
            above += lanes[lane] > middle
        least, high = (int(middle), high) if above >= count else (least, int(middle))
    return least


@inline
def keep_best(bits: I32, items: I32, least: Any, scratch: I64, lanes: I32, best: I64) -> int:
    """For kernels: fill `best` with entries for the highest `bits` over `least`, and count them.

    `scratch` and `lanes` are as long as `bits`.
    """
    width = 32 * (len(best) // 16 + 1)
    if len(bits) >= 2 * width:
        least = _floor(bits, len(best), least, lanes[:width])
    count = 0
    for at in range(len(bits) if len(best) else 0):
        if bits[at] > least:
            scratch[count] = np.int64(bits[at]) << 32 | (_LOW - np.int64(items[at]))
            count += 1
    kept = min(count, len(best))
    _order(scratch[:count], best[:kept])
    return kept


@kernel
def _best_of_each(scores: I32, offsets: I64, work: I32, entries: I64, kept: I64, best: I32) -> None:
    bits, items, lanes, limit = work[0], work[1], work[2], len(entries) - len(scores)
    for item in range(len(scores)):
        # The bits of negative scores run backwards.
        bits[item], items[item] = scores[item] ^ ((scores[item] >> 31) & 0x7FFFFFFF), item
    kept[0] = 0
    for part in range(len(offsets) - 1):
        own = slice(offsets[part], offsets[part + 1])
        count = keep_best(
            bits[own], items[own], _LEAST - 1, entries[limit:], lanes, entries[:limit]
        )
        for rank in range(count):
            best[kept[part] + rank] = item_of(entries[rank])
        kept[part + 1] = kept[part] + count


def best_of_each(scores: F32, offsets: I64, limit: int) -> tuple[I64, I32]:
    """The `limit` best items of each part, best first, ties in order: (offsets, items)."""
    size, kept = len(scores), np.empty(len(offsets), np.int64)
    work, entries = np.empty((3, size), np.int32), np.empty(size + min(limit, size), np.int64)
    best = np.empty(size, np.int32)
    bits = np.ascontiguousarray(scores, np.float32).view(np.int32)
    _best_of_each(bits, offsets, work, entries, kept, best)
    return kept, best[: kept[-1]]
