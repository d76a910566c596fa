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
from keywright.arrays.heaps import items_of, keep_best, scores_of_positive
from keywright.arrays.postings import FIRST, SIZE, fetch

# Indices are unsigned in the inner loops, which spares a test for negative ones.


@inline
def _gather(terms: I32, strengths: F32, lists: PostingsArrays, sums: F32, seen: I32) -> int:
    """Add up the terms' lists while `seen` has room for the items met."""
    heads, items, weights = lists
    fetch(lists, terms, len(seen))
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


@kernel
def _search(
    queries: SparseArrays,
    lists: PostingsArrays,
    allowed: Mask,
    asked: SparseArrays,
    limit: int,
    found: tuple[I64, I64],
    scratch: tuple[F32, I32, I32, I64],
) -> None:
    """Fill in the weights of `asked`, and the entries of the best other items for each query."""
    (offsets, terms, strengths), (asked_offsets, wanted, answers) = queries, asked
    (ends, best), (sums, bits, work, entries) = found, scratch
    seen, met, lanes = work[0], work[1], work[2]
    for row in range(len(offsets) - 1):
        own = slice(offsets[row], offsets[row + 1])
        count = _gather(terms[own], strengths[own], lists, sums, seen)
        for at in range(asked_offsets[row], asked_offsets[row + 1]):
            answers[at], sums[wanted[at]] = sums[wanted[at]], 0
        for at in range(count):  # an item that is met again has been cleared by then
            item = np.uint32(seen[at])
            met[at], bits[item] = bits[item] * allowed[item], 0
        room = best[ends[row] : ends[row] + limit]
        ends[row + 1] = ends[row] + keep_best(met[:count], seen, np.int64(0), entries, lanes, room)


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
    ends, best = np.zeros(len(queries) + 1, np.int64), np.empty(len(queries) * limit, np.int64)
    sums, room = np.zeros(len(allowed), np.float32), lists.used if budget is None else budget
    scratch = sums, sums.view(np.int32), np.empty((3, room), np.int32), np.empty(room, np.int64)
    _search(queries.arrays, lists.arrays, allowed, asked.arrays, limit, (ends, best), scratch)
    if not limit:
        return asked
    best = best[: ends[-1]]
    return asked.joined(Sparse(ends, items_of(best), scores_of_positive(best)))


def scores_of(queries: Sparse, lists: Postings, count: int, asked: Sparse) -> F32:
    """Each query's scores for the items asked of it, out of `count` items."""
    return search(queries, lists, np.zeros(count, np.bool_), asked=asked).weights
