"""Each keyword's typical document: the direction of the sum of those that carry it."""

import numpy as np

from keywright.arrays import F32, I32, I64, Lists, Sparse, kernel, starts

TERMS = 100


@kernel
def _sum_rows(
    offsets: I64, terms: I32, values: F32, bounds: I64, documents: I32,
    sums: F32, ends: I64, kept: I32, weights: F32,
) -> None:  # fmt: skip
    count = 0
    for label in range(len(bounds) - 1):
        before = count
        for document in documents[bounds[label] : bounds[label + 1]]:
            for at in range(offsets[document], offsets[document + 1]):
                term = np.uint32(terms[at])
                kept[count] = term
                count += sums[term] == 0
                sums[term] += values[at]
        length = 1e-12
        for at in range(before, count):
            weights[at], sums[kept[at]] = sums[kept[at]], 0
            length += weights[at] ** 2
        for at in range(before, count):
            weights[at] /= np.sqrt(length)
        ends[label + 1] = count


def fit_centroids(vectors: Sparse, terms: int, carriers: Sparse) -> Lists:
    """By term: keywords and their weights. `carriers` has each keyword's documents."""
    room = int(vectors.sizes[carriers.items].sum()) + 1
    ends = starts(np.zeros(len(carriers), np.int64))
    kept, weights = np.empty(room, np.int32), np.empty(room, np.float32)
    _sum_rows(
        *(vectors.offsets, vectors.items, vectors.weights, carriers.offsets, carriers.items),
        *(np.zeros(terms, np.float32), ends, kept, weights),
    )
    heaviest = Sparse(ends, kept, weights).best(TERMS)
    return Lists.of(terms, heaviest.items, heaviest.rows, heaviest.weights)
