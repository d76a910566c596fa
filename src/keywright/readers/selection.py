"""Some of each document's phrases, with a score each: candidates, or the interests chosen."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, Array, Mask, best_of_each, greatest, owners, ranges, starts
from keywright.caching import cached_property
from keywright.text import Phrases


@dataclass(frozen=True)
class Selection:
    """Rows of phrases, best first within each document."""

    phrases: Phrases
    offsets: I64  # (documents + 1)
    phrase: I64
    score: F32

    @classmethod
    def best(cls, phrases: Phrases, score: F32, limit: int) -> Self:
        """Each document's `limit` phrases of the highest `score`, of those above zero."""
        offsets, best = best_of_each(score, phrases.offsets, limit)
        return cls(phrases, offsets, best.astype(np.int64), score[best]).where(score[best] > 0)

    def where(self, kept: Mask) -> Self:
        """The same without the rows that are not `kept`."""
        at = np.flatnonzero(kept)
        return type(self)(
            self.phrases, at.searchsorted(self.offsets), self.phrase[at], self.score[at]
        )

    @cached_property
    def document(self) -> I64:
        """Each row's document."""
        return owners(self.offsets)

    @cached_property
    def start(self) -> I64:
        """The first word of each row's first occurrence."""
        return self.phrases.first_start[self.phrase]

    @cached_property
    def size(self) -> I64:
        """Each row's number of words."""
        return self.phrases.first_end[self.phrase] - self.start

    @cached_property
    def words(self) -> I64:
        """The words of all the rows, end to end."""
        return ranges(self.start, self.size)

    @cached_property
    def row(self) -> I64:
        """The row that each of `words` belongs to."""
        return owners(starts(self.size))

    def mean(self, values: Array) -> Array:
        """Each row's mean of a value given for each of `words`."""
        return np.bincount(self.row, values, len(self.phrase)) / self.size

    def relative(self, values: Array) -> Array:
        """Positive values, one a row, as shares of their document's greatest."""
        return values / greatest(values, self.document, len(self.offsets) - 1, 1e-9)[self.document]

    def ranks(self, values: Array) -> I64:
        """Each row's place from 0 in its document, by falling `values`."""
        places: I64 = np.lexsort((-values, self.document)).argsort()
        return places - self.offsets[self.document]
