"""The part of a model that searches its published documents, with their comments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from keywright.arrays import Mask, Sparse, Stored, owners
from keywright.caching import cached_property
from keywright.parallel import batches
from keywright.ranking.familiarity import WITNESSES, Familiarity
from keywright.records import Concept, Document, Progress, quiet
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.search import scores_of
from keywright.retrieval.tfidf import WORD, Bags, Terms, count_terms
from keywright.text import analyse, main_language

_BUDGET = 100_000
"""Postings read for one query."""
_CHANCE, _FEWEST, _CHANCE_GROWTH = 0.052, 20, 0.075
"""By accident a text of another field reaches a cosine of 0.052 · (documents + 20) ^ 0.075."""
_SURE = 2.25
"""One document at so many times chance is related, whatever the others are."""
_STRANGERS_BAR, _FAMILIAR_BAR = 1.6, 0.7
"""Times chance, what the nearest documents must reach on average."""
_MOST_WEIGHT = 0.2
"""One shared word does not make two texts alike, however much of a short one it is."""
_DRAW, _IDF_KNOWN = 20, 500
"""Each 20 distinct words of a text are one more chance to hold a common word by accident. From
about 500 documents on, an archive's own IDF discounts such words."""


@dataclass
class SearchIndex(Stored):
    """TF-IDF vectors in an inverted index. Documents are numbered in order of arrival."""

    LAYOUT: ClassVar[int] = 2

    terms: Terms
    vectors: Neighbours
    familiarity: Familiarity
    ids: list[str]

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        concepts: Sequence[Concept] = (),
        progress: Progress = quiet,
    ) -> Self:
        """The index of those of an archive's documents that are published."""
        progress("Indexing for further reading", 0.0)
        language, public = main_language(documents), [d for d in documents if d.published]
        bags = list(_bags(public, language))
        terms = Terms.fit(bags, language)
        vectors = Sparse.stack([terms.vectors(each)[0] for each in bags])
        postings = Neighbours.fit(vectors, terms.table.size)
        return cls(terms, postings, Familiarity.fit(postings, vectors), [d.id for d in public])

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """Forget documents, as they were given, and take in others."""
        old, new = ({_indexed(d): d for d in given if d.published} for given in (removed, added))
        # Most decisions change only keywords, which are not searched.
        removed = [document for key, document in old.items() if key not in new]
        added = [document for key, document in new.items() if key not in old]
        for bags in _bags(removed, self.terms.language):
            self.terms.count(bags, -1)
        self.vectors.present[[self.numbers.pop(d.id) for d in removed]] = False
        for bags in _bags(added, self.terms.language):
            self.terms.count(bags, 1)
            self.vectors.add(self.terms.vectors(bags, fitted=True)[0], self.terms.table.size)
        for document in added:
            self.numbers[document.id] = len(self.ids)
            self.ids.append(document.id)

    @property
    def chance(self) -> float:
        """The cosine that texts reach by accident, which grows with the words an archive offers."""
        return float(_CHANCE * (self.terms.documents + _FEWEST) ** _CHANCE_GROWTH)

    def nearest(self, bags: Bags, limit: int) -> Sparse:
        """For each text, up to `limit` documents' numbers with their cosines, the nearest first."""
        return self.vectors.nearest(self.terms.vectors(bags)[0], min(limit, len(self.ids)), _BUDGET)

    def is_alike(self, bags: Bags, near: Sparse, outside: bool = False) -> Mask:
        """Which texts are like anything in the archive, given five or more of their `nearest`.

        For an `outside` collection, being of the same kind does not make up for another subject.
        """
        size, chance, top = self.terms.documents, self.chance, near.best(WITNESSES)
        shared = scores_of(self._telling(bags), self.vectors.postings, self.vectors.size, top)
        familiar = self.familiarity.of(self.terms, bags, top)
        bar = np.maximum(np.interp(familiar, (0, 1), (_STRANGERS_BAR, _FAMILIAR_BAR)), outside)
        alike: Mask = top.sums(shared) >= bar * chance * min(WITNESSES, size)
        return alike | (top.sums(shared >= _SURE * chance) > 0)

    def _telling(self, bags: Bags) -> Sparse:
        """The texts' vectors, each term weighing as little as sharing it would prove."""
        vectors, at = self.terms.vectors(bags)
        words = np.bincount(owners(bags.offsets), bags.kind == WORD, len(bags))
        draws = words / _DRAW / (1 + self.terms.documents / _IDF_KNOWN)
        unexpected = (1 - bags.usual[at]) ** draws[vectors.rows]
        return vectors.weighted(np.minimum(vectors.weights, _MOST_WEIGHT) * unexpected)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The documents' numbers by id."""
        return {id: number for number, id in enumerate(self.ids)}


def _indexed(document: Document) -> tuple[str, ...]:
    return document.id, document.title, document.text, *document.comments


def _bags(documents: Sequence[Document], language: str) -> Iterator[Bags]:
    return (count_terms(analyse(b, stemming=language, comments=True)) for b in batches(documents))
