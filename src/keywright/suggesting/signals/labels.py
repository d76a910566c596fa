"""Keywords by their own words, so that a text can hold one in another order or in part."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import Array, Columns, Mask, Postings, Sparse, Stored
from keywright.retrieval.search import scores_of, search

_PROPOSED = 8


@dataclass
class Labels(Stored):
    by_term: Postings = field(default_factory=Postings.empty)
    """Keywords, each with the term's share of its weight."""

    def add(self, first: int, vectors: Sparse, terms: int) -> None:
        """Take in the keywords from `first` on, given as vectors of unit length."""
        self.by_term.append(terms, vectors.items, first + vectors.rows, vectors.weights**2)

    def propose(self, vectors: Sparse, known: Mask, asked: Sparse) -> Sparse:
        """The asked keywords and a few more, with the share of each that the document holds."""
        held = vectors.weighted(np.ones(len(vectors.items), np.float32))
        return search(held, self.by_term, known, asked=asked, limit=_PROPOSED)

    def describe(
        self, vectors: Sparse, counts: Array, in_title: Mask, keywords: Sparse, total: int
    ) -> Columns:
        """`counts` and `in_title` tell of the vectors' terms; there are `total` keywords."""
        queries = {
            "label words": vectors.weighted(np.ones(len(counts), np.float32)),
            "label words often": vectors.weighted(np.log1p(counts / 2)),
            "label words in title": vectors.weighted(in_title).where(in_title),
        }
        return {name: scores_of(q, self.by_term, total, keywords) for name, q in queries.items()}
