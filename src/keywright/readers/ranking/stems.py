"""Each thread's content words by stem: how often they come, where, and among which others."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, Array, Groups, Mask, greatest, group
from keywright.readers.comments.threads import Threads
from keywright.readers.ranking.frequencies import Frequencies
from keywright.text import Tag

_EDGE = 60
"""The words at either end of an article that count as its opening and its close."""


@dataclass(frozen=True)
class Stems:
    """The distinct stems of each thread, numbered through the batch."""

    threads: Threads
    words: I64  # the content words and numbers
    groups: Groups  # of `words`
    frequencies: Frequencies

    @classmethod
    def of(cls, threads: Threads) -> Self:
        """The stems of articles and their comments."""
        tokens = threads.tokens
        words = np.flatnonzero(tokens.tag <= int(Tag.NUMBER))
        groups = group(tokens.stem[words], words.searchsorted(tokens.offsets))
        return cls(threads, words, groups, Frequencies.of(threads, words, groups))

    def numbers(self, words: I64) -> I64:
        """The stem of each word of a phrase. A function word takes that of the word before it."""
        return self.groups.of[self.words.searchsorted(words, "right") - 1]

    def describe(self, idf: F32) -> dict[str, Array]:
        """Features with an entry a stem, given the `idf` of every word of the threads."""
        groups, tag = self.groups, self.threads.tokens.tag[self.words]
        uses, late = groups.sum(), self.threads.in_comment[self.words]
        asked = _questions(self.threads)[self.threads.sentence[self.words]]
        overlap = self._sentence_overlap(idf)
        return {
            **self.frequencies.describe(np.arange(len(uses))),
            **self._describe_places(),
            "as noun": groups.sum(tag <= int(Tag.GERUND)) / uses,
            "as plain noun": groups.sum(tag <= int(Tag.NAME)) / uses,
            "in the author's questions": np.log1p(groups.sum(asked & ~late)),
            "in readers' questions": np.log1p(groups.sum(asked & late)),
            "sentence overlap": groups.sum(overlap) / uses,
            "best sentence overlap": greatest(overlap, groups.of, len(uses)),
        }

    def article_overlap(self) -> Array:
        """For each thread, the share of its article's words that readers use too."""
        tokens, own = self.threads.tokens, ~self.threads.in_comment[self.words]
        document, echoed = tokens.document[self.words], self.frequencies.comments[self.groups.of]
        taken = np.bincount(document, own & (echoed > 0), tokens.documents)
        return taken / (np.bincount(document, own, tokens.documents) + 5)

    def _describe_places(self) -> dict[str, Array]:
        tokens, groups, late = self.threads.tokens, self.groups, self.threads.in_comment
        document, own = tokens.document[self.words], ~late[self.words]
        length = np.bincount(tokens.document[~late], minlength=tokens.documents)[document]
        place = self.words - tokens.offsets[document]
        depth = np.minimum(place / np.maximum(length, 1), 1)
        return {
            "first place": depth[groups.first],
            "last place": greatest(depth * own, groups.of, len(groups.first)),
            "in opening": np.log1p(groups.sum(own & (place < _EDGE))),
            "in close": np.log1p(groups.sum(own & (length - place < _EDGE))),
        }

    def _sentence_overlap(self, idf: F32) -> Array:
        """For each of `words`, how much readers use the other rare words of its sentence."""
        sentence, weight = self.threads.sentence[self.words], np.minimum(idf[self.words], 6)
        echo = np.log1p(self.frequencies.comments)[self.groups.of] * weight
        echoes, weights = (np.bincount(sentence, own)[sentence] - own for own in (echo, weight))
        return np.asarray(echoes / (weights + 10))


def _questions(threads: Threads) -> Mask:
    """The sentences with a question mark at their end, or just behind a bracket or quote."""
    end = threads.tokens.end[threads.sentences[1:] - 1]
    first, second = threads.tokens.folded[end], threads.tokens.folded[end + 1]
    return np.asarray((first == ord("?")) | ((second == ord("?")) & (first != ord("\n"))))
