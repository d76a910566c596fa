"""Keyphrases from a text alone."""

from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

from keywright.extraction.extractor import Extractor, Method
from keywright.parallel import map_batches
from keywright.records import Document, Result, as_document
from keywright.signals.rarity import Statistics

__all__ = ["Method", "Options", "extract", "extract_many"]


class Options(TypedDict, total=False):
    limit: int
    threshold: float
    method: Method
    language: str | None
    longest: int
    statistics: Statistics | None


def extract(document: Document | str, **options: Unpack[Options]) -> Result:
    """A document's keyphrases, best first."""
    return Extractor(**options)([as_document(document)])[0]


def extract_many(
    documents: Iterable[Document | str],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """What `extract` gives for each document, in order, at many times the rate."""
    work = Extractor(**options)
    return map_batches(work, map(as_document, documents), jobs=jobs, scheduler=scheduler)
