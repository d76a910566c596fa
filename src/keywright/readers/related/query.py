"""A batch of articles held against one collection: the archive, or an outside one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywright.arrays import Sparse
from keywright.readers.related.search_index import Library
from keywright.readers.site import Archive
from keywright.records import Document
from keywright.text import Tokens

_LEAST_COSINE = 0.025
"""Documents that are less alike than this share only a word or two by chance."""
_SPARE = 2
"""More documents are sought than wanted, as the article itself may be among them."""


@dataclass(frozen=True)
class Found:
    """The documents nearest to each article."""

    near: Sparse  # (articles) numbers in the library, with their cosines
    documents: dict[int, Document]


@dataclass(frozen=True)
class Enquiry:
    articles: Sequence[Document]
    tokens: Tokens  # stemmed by the library's rules
    archive: Archive
    library: Library

    @cached_property
    def vectors(self) -> Sparse:
        return self.library.vectors(self.tokens)

    def nearest(self, vectors: Sparse, limit: int) -> Found:
        """The documents as they stand now, never an article itself or one that is unpublished."""
        near = self.library.nearest(vectors, min(limit, len(self.library.ids)) + _SPARE)
        near = near.where(near.weights >= _LEAST_COSINE)
        held = self.archive.documents(self.library.named(near))
        documents = {self.library.numbers[d.id]: d for d in held if d.published}
        kept = [
            number in documents and not _same(self.articles[row], documents[number])
            for row, number in zip(near.rows.tolist(), near.items.tolist(), strict=True)
        ]
        return Found(near.where(np.array(kept, np.bool_)).best(limit), documents)


def _same(article: Document, other: Document) -> bool:
    """An id alone proves nothing, as two collections may both count from 1."""
    if article.url and article.url == other.url:
        return True
    if article.text and article.text.strip() == other.text.strip():
        return True
    return article.title == other.title and (article.id == other.id or not article.text)
