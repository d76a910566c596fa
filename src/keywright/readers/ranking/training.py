"""Examples for the ranker from threads alone: the first half is shown, the second is the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from keywright.arrays import F32, Array, greatest
from keywright.readers.ranking.comment_statistics import Uptake, contributions
from keywright.readers.ranking.later_mentions import Mentions
from keywright.readers.ranking.subjects import Subjects, read_threads
from keywright.records import Document

LEAST_COMMENTS = 4


@dataclass(frozen=True)
class Examples:
    features: dict[str, Array]
    labels: F32  # the gain, as a share of the greatest that the thread offered
    weights: F32

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> Self:
        return cls(
            {
                name: np.concatenate([p.features[name] for p in parts], dtype=np.float32)
                for name in parts[0].features
            },
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )


def mentions_of(documents: Sequence[Document], language: str) -> Mentions:
    tokens = read_threads(documents, stemming=language).tokens
    return Mentions.of(tokens, [len(document.comments) for document in documents])


@dataclass(frozen=True)
class Lesson:
    """Threads with part of their comments held back, and what their candidates gained there."""

    subjects: Subjects
    mentions: Mentions
    examples: Examples

    def as_seen_by(self, site: Uptake, *, counted: bool) -> Examples:
        """The examples with a site's features. If it counted these threads, each is left out."""
        own = partial(self.mentions.look_up, contributions(self.mentions)) if counted else None
        features = self.examples.features | self.subjects.describe_uptake(site, own)
        return replace(self.examples, features=features)


def lessons(threads: Sequence[Document], site: Uptake, language: str) -> Iterator[Lesson]:
    """For threads that the site has counted: either half for the other, and the article alone."""
    mentions = mentions_of(threads, language)
    backwards = replace(mentions, early=mentions.later, later=mentions.early)
    halves = [
        (t.comments[: len(t.comments) // 2], t.comments[len(t.comments) // 2 :]) for t in threads
    ]
    for shown, held_back in (
        ([early for early, _ in halves], mentions),
        ([later[::-1] for _, later in halves], backwards),
        ([()] * len(threads), mentions),
    ):
        cut = [replace(t, comments=comments) for t, comments in zip(threads, shown, strict=True)]
        subjects = Subjects.of(read_threads(cut, stemming=language))
        yield Lesson(subjects, mentions, _examples(subjects, mentions, site.gains(held_back)))


def _examples(subjects: Subjects, mentions: Mentions, gains: F32) -> Examples:
    """A word's label is its gain, and a phrase's is what it gains beyond the mean of its words."""
    tokens, candidates = subjects.threads.tokens, subjects.candidates
    document, words = candidates.document, candidates.words
    whole = mentions.look_up(gains, document, subjects.keys)
    by_word = mentions.look_up(gains, tokens.document[words], tokens.stem[words])
    of_words = candidates.mean(by_word) * (candidates.end - candidates.start > 1)
    best = greatest(gains, mentions.thread, tokens.documents)[document]
    labels = np.maximum(whole - of_words, 0) / np.maximum(best, 1e-9)
    weights = (best > 0) * np.minimum(mentions.sizes / 8, 1)[document]
    return Examples(subjects.describe(), labels.astype(np.float32), weights.astype(np.float32))
