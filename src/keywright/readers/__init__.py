"""What an article's readers care about, in it and beyond it, and what they should read next."""

from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

from keywright.errors import InputError
from keywright.parallel import map_batches
from keywright.readers.finder import Finder, Method
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import Setting
from keywright.readers.results import Interest, Interests, Link, Opinion, Reaction
from keywright.readers.site import OpenModel
from keywright.records import Document, as_document

__all__ = [
    "Interest",
    "Interests",
    "Link",
    "Method",
    "Opinion",
    "Options",
    "Parameters",
    "Reaction",
    "Setting",
    "interests",
    "interests_many",
]


class Options(TypedDict, total=False):
    model: OpenModel | None
    """The site's own `Model`, for its readers' habits, reactions and further reading."""
    external: OpenModel | None
    """Any `Model`, as the outside collection for external interests and further reading."""
    limit: int
    threshold: float
    reading: int
    """The most documents to offer as further reading."""
    method: Method
    candidates: Setting
    """Which terms the `interestfinder` method offers."""
    parameters: Parameters
    """The `interestfinder` method's parameters."""
    language: str | None


def interests(document: Document | str, **options: Unpack[Options]) -> Interests:
    """The interests in an article and its comments, best first."""
    return Finder(**options)([as_document(document)])[0]


def interests_many(
    documents: Iterable[Document | str],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Interests]:
    """What `interests` gives for each document, in order, at many times the rate."""
    if isinstance(documents, str | Document):
        raise InputError("interests_many takes many documents", hint="Use `interests` for one.")
    work = Finder(**options)
    return map_batches(work, map(as_document, documents), jobs=jobs, scheduler=scheduler)
