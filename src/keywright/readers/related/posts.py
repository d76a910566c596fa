"""Each document's related posts: its nearest neighbours among a model's published documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from keywright.errors import A_COUNT, A_SHARE, AN_OPEN_MODEL, check
from keywright.formats.given import DocumentLike, Documents, as_document, as_documents
from keywright.formats.site_data import site_path
from keywright.parallel import map_batches
from keywright.ranking import as_shown
from keywright.readers.comments.threads import Threads
from keywright.readers.related.query import Query
from keywright.readers.results import RelatedPost, RelatedPosts
from keywright.records import Archive, Document
from keywright.text.scripts import unreadable


def related(
    document: DocumentLike, model: Archive, *, limit: int = 5, threshold: float = 0.0
) -> RelatedPosts:
    """Up to `limit` of the `model`'s published documents that are most like this one.

    Their scores are cosines, of at least `threshold`. A text unlike all of them gets none.
    """
    return _Job(model, limit, threshold)([as_document(document)])[0]


def related_many(
    documents: Documents,
    model: Archive,
    *,
    limit: int = 5,
    threshold: float = 0.0,
    without: Iterable[str] = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[RelatedPosts]:
    """What `related` gives for each document, in order, on `jobs` processes or on Dask.

    No document whose id is in `without` is given.
    """
    work = _Job(model, limit, threshold, frozenset(without))
    return map_batches(work, as_documents(documents), jobs=jobs, scheduler=scheduler)


@dataclass(frozen=True)
class _Job:
    model: Archive
    limit: int
    threshold: float
    without: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check(self, model=AN_OPEN_MODEL, limit=A_COUNT, threshold=A_SHARE)

    def __call__(self, documents: Sequence[Document]) -> list[RelatedPosts]:
        with self.model.part("search") as index:
            threads = Threads.read(documents, stemming=index.terms.language)
            query = Query(threads, self.model, index, without=self.without)
            near, found = query.nearest(self.limit)
        readable = ~unreadable(threads.tokens, documents)
        near = near.where((as_shown(near.weights) >= self.threshold) & readable[near.rows])
        path_of = cache(lambda number: site_path(found[number]))
        scores = as_shown(np.minimum(near.weights, 1)).tolist()
        posts = [
            RelatedPost(found[n].id, score, found[n].title, found[n].url, path_of(n))
            for n, score in zip(near.items.tolist(), scores, strict=True)
        ]
        return [
            RelatedPosts(each.id, posts[first:end], each.title, each.url, site_path(each))
            for each, (first, end) in zip(documents, pairwise(near.offsets.tolist()), strict=True)
        ]
