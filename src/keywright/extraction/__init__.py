"""Keyphrases from a text alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict, Unpack

from keywright.extraction.extractor import Extractor, Method
from keywright.formats.given import DocumentLike, Documents, as_document, as_documents
from keywright.parallel import map_batches
from keywright.records import Archive, Result

__all__ = ["ExtractArguments", "Method", "extract", "extract_many"]


class ExtractArguments(TypedDict, total=False):
    """The keyword arguments of `extract`, each with its default."""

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
    shortest: int
    """The fewest words in a phrase: 1."""
    longest: int
    """The most words in a phrase: 4."""
    candidates: Iterable[str] | None
    """Give only those of these phrases that the text has, as spelt here, whatever `longest` is."""
    stop_words: Sequence[str]
    """Words that no phrase may hold."""
    terms: Sequence[str]
    """Terms that no phrase may split."""
    model: Archive | None
    """A `Model` whose archive tells which words are rare."""


def extract(document: DocumentLike, **options: Unpack[ExtractArguments]) -> Result:
    """A document's keyphrases, best first.

    It takes a `Document`, a dict or a text, and the options in `ExtractArguments`.

    >>> extract("Solar panels are getting cheaper. A solar panel lasts decades.")[0].keyword
    'solar panel'
    """
    return Extractor(**options)([as_document(document)])[0]


def extract_many(
    documents: Documents,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[ExtractArguments],
) -> Iterator[Result]:
    """What `extract` gives for each document, in order, on `jobs` processes or on Dask.

    `documents` is an iterable, a data frame or a series.
    """
    work = Extractor(**options)
    return map_batches(work, as_documents(documents), jobs=jobs, scheduler=scheduler)
