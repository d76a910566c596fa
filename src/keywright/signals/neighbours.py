"""The archive's documents most like a new one, and the keywords that they vote for."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I64,
    Array,
    Lists,
    Mask,
    Sparse,
    Stored,
    group,
    grown,
    offsets_of,
)
from keywright.signals.search import best_matches

NEIGHBOURS = 60
QUERY_TERMS = 200
BUDGET = 12_000
"""Postings read for one query. A small archive is searched in full, a large one in fixed time."""


@dataclass
class Neighbours(Stored):
    """Documents by term, numbered in order of arrival."""

    postings: Lists
    present: Mask
    size: int

    @classmethod
    def fit(cls, vectors: Sparse, terms: int) -> Self:
        postings = Lists.of(terms, vectors.items, vectors.rows, vectors.weights)
        return cls(postings, np.ones(len(vectors), np.bool_), len(vectors))

    def add(self, vectors: Sparse, terms: int) -> None:
        self.postings.append(terms, vectors.items, self.size + vectors.rows, vectors.weights)
        self.present = grown(self.present, self.size + len(vectors))
        self.present[self.size : self.size + len(vectors)] = True
        self.size += len(vectors)

    def nearest(
        self, vectors: Sparse, limit: int | None = None, budget: int | None = None
    ) -> Sparse:
        """Each document's neighbours with their cosines, nearest first."""
        queries = vectors.best(QUERY_TERMS)
        return best_matches(
            queries, self.postings, self.present[: self.size], limit or NEIGHBOURS, budget or BUDGET
        )


@dataclass(frozen=True)
class Votes:
    """For each document, the labels that its neighbours carry."""

    share: Sparse  # of the neighbours' weight, which is their cosine cubed
    plain: F32  # the same by plain cosine
    sharp: F32  # the same by cosine to the ninth power
    nearest: F32  # the cosine of the nearest that carries it
    rank: I64  # that neighbour's rank


def vote(near: Sparse, labels: Lists) -> Votes:
    """`labels` lists each archive document's keywords, or its category."""
    voter, label, _ = labels.entries(near.items)
    offsets = offsets_of(voter, len(near.items))[near.offsets]
    votes = group(label.astype(np.uint64), offsets)
    labelled = labels.sizes(near.items) > 0
    closeness = near.weights / near.weights[near.offsets[near.rows]]

    def share(weight: Array) -> F32:
        total = np.maximum(near.sums(weight * labelled), 1e-30)
        return votes.sum((weight / total[near.rows])[voter])

    cubed = closeness * closeness * closeness
    first = voter[votes.first]
    return Votes(
        Sparse(votes.offsets, label[votes.first], share(cubed)),
        share(closeness),
        share(cubed * cubed * cubed),
        near.weights[first],
        first - near.offsets[near.rows[first]],
    )
