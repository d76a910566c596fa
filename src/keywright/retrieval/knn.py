"""The archive's documents most like a new one, and the labels that they vote for."""

from dataclasses import dataclass
from typing import Self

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
    Stored,
    grown,
    kernel,
    rounded,
)
from keywright.arrays.postings import FIRST, SIZE, fetch
from keywright.retrieval.search import search

NEIGHBOURS = 60
BUDGET = 10_000
"""The most postings that one query reads, so that a large archive is searched in fixed time."""
_LEAST_BUDGET = 4000
_QUERY_TERMS = 200


@dataclass
class Neighbours(Stored):
    """Documents by term, numbered in order of arrival."""

    postings: Postings
    present: Mask
    size: int

    @classmethod
    def fit(cls, vectors: Sparse, terms: int) -> Self:
        """The index of these unit vectors, over so many `terms`."""
        postings = Postings.of(terms, vectors.items, vectors.rows, rounded(vectors.weights))
        return cls(postings, np.ones(len(vectors), np.bool_), len(vectors))

    @property
    def budget(self) -> int:
        """Postings enough for the neighbours' votes, though their cosines come out lower."""
        return min(max(1000 * (self.size // 8000), _LEAST_BUDGET), BUDGET)

    def add(self, vectors: Sparse, terms: int) -> None:
        """Append documents, whose terms now number `terms`."""
        numbers = self.size + vectors.rows
        self.postings.append(terms, vectors.items, numbers, rounded(vectors.weights))
        self.present = grown(self.present, self.size + len(vectors))
        self.present[self.size : self.size + len(vectors)] = True
        self.size += len(vectors)

    def nearest(self, vectors: Sparse, limit: int = NEIGHBOURS, budget: int = 0) -> Sparse:
        """Each document's neighbours with their cosines, nearest first."""
        queries, present = vectors.best(_QUERY_TERMS), self.present[: self.size]
        return search(queries, self.postings, present, limit=limit, budget=budget or self.budget)


@dataclass(frozen=True)
class Votes:
    """For each document, the labels that its neighbours carry."""

    share: Sparse  # of the neighbours' weight, which is their cosine cubed
    plain: F32  # the same by plain cosine
    sharp: F32  # the same by cosine to the ninth power
    nearest: F32  # the cosine of the nearest that carries it
    rank: F32  # that neighbour's rank, from 1


@kernel
def _vote(
    near: SparseArrays, lists: PostingsArrays, place: I64, ends: I64, voted: I32, sums: F32
) -> None:
    (offsets, neighbours, cosines), (heads, labels, _) = near, lists
    count = 0
    for row in range(len(offsets) - 1):
        first = count
        fetch(lists, neighbours[offsets[row] : offsets[row + 1]], 2**30)
        cubed_total = plain_total = sharp_total = np.float32(1e-30)
        for at in range(offsets[row], offsets[row + 1]):
            start, size = heads[neighbours[at], FIRST], heads[neighbours[at], SIZE]
            plain = cosines[at] / cosines[offsets[row]] * np.float32(size > 0)
            cubed = plain * plain * plain
            sharp = cubed * cubed * cubed
            cubed_total, plain_total = cubed_total + cubed, plain_total + plain
            sharp_total += sharp
            for entry in range(start, start + size):
                label = labels[entry]
                if place[label] <= first:  # places count from 1
                    place[label], voted[count] = count + 1, label
                    sums[count, 0] = sums[count, 1] = sums[count, 2] = 0
                    sums[count, 3], sums[count, 4] = cosines[at], 1 + at - offsets[row]
                    count += 1
                sums[place[label] - 1, 0] += cubed
                sums[place[label] - 1, 1] += plain
                sums[place[label] - 1, 2] += sharp
        for entry in range(first, count):
            sums[entry, 0] /= cubed_total
            sums[entry, 1] /= plain_total
            sums[entry, 2] /= sharp_total
        ends[row + 1] = count


def vote(near: Sparse, labels: Postings, count: int) -> Votes:
    """`labels` lists each archive document's keywords, or its category, out of `count`."""
    room = int(np.add.reduce(labels.sizes(near.items)))
    place, ends = np.zeros(count, np.int64), np.zeros(len(near) + 1, np.int64)
    voted, sums = np.empty(room, np.int32), np.empty((room, 5), np.float32)
    _vote(near.arrays, labels.arrays, place, ends, voted, sums)
    sums = sums[: ends[-1]].T.copy()
    share = Sparse(ends, voted[: ends[-1]], sums[0])
    return Votes(share, sums[1], sums[2], sums[3], sums[4])
