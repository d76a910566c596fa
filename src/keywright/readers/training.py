"""Examples for the ranker from threads alone: the first half is shown, the second is the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from keywright.arrays import F32, Array, greatest
from keywright.readers.subjects import Subjects, read_threads
from keywright.records import Document
from keywright.signals.mentions import Mentions
from keywright.signals.uptake import Uptake, contributions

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
    """Threads that a site has counted, cut short, with what their candidates went on to gain."""

    subjects: Subjects
    mentions: Mentions
    examples: Examples

    @classmethod
    def of(
        cls, documents: Sequence[Document], site: Uptake, language: str, shown: float = 0.5
    ) -> Self:
        """`shown` is the share of each thread's comments that the ranker sees, at most half."""
        mentions = mentions_of(documents, language)
        early = [replace(d, comments=d.comments[: int(len(d.comments) * shown)]) for d in documents]
        subjects = Subjects.of(read_threads(early, stemming=language))
        tokens, candidates = subjects.threads.tokens, subjects.candidates
        gains, words = site.gains(mentions), candidates.words
        whole = mentions.look_up(gains, candidates.document, subjects.keys)
        by_word = mentions.look_up(gains, tokens.document[words], tokens.stem[words])
        best = greatest(gains, mentions.thread, len(documents))[candidates.document]
        labels = np.maximum(whole, candidates.mean(by_word)) / np.maximum(best, 1e-9)
        weights = (best > 0) * np.minimum(mentions.sizes / 8, 1)[candidates.document]
        examples = Examples(
            subjects.describe(), labels.astype(np.float32), weights.astype(np.float32)
        )
        return cls(subjects, mentions, examples)

    def as_seen_by(self, site: Uptake, *, counted: bool) -> Examples:
        """The examples with a site's features. If it counted these threads, each is left out."""
        own = partial(self.mentions.look_up, contributions(self.mentions)) if counted else None
        features = self.examples.features | self.subjects.describe_uptake(site, own)
        return replace(self.examples, features=features)
