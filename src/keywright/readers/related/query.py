"""A batch of articles held against one collection: the archive, or an outside one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from keywright.arrays import I64, Sparse
from keywright.caching import cached_property
from keywright.ranking.familiarity import WITNESSES
from keywright.readers.comments.threads import Threads, excerpts
from keywright.readers.related.search_index import SearchIndex
from keywright.readers.results import Interest
from keywright.readers.selection import Selection
from keywright.records import FILE_ID, Archive, Document
from keywright.retrieval.tfidf import Bags, count_terms
from keywright.text import Tokens

_SPARE = 4
"""More documents are sought than wanted, as the article itself and copies may be among them."""
_MOST_PASSED = 50
"""And up to so many more, in place of those that the caller rules out."""
_NEAR_ENOUGH = 0.9
"""Times chance, what the nearest document of an outside collection must reach."""
_SAMPLES, _SAMPLE_LENGTH = 8, 60
"""A text is a copy of another that holds three in four of so many samples of its characters."""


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
    without: Collection[str] = ()  # the ids of documents that are not to be found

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

        They are as they stand now, and never the article itself, a copy of a nearer one, one that
        is unpublished, or one under `floor` times chance. An article that is unlike them all has
        none. With `asked`, those terms are sought in place of its own.
        """
        index, ids = self.index, self.index.ids
        sought = limit + _SPARE + min(len(self.without), _MOST_PASSED)
        near = index.nearest(self.bags, max(sought, WITNESSES))
        alike = index.is_alike(self.bags, near, self.outside)
        if self.outside:
            alike &= near.sums(near.weights >= _NEAR_ENOUGH * index.chance) > 0
        near = near if asked is None else index.nearest(asked, sought)
        near = near.where(alike[near.rows] & (near.weights >= floor * index.chance))
        numbers = {
            ids[number]: number for number in near.items.tolist() if ids[number] not in self.without
        }
        documents = {numbers[d.id]: d for d in self.model.documents(numbers) if d.published}
        kept = np.zeros(len(near.items), np.bool_)
        items, cosines = near.items.tolist(), near.weights.tolist()
        bounds = pairwise(near.offsets.tolist())
        for article, (first, end) in zip(self.threads.documents, bounds, strict=True):
            nearer: list[tuple[float, str]] = []
            for at in range(first, end):
                found = documents.get(items[at])
                if found is None or len(nearer) == limit or _same(article, found):
                    continue
                # Copies lie about equally near, which spares most of the comparisons.
                rivals = (text for cosine, text in nearer if 0.9 * cosine < cosines[at])
                if not any(_is_copy(found.text, rival) for rival in rivals):
                    nearer.append((cosines[at], found.text))
                    kept[at] = True
        return near.where(kept), documents


def _is_copy(text: str, other: str) -> bool:
    """Whether the other holds most of a text, as in a reprint or in pages that are mostly frame."""
    step = len(text) // _SAMPLES
    if step < _SAMPLE_LENGTH:
        return bool(text) and text == other
    places = range(0, _SAMPLES * step, step)
    lacking = (at for at in places if text[at : at + _SAMPLE_LENGTH] not in other)
    return next(islice(lacking, _SAMPLES // 4, None), None) is None


def _place(document: Document) -> tuple[str, ...]:
    """What a file keeps when it is edited in a copy of its folder."""
    named = FILE_ID.fullmatch(document.id) if document.title else None
    return (named["file"].rpartition("/")[2], named["section"], document.title) if named else ()


def _same(article: Document, other: Document) -> bool:
    """Of documents that are alike already, so that a shared id is no accident."""
    marks = ((d.id, d.url, d.text.strip() or d.title, _place(d)) for d in (article, other))
    if any(own and own == theirs for own, theirs in zip(*marks, strict=True)):
        return True
    return not article.text and article.title == other.title
