"""Search over a model's published documents, with their comments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays import F32, Sparse
from keywright.parallel import batches
from keywright.records import Document
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.search import scores_of
from keywright.retrieval.tfidf import Bags, Terms, count_terms
from keywright.text import Tokens, analyse

_BUDGET = 100_000
"""Postings read for one query."""


@dataclass
class Library:
    terms: Terms
    search: Neighbours
    ids: list[str] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)

    @classmethod
    def fit(cls, documents: Iterable[Document], language: str) -> Self:
        ids, bags = [], []
        for batch in batches(document for document in documents if document.published):
            ids += [document.id for document in batch]
            bags.append(_bags(batch, language))
        terms = Terms.fit(bags, language)
        vectors = Sparse.stack([terms.vectors(each)[0] for each in bags])
        numbers = {id: number for number, id in enumerate(ids)}
        return cls(terms, Neighbours.fit(vectors, terms.table.size), ids, numbers)

    def learn(self, documents: Iterable[Document]) -> None:
        """Take in new documents, and new versions of old ones."""
        for batch in batches(document for document in documents if document.published):
            bags = _bags(batch, self.terms.language)
            self.terms.count(bags, 1)
            self.search.add(self.terms.vectors(bags, fitted=True)[0], self.terms.table.size)
            for document in batch:
                if document.id in self.numbers:
                    self.search.present[self.numbers[document.id]] = False
                self.numbers[document.id] = len(self.ids)
                self.ids.append(document.id)

    def vectors(self, tokens: Tokens) -> Sparse:
        return self.terms.vectors(count_terms(tokens))[0]

    def vectors_of(self, texts: Sequence[str]) -> Sparse:
        return self.terms.vectors(_bags([Document(text) for text in texts], self.terms.language))[0]

    def nearest(self, vectors: Sparse, limit: int) -> Sparse:
        return self.search.nearest(vectors, limit, _BUDGET)

    def closeness(self, vectors: Sparse, asked: Sparse) -> F32:
        """Each vector's cosines with the documents asked of it."""
        return scores_of(vectors, self.search.postings, self.search.size, asked)

    def named(self, found: Sparse) -> list[str]:
        return [self.ids[number] for number in np.unique(found.items).tolist()]


def _bags(documents: Sequence[Document], language: str) -> Bags:
    return count_terms(analyse(documents, stemming=language, comments=True))
