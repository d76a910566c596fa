"""A batch's ranked suggestions as arrays, and their turning into results."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import (
    I32,
    I64,
    Array,
    Mask,
    best_of_each,
    group,
    offsets_of,
    owners,
)
from keywright.ranking.duplicates import distinct
from keywright.records import Result, Suggestion
from keywright.suggesting.candidates import Evidence
from keywright.suggesting.index import Batch, Index
from keywright.suggesting.options import SuggestOptions
from keywright.suggesting.signals.lexical import Spotted
from keywright.text import Tag, Tokens
from keywright.text.display import spans, wordings

_FUNCTION_WORD = 6.3
"""The Zipf frequency from which a word says nothing, whatever its part of speech."""


@dataclass(frozen=True)
class Shortlist:
    """Rows in order of document."""

    offsets: I64
    keyword: I32  # -1 for a new phrase
    phrase: I32  # among the spotted; -1 for a keyword that the text lacks
    score: Array

    def take(self, offsets: I64, rows: Array) -> Self:
        return type(self)(offsets, self.keyword[rows], self.phrase[rows], self.score[rows])

    def where(self, kept: Mask) -> Self:
        rows = np.flatnonzero(kept)
        return self.take(rows.searchsorted(self.offsets), rows)

    def best(self, limit: int) -> Self:
        return self.take(*best_of_each(self.score, self.offsets, limit))

    def joined(self, other: Self) -> Self:
        """Each document's rows, then the other's."""
        document = np.concatenate([owners(self.offsets), owners(other.offsets)])
        order = document.argsort(kind="stable")
        columns = (
            np.concatenate([getattr(self, name), getattr(other, name)])[order]
            for name in ("keyword", "phrase", "score")
        )
        return type(self)(offsets_of(document[order], len(self.offsets) - 1), *columns)

    def scored(self, score: Array) -> Self:
        return replace(self, score=score)

    @property
    def rank(self) -> I64:
        return np.arange(len(self.score)) - self.offsets[owners(self.offsets)]

    def finished(
        self, index: Index, tokens: Tokens, spotted: Spotted, options: SuggestOptions
    ) -> Self:
        """The best rows that are no variant of a better one, nor a new fragment of it."""
        rows = self.where(self.keyword >= 0) if options.closed else self
        rows = rows.best(3 * options.limit)
        form = np.where(
            rows.keyword >= 0,
            np.append(index.vocabulary.form, np.uint64(0))[rows.keyword],
            np.append(spotted.phrases.key, np.uint64(0))[rows.phrase],
        )
        forms = group(form, rows.offsets)
        rows = rows.take(forms.offsets, forms.first)
        known = rows.keyword >= 0
        return rows.take(
            *distinct(tokens, spotted.phrases, rows.offsets, rows.phrase, options.limit, known)
        )


def says_something(tokens: Tokens, spotted: Spotted) -> Mask:
    """Whether each document has more than function words."""
    telling = (tokens.content & (tokens.zipf < _FUNCTION_WORD)) | (tokens.tag == int(Tag.NAME))
    counts = np.bincount(tokens.document, telling, tokens.documents) + np.diff(
        spotted.phrases.offsets
    )
    return np.asarray(counts > 0)


def results(index: Index, batch: Batch, evidence: Evidence, rows: Shortlist) -> list[Result]:
    spotted = evidence.spotted
    labels, known = index.vocabulary.names.labels, rows.keyword >= 0
    new = iter(wordings(batch.tokens, spotted.phrases, rows.phrase[~known]))
    keywords = [labels[number] if number >= 0 else next(new) for number in rows.keyword.tolist()]
    places = spans(batch.tokens, spotted.phrases, rows.phrase)
    suggestions = list(map(Suggestion, keywords, rows.score.tolist(), places, known.tolist()))
    ids, bounds = (document.id for document in batch.documents), pairwise(rows.offsets.tolist())
    lists = (suggestions[first:end] for first, end in bounds)
    return list(map(Result, ids, lists, category_names(index, batch, evidence)))


def category_names(index: Index, batch: Batch, evidence: Evidence) -> list[str]:
    """Each document's own category, else the likeliest, else none."""
    names = [document.category for document in batch.documents]
    likeliest = evidence.categories.best(1)
    for row, number in zip(likeliest.rows.tolist(), likeliest.items.tolist(), strict=True):
        names[row] = names[row] or index.categories.names.labels[number]
    return names
