"""The part of a model that searches its published documents, with their comments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from keywright.arrays import Sparse, Stored
from keywright.parallel import batches
from keywright.records import Concept, Document, Progress, quiet
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.tfidf import Bags, Terms, count_terms
from keywright.suggesting.indexing import main_language
from keywright.text import analyse


@dataclass
class SearchIndex(Stored):
    """TF-IDF vectors in an inverted index. Documents are numbered in order of arrival."""

    LAYOUT: ClassVar[int] = 1

    terms: Terms
    vectors: Neighbours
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
        return cls(terms, Neighbours.fit(vectors, terms.table.size), [d.id for d in public])

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """Forget documents, as they were given, and take in others."""
        removed, added = ([d for d in given if d.published] for given in (removed, added))
        for bags in _bags(removed, self.terms.language):
            self.terms.count(bags, -1)
        self.vectors.present[[self.numbers.pop(d.id) for d in removed]] = False
        for bags in _bags(added, self.terms.language):
            self.terms.count(bags, 1)
            self.vectors.add(self.terms.vectors(bags, fitted=True)[0], self.terms.table.size)
        self.numbers.update({d.id: number for number, d in enumerate(added, len(self.ids))})
        self.ids += [d.id for d in added]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The documents' numbers by id."""
        return {id: number for number, id in enumerate(self.ids)}


def _bags(documents: Sequence[Document], language: str) -> Iterator[Bags]:
    return (count_terms(analyse(b, stemming=language, comments=True)) for b in batches(documents))
