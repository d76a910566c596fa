"""The part of a model that knows its readers: what they take up, and how they react."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self

from keywright.arrays import Stored
from keywright.parallel import batches
from keywright.ranking import Ranker, fit_ranker
from keywright.readers.ranking.comment_statistics import Uptake
from keywright.readers.ranking.training import LEAST_COMMENTS, Examples, lessons, mentions_of
from keywright.readers.reactions.regression import Reactions
from keywright.readers.related.search_index import Library
from keywright.records import Concept, Document, Progress, quiet
from keywright.suggesting.indexing import main_language

PART = "readers"

_MOST_THREADS, _MOST_COMMENTS = 5000, 300
"""Of a larger archive, the latest threads and their first comments are enough to learn from."""
_LEAST_LESSONS, _MOST_LESSONS = 50, 1000


class Archive(Protocol):
    """What is needed of a `keywright.Model`."""

    def part(self, name: str) -> AbstractContextManager[Any]: ...

    def documents(self, ids: Iterable[str] | None = None) -> Iterator[Document]: ...

    def history(self, limit: int | None = None) -> Sequence[Any]: ...

    def vocabulary(self) -> Any: ...


@dataclass
class Site(Stored):
    LAYOUT: ClassVar[int] = 3
    """Goes up when the arrays or the features of the ranker change."""

    language: str
    uptake: Uptake
    ranker: Ranker
    reactions: Reactions

    def __post_init__(self) -> None:
        self._library: Library | None = None
        self._decision = 0

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        concepts: Sequence[Concept] = (),
        progress: Progress = quiet,
    ) -> Self:
        language = main_language(documents)
        progress("Reading the comments", 0.0)
        threads = threads_of(documents)
        uptake = Uptake.fit([mentions_of(batch, language) for batch in batches(threads)])
        progress("Learning what readers take up", 0.3)
        ranker = _adapted(threads, uptake, language)
        progress("Learning readers' reactions", 0.7)
        return cls(language, uptake, ranker, Reactions.fit(documents, language))

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """Readers' habits change slowly, so they wait for the next fit."""

    def library(self, archive: Archive) -> Library:
        """The archive's search, built when first needed, so that training does not pay for it."""
        decisions = archive.history(1) if self._library is None else _since(archive, self._decision)
        if self._library is None:
            self._library = Library.fit(archive.documents(), self.language)
        elif decisions:
            self._library.learn(archive.documents({d.document for d in decisions if d.document}))
        self._decision = decisions[0].number if decisions else self._decision
        return self._library


def site_of(archive: Archive | None) -> AbstractContextManager[Site | None]:
    return archive.part(PART) if archive else nullcontext()


def threads_of(documents: Sequence[Document]) -> list[Document]:
    discussed = [document for document in documents if document.comments][-_MOST_THREADS:]
    return [
        replace(document, comments=document.comments[:_MOST_COMMENTS]) for document in discussed
    ]


def _adapted(threads: Sequence[Document], uptake: Uptake, language: str) -> Ranker:
    shipped = Ranker.shipped("interests")
    long = [thread for thread in threads if len(thread.comments) >= LEAST_COMMENTS][-_MOST_LESSONS:]
    if len(long) < _LEAST_LESSONS:
        return shipped
    taught = (lesson for batch in batches(long) for lesson in lessons(batch, uptake, language))
    examples = Examples.join([lesson.as_seen_by(uptake, counted=True) for lesson in taught])
    if not examples.weights.any():
        return shipped
    return fit_ranker(
        examples.features,
        examples.labels,
        examples.weights,
        start=shipped,
        steps=min(len(long), 600),
        rate=2e-3,
        decay=3.0,
    )


def _since(archive: Archive, number: int) -> list[Any]:
    """The decisions after the one with this number, newest first."""
    asked = 1
    while len(latest := archive.history(asked)) == asked and latest[-1].number > number:
        asked *= 8
    return [decision for decision in latest if decision.number > number]
