"""A batch of articles held against one collection: the archive, or an outside one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywright.arrays import I64, Sparse
from keywright.ranking.familiarity import WITNESSES
from keywright.readers.comments.threads import Threads, excerpts
from keywright.readers.related.search_index import SearchIndex
from keywright.readers.results import Interest
from keywright.readers.selection import Selection
from keywright.records import Archive, Document
from keywright.retrieval.tfidf import Bags, count_terms
from keywright.text import Tokens

_SPARE = 2
"""More documents are sought than wanted, as the article itself may be among them."""


@dataclass(frozen=True)
class Leads:
    """Interests that may lead to further reading, each with its article and its vector."""

    interests: list[Interest]
    article: I64
    vectors: Sparse


@dataclass(frozen=True)
class Query:
    """Articles, and the model whose documents are searched for them."""

    threads: Threads  # stemmed by the index's rules
    model: Archive
    index: SearchIndex
    outside: bool = False  # it is not the articles' own site

    def vectors_of(self, tokens: Tokens) -> Sparse:
        """A TF-IDF vector of unit length for each document of `tokens`."""
        return self.index.terms.vectors(count_terms(tokens))[0]

    @cached_property
    def bags(self) -> Bags:
        """The articles' own terms."""
        return count_terms(self.threads.tokens)

    def read(self, posts: Sequence[Document]) -> Threads:
        """Documents of the collection, analysed as the articles were."""
        own = self.threads
        return Threads.read(posts, None, self.index.terms.language, own.blocked, own.lists)

    def leads(self, rows: Selection, interests: list[Interest]) -> Leads:
        """The `interests` that were made of these rows of the articles' phrases."""
        vectors = self.vectors_of(excerpts(self.threads.tokens, rows.start, rows.size))
        return Leads(interests, rows.document, vectors)

    def nearest(
        self, limit: int, floor: float = 0.7, asked: Bags | None = None
    ) -> tuple[Sparse, dict[int, Document]]:
        """For each article, documents' numbers with their cosines; and those documents.

        They are as they stand now, and never the article itself, one that is unpublished, or one
        under `floor` times chance. An article that is unlike them all has none. With `asked`,
        those terms are sought in place of its own.
        """
        index, ids = self.index, self.index.ids
        near = index.nearest(self.bags, max(limit + _SPARE, WITNESSES))
        alike = index.is_alike(self.bags, near, self.outside)
        near = near if asked is None else index.nearest(asked, limit + _SPARE)
        near = near.where(alike[near.rows] & (near.weights >= floor * index.chance))
        numbers = {ids[number]: number for number in near.items.tolist()}
        documents = {numbers[d.id]: d for d in self.model.documents(numbers) if d.published}
        kept = [
            number in documents and not _same(self.threads.documents[row], documents[number])
            for row, number in zip(near.rows.tolist(), near.items.tolist(), strict=True)
        ]
        return near.where(np.array(kept, np.bool_)).best(limit), documents


def _same(article: Document, other: Document) -> bool:
    """Of documents that are alike already, so that a shared id is no accident."""
    marks = ((d.id, d.url, d.text.strip() or d.title) for d in (article, other))
    if any(own and own == theirs for own, theirs in zip(*marks, strict=True)):
        return True
    return not article.text and article.title == other.title
