"""The part of a model that knows its readers: what they discuss, and how they react."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from keywright.arrays import Stored
from keywright.parallel import batches
from keywright.ranking import Ranker
from keywright.readers.ranking.comment_statistics import CommentStatistics
from keywright.readers.ranking.training import LEAST_COMMENTS, fit_examples, holdouts
from keywright.readers.reactions.regression import Reactions
from keywright.records import Concept, Document, Progress, quiet
from keywright.text import main_language

_MOST_THREADS, _MOST_COMMENTS = 5000, 300
"""Of a larger archive, the latest threads and their first comments are enough to learn from."""
_LEAST_TUNED, _MOST_TUNED = 50, 1000
"""Threads on which the shipped ranker is fine-tuned."""


@dataclass
class Site(Stored):
    """A site's comment statistics, its own ranker of interests, and its readers' reactions."""

    LAYOUT: ClassVar[int] = 6

    language: str
    statistics: CommentStatistics
    ranker: Ranker
    reactions: Reactions

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        concepts: Sequence[Concept] = (),
        progress: Progress = quiet,
    ) -> Self:
        """Learned from the comments and reactions of an archive's documents."""
        language = main_language(documents)
        progress("Reading the comments", 0.0)
        threads = threads_of(documents)
        statistics = CommentStatistics.fit(threads, language)
        progress("Learning what readers discuss", 0.3)
        ranker = _fine_tuned(threads, statistics, language)
        progress("Learning readers' reactions", 0.7)
        return cls(language, statistics, ranker, Reactions.fit(documents, language))

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """What readers discuss changes slowly, so it waits for the next fit."""


def threads_of(documents: Sequence[Document]) -> list[Document]:
    """The documents with comments, as many and as long as are worth learning from."""
    discussed = [document for document in documents if document.comments][-_MOST_THREADS:]
    return [replace(each, comments=each.comments[:_MOST_COMMENTS]) for each in discussed]


def _fine_tuned(threads: Sequence[Document], site: CommentStatistics, language: str) -> Ranker:
    shipped = Ranker.shipped("interests")
    long = [thread for thread in threads if len(thread.comments) >= LEAST_COMMENTS][-_MOST_TUNED:]
    if len(long) < _LEAST_TUNED:
        return shipped
    held = (holdout for batch in batches(long) for holdout in holdouts(batch, site, language))
    examples = [holdout.examples(site, counted=True) for holdout in held]
    if not any(columns["weight"].any() for columns in examples):
        return shipped
    return fit_examples(examples, start=shipped, steps=min(len(long), 600), rate=5e-4, decay=3.0)
