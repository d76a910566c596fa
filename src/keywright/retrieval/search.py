"""Products of documents' terms with lists kept by term: of documents, or of keywords."""

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    Mask,
    Postings,
    PostingsArrays,
    Sparse,
    SparseArrays,
    inline,
    kernel,
)
from keywright.arrays.heaps import entry, items_of, scores_of_positive, sink, sort_heap
from keywright.arrays.postings import FIRST, SIZE

# Indices are unsigned in the inner loops, which spares a test for negative ones.


@inline
def _gather(terms: I32, strengths: F32, lists: PostingsArrays, sums: F32, seen: I32) -> int:
    """Add up the terms' lists while `seen` has room for the items met."""
    heads, items, weights = lists
    count = 0
    for rank in range(len(terms)):
        term, strength = terms[rank], strengths[rank]
        if term >= len(heads) or heads[term, SIZE] > len(seen) - count:
            continue
        first, size = np.uint64(heads[term, FIRST]), np.uint64(heads[term, SIZE])
        for at in range(size):
            item = np.uint32(items[first + at])
            sums[item] += strength * weights[first + at]
            seen[np.uint64(count) + at] = item
        count += int(np.int64(size))
    return count


@inline
def _harvest(sums: I32, seen: I32, allowed: Mask, heap: I64) -> None:
    """Keep the best of the sums, given as their bits, and clear them all."""
    least = 0 if len(heap) else 1 << 32
    sweep = len(seen) > len(sums)
    for at in range(len(sums) if sweep else len(seen)):
        item = np.uint32(at) if sweep else np.uint32(seen[at])
        bits, sums[item] = sums[item], 0
        if bits > least and allowed[item]:
            sink(heap, len(heap), entry(bits, item))
            least = heap[0] >> 32
    sort_heap(heap)


@kernel
def _search(
    queries: SparseArrays,
    lists: PostingsArrays,
    allowed: Mask,
    asked: SparseArrays,
    heaps: I64,
    scratch: tuple[F32, I32, I32],
) -> None:
    """Fill in the weights of `asked`, and a heap of the best other items for each query."""
    offsets, terms, strengths = queries
    asked_offsets, wanted, answers = asked
    sums, bits, seen = scratch
    for row in range(len(offsets) - 1):
        own = slice(offsets[row], offsets[row + 1])
        count = _gather(terms[own], strengths[own], lists, sums, seen)
        for at in range(asked_offsets[row], asked_offsets[row + 1]):
            answers[at], sums[wanted[at]] = sums[wanted[at]], 0
        _harvest(bits, seen[:count], allowed, heaps[row])


def search(
    queries: Sparse,
    lists: Postings,
    allowed: Mask,
    *,
    asked: Sparse | None = None,
    limit: int = 0,
    budget: int | None = None,
) -> Sparse:
    """For each query, the items `asked` of it and then the `limit` best others, with their scores.

    The others are `allowed` ones that score above 0, best first. A query reads at most `budget`
    list entries, so it should have its heaviest terms first.
    """
    asked = Sparse.empty(len(queries)) if asked is None else asked
    asked = asked.weighted(np.empty(len(asked.items), np.float32))
    heaps = np.zeros((len(queries), limit), np.int64)
    sums = np.zeros(len(allowed), np.float32)
    seen = np.empty(lists.used if budget is None else budget, np.int32)
    scratch = sums, sums.view(np.int32), seen
    _search(queries.arrays, lists.arrays, allowed, asked.arrays, heaps, scratch)
    if not limit:
        return asked
    best = heaps.ravel()
    others = Sparse(np.arange(len(queries) + 1) * limit, items_of(best), scores_of_positive(best))
    return asked.joined(others.where(others.weights > 0))


def scores_of(queries: Sparse, lists: Postings, count: int, asked: Sparse) -> F32:
    """Each query's scores for the items asked of it, out of `count` items."""
    return search(queries, lists, np.empty(count, np.bool_), asked=asked).weights
