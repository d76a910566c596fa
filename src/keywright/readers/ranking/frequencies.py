"""How an article and its comments treat each phrase, and each of its words."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, Array, Groups, group, mix
from keywright.caching import cached_property
from keywright.readers.comments.threads import Threads
from keywright.text import TEXT, TITLE, Phrases


@dataclass(frozen=True)
class Frequencies:
    """How often each of some terms, phrases or stems, occurs in each field of its thread."""

    in_title: F32
    in_text: F32
    in_comments: F32
    comments: F32
    recent: F32  # comments, each weighing by how late it came: the last 1, the first nearly 0
    brief: F32  # comments, each weighing less the more it says besides

    @classmethod
    def of(cls, threads: Threads, word: Array, terms: Groups) -> Self:
        """`terms` groups the occurrences that start at `word`."""
        tokens = threads.tokens
        field = tokens.field[word]
        at = np.flatnonzero(field > TEXT)
        passage = threads.passage[word[at]]
        at = at[group(mix(passage, terms.of[at]), word[at].searchsorted(tokens.offsets)).first]
        term, word, size = terms.of[at], word[at], len(terms.first)
        last = tokens.field[tokens.offsets[tokens.document[word] + 1] - 1]
        lateness = (field[at] - TEXT) / (last - TEXT)
        brevity = 1 / np.sqrt(1 + np.bincount(threads.passage)[threads.passage[word]] / 30)
        return cls(
            *map(terms.sum, (field == TITLE, field == TEXT, field > TEXT)),
            *(np.bincount(term, w, size).astype(np.float32) for w in (None, lateness, brevity)),
        )

    @cached_property
    def salience(self) -> F32:
        """One figure for it all, in which a reader counts once however often they repeat it."""
        in_article = np.sqrt(self.in_text) + 2 * np.minimum(self.in_title, 1)
        return np.asarray(in_article + 1.5 * self.comments)

    def describe(self, at: Array) -> dict[str, Array]:
        """The features of the terms with these numbers."""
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
