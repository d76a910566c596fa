"""Keyphrases from a text alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict, Unpack

from keywright.extraction.extractor import Archive, Extractor, Method
from keywright.parallel import map_batches
from keywright.records import Document, Result, as_document

__all__ = ["Method", "Options", "extract", "extract_many"]


class Options(TypedDict, total=False):
    limit: int
    """The most keyphrases to give: 10."""
    threshold: float
    """The lowest score to give: 0."""
    method: Method
    """The learned ranker, `auto`, or one of the baselines."""
    language: str | None
    """A code such as `de`. It is detected if not given."""
    diversity: float
    """The share of its score that a phrase loses for each word that a better one has too: 0."""
    longest: int
    """The most words in a phrase: 4."""
    stop_words: Sequence[str]
    """Words that no phrase may hold."""
    terms: Sequence[str]
    """Terms that no phrase may split."""
    model: Archive | None
    """A `Model` whose archive tells which words are rare."""


def extract(document: Document | str, **options: Unpack[Options]) -> Result:
    """A document's keyphrases, best first.

    >>> extract("Solar panels are getting cheaper. A solar panel lasts decades.")[0].keyword
    'solar panel'
    """
    return Extractor(**options)([as_document(document)])[0]


def extract_many(
    documents: Iterable[Document | str],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """What `extract` gives for each document, in order, on `jobs` processes or on Dask."""
    if isinstance(documents, str | Document):
        documents = [documents]
    work = Extractor(**options)
    return map_batches(work, map(as_document, documents), jobs=jobs, scheduler=scheduler)
