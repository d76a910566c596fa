"""What an article's readers care about, in it and beyond it, and what they should read next."""

from collections.abc import Iterator, Sequence
from typing import TypedDict, Unpack

from keywright.formats.given import DocumentLike, Documents, as_document, as_documents
from keywright.parallel import map_batches
from keywright.readers.finder import Finder, Method
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import Setting
from keywright.readers.results import CommentSpans, Interest, Interests, Link, Opinion, Reaction
from keywright.records import Archive

__all__ = [
    "CommentSpans",
    "Interest",
    "InterestArguments",
    "Interests",
    "Link",
    "Method",
    "Opinion",
    "Parameters",
    "Reaction",
    "Setting",
    "interests",
    "interests_many",
]


class InterestArguments(TypedDict, total=False):
    """The options of `interests` and `interests_many`."""

    model: Archive | None
    """The site's own `Model`, for its comment statistics, reactions and further reading."""
    external: Archive | None
    """Any `Model`, as the outside collection for external interests and further reading."""
    limit: int
    """The most interests to give."""
    threshold: float
    """The lowest score to give."""
    reading: int
    """The most documents to offer as further reading."""
    method: Method
    """The learned ranker, `auto`, or the paper's `interestfinder`."""
    candidates: Setting
    """Which terms the `interestfinder` method offers."""
    parameters: Parameters
    """The `interestfinder` method's parameters."""
    language: str | None
    """A code such as `de`. It is detected if not given."""
    terms: Sequence[str]
    """Terms that no phrase may split."""
    stop_words: Sequence[str]
    """Words that no phrase may hold."""


def interests(document: DocumentLike, **options: Unpack[InterestArguments]) -> Interests:
    """The interests in an article and its comments, best first, and what to read next.

    It takes a `Document`, a dict or a text, and the options in `InterestArguments`.
    """
    return Finder(**options)([as_document(document)])[0]


def interests_many(
    documents: Documents,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[InterestArguments],
) -> Iterator[Interests]:
    """What `interests` gives for each document, in order, on `jobs` processes or on Dask.

    `documents` is an iterable, a data frame or a series.
    """
    work = Finder(**options)
    return map_batches(work, as_documents(documents), jobs=jobs, scheduler=scheduler)
