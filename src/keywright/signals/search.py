"""Products of documents' terms with lists kept by term: of documents, or of keywords."""

import numpy as np

from keywright.arrays import F32, I32, I64, Lists, Mask, Sparse, inline, kernel, starts
from keywright.arrays.groups import sink, sort_heap
from keywright.arrays.lists import FIRST, SIZE


@inline
def _gather(
    terms: I32,
    strengths: F32,
    heads: I32,
    items: I32,
    weights: F32,
    budget: int,
    sums: F32,
    seen: I32,
) -> int:
    """Add up the terms' lists while the budget lasts, noting the items met."""
    count = 0
    for entry in range(len(terms)):
        term, strength = terms[entry], strengths[entry]
        if term >= len(heads) or heads[term, SIZE] > budget - count:
            continue
        first, size = np.uint64(heads[term, FIRST]), np.uint64(heads[term, SIZE])
        for at in range(size):
            item = np.uint32(items[first + at])
            sums[item] += strength * weights[first + at]
            seen[np.uint64(count) + at] = item
        count += np.int64(size)
    return count


@kernel
def _search(
    offsets: I64, terms: I32, strengths: F32, heads: I32, items: I32, weights: F32, allowed: Mask,
    asked_offsets: I64, asked: I32, answers: F32, limit: int, best: I32, scores: F32,
    sums: F32, seen: I32,
) -> None:  # fmt: skip
    for row in range(len(offsets) - 1):
        own = slice(offsets[row], offsets[row + 1])
        count = _gather(terms[own], strengths[own], heads, items, weights, len(seen), sums, seen)
        for at in range(asked_offsets[row], asked_offsets[row + 1]):
            answers[at] = sums[asked[at]]
        start = row * limit
        sweep = count > len(sums)
        if limit:
            least = scores[start]
            for at in range(len(sums) if sweep else count):
                item = np.uint32(at if sweep else seen[at])
                score, sums[item] = sums[item], 0
                if score > least and allowed[item]:
                    sink(scores, best, start, limit, score, np.int32(item))
                    least = scores[start]
            sort_heap(scores, best, start, limit)
        elif sweep:
            for at in range(len(sums)):
                sums[at] = 0
        else:
            for at in range(count):
                sums[np.uint32(seen[at])] = 0


def _run(
    queries: Sparse, lists: Lists, allowed: Mask, asked: Sparse, limit: int, budget: int | None
) -> tuple[F32, I32, F32]:
    answers = np.empty(len(asked.items), np.float32)
    best, scores = (np.zeros(len(queries) * limit, t) for t in (np.int32, np.float32))
    sums = np.zeros(len(allowed), np.float32)
    seen = np.empty(lists.used if budget is None else budget, np.int32)
    _search(
        *(queries.offsets, queries.items, queries.weights),
        *(lists.heads, lists.items, lists.weights, allowed),
        *(asked.offsets, asked.items, answers, limit, best, scores, sums, seen),
    )
    return answers, best, scores


def best_matches(
    queries: Sparse, lists: Lists, allowed: Mask, limit: int, budget: int | None = None
) -> Sparse:
    """Each query's `limit` best allowed items of positive score, best first.

    A query reads at most `budget` list entries, so it should have its heaviest terms first.
    """
    nothing = Sparse(np.zeros(len(queries) + 1, np.int64), queries.items[:0], queries.weights[:0])
    _, best, scores = _run(queries, lists, allowed, nothing, limit, budget)
    return Sparse(starts(np.full(len(queries), limit)), best, scores).where(scores > 0)


def scores_of(queries: Sparse, lists: Lists, count: int, asked: Sparse) -> F32:
    """Each query's scores for the items asked of it, out of `count` items."""
    return _run(queries, lists, np.empty(count, np.bool_), asked, 0, None)[0]
