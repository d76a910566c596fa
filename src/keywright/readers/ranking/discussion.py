"""How an article and its comments treat each phrase, and each of its words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I64,
    Array,
    Groups,
    best_of_each,
    greatest,
    group,
    mix,
    owners,
    ranges,
    starts,
)
from keywright.readers.comments.threads import Threads
from keywright.text import TEXT, TITLE, Gap, Phrases, Shape, Tag


@dataclass(frozen=True)
class Candidates:
    """The phrases of each document that are worth describing."""

    phrases: Phrases
    offsets: I64  # (documents + 1)
    phrase: I64

    @classmethod
    def best(cls, phrases: Phrases, promise: F32, limit: int) -> Self:
        """The `limit` phrases of most promise, of those that have any."""
        offsets, best = best_of_each(promise, phrases.offsets, limit)
        kept = np.flatnonzero(promise[best] > 0)
        return cls(phrases, kept.searchsorted(offsets), best[kept].astype(np.int64))

    @cached_property
    def document(self) -> I64:
        return owners(self.offsets)

    @cached_property
    def start(self) -> I64:
        return self.phrases.first_start[self.phrase]

    @cached_property
    def end(self) -> I64:
        return self.phrases.first_end[self.phrase]

    @cached_property
    def word_offsets(self) -> I64:
        return starts(self.end - self.start)

    @cached_property
    def words(self) -> I64:
        """The words of all the candidates, end to end."""
        return ranges(self.start, self.end - self.start)

    def mean(self, values: Array) -> Array:
        """Each candidate's mean of a value given for each of `words`."""
        total = np.bincount(owners(self.word_offsets), values, len(self.phrase))
        return total / (self.end - self.start)

    def relative(self, values: Array) -> Array:
        """Positive values as shares of their document's greatest."""
        return values / greatest(values, self.document, len(self.offsets) - 1, 1e-9)[self.document]


@dataclass(frozen=True)
class Attention:
    """How much is said of each of some things: phrases or stems."""

    in_title: F32
    in_text: F32
    in_comments: F32
    comments: F32
    recent: F32  # comments, each weighing by how late it came: the last 1, the first nearly 0
    brief: F32  # comments, each weighing less the more it says besides

    @classmethod
    def of(cls, threads: Threads, word: Array, things: Groups) -> Self:
        """`things` groups the occurrences that start at `word`."""
        tokens = threads.tokens
        field = tokens.field[word]
        at = np.flatnonzero(field > TEXT)
        voice = threads.voice[word[at]]
        at = at[group(mix(voice, things.of[at]), word[at].searchsorted(tokens.offsets)).first]
        thing, word, size = things.of[at], word[at], len(things.first)
        last = tokens.field[tokens.offsets[tokens.document[word] + 1] - 1]
        lateness = (field[at] - TEXT) / (last - TEXT)
        brevity = 1 / np.sqrt(1 + np.bincount(threads.voice)[threads.voice[word]] / 30)
        return cls(
            *map(things.sum, (field == TITLE, field == TEXT, field > TEXT)),
            *(np.bincount(thing, w, size).astype(np.float32) for w in (None, lateness, brevity)),
        )

    @cached_property
    def total(self) -> F32:
        """One figure for it all, in which a reader counts once however often they repeat it."""
        in_article = np.sqrt(self.in_text) + 2 * np.minimum(self.in_title, 1)
        return np.asarray(in_article + 1.5 * self.comments)

    def describe(self, at: Array) -> dict[str, Array]:
        return {
            "in title": self.in_title[at] > 0,
            "in text": np.log1p(self.in_text[at]),
            "in comments": np.log1p(np.minimum(self.in_comments[at], 3 * self.comments[at])),
            "comments": np.log1p(self.comments[at]),
            "recent comments": np.log1p(self.recent[at]),
            "brief comments": np.log1p(self.brief[at]),
        }


def fullest_extension(phrases: Phrases) -> F32:
    """For each phrase, the count of the commonest phrase that is it and a little more."""
    fullest = np.zeros(len(phrases.key), np.float32)
    of = phrases.groups.of
    by_end = phrases.end.argsort(kind="stable")[::-1]
    for edge, phrase in ((phrases.start, of), (phrases.end[by_end], of[by_end])):
        at = np.flatnonzero(edge[1:] == edge[:-1])
        np.maximum.at(fullest, phrase[at], phrases.count[phrase[at + 1]])
    return fullest


def describe_form(threads: Threads, candidates: Candidates) -> dict[str, Array]:
    """What the candidates look like, and where they stand."""
    tokens, phrases, chosen = threads.tokens, candidates.phrases, candidates.phrase
    first, last, words = candidates.start, candidates.end - 1, candidates.words
    gap, tag = np.append(tokens.gap, Gap.FIELD), np.append(tokens.tag, Tag.FUNCTION)
    start, end = phrases.start, phrases.end
    joined_left, joined_right = gap[start] < int(Gap.PAUSE), gap[end] < int(Gap.PAUSE)

    def share(of_occurrences: Array) -> Array:
        return phrases.groups.sum(of_occurrences)[chosen] / phrases.count[chosen]

    return {
        "words": last - first + 1,
        "single": last == first,
        "letters": np.log(tokens.end[last] - tokens.start[first]),
        "position": np.log1p(first - tokens.offsets[candidates.document]),
        "zipf": candidates.mean(tokens.zipf[words]),
        "zipf last": tokens.zipf[last],
        "han": candidates.mean(tokens.shape[words] == int(Shape.HAN)),
        "nouns": candidates.mean(tokens.tag[words] <= int(Tag.GERUND)),
        "name": share(tag[end - 1] == int(Tag.NAME)),
        "gerund": share(tag[end - 1] == int(Tag.GERUND)),
        "no noun": share(tag[end - 1] > int(Tag.GERUND)),
        "capitals": np.isin(tokens.shape[last], (int(Shape.UPPER), int(Shape.MIXED))),
        "after determiner": share(joined_left & (tag[start - 1] == int(Tag.DETERMINER))),
        "open left": share(joined_left & (tag[start - 1] <= int(Tag.PARTICIPLE))),
        "open right": share(joined_right & (tag[end] <= int(Tag.GERUND))),
        "set apart": share(~joined_left & ~joined_right),
    }
