"""A batch's ranked suggestions as arrays, and their turning into results."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import I32, I64, U64, Array, Mask, best_of_each, group, offsets_of, owners
from keywright.ranking.blocking import is_blocked
from keywright.ranking.duplicates import distinct
from keywright.records import Result, Suggestion
from keywright.suggesting.index import SuggestQuery
from keywright.suggesting.options import SuggestOptions
from keywright.text import Tag
from keywright.text.display import spans, wordings

_FUNCTION_WORD = 6.3
"""The Zipf frequency from which a word says nothing, whatever its part of speech."""


@dataclass(frozen=True)
class Shortlist:
    """Rows in order of document."""

    offsets: I64
    keyword: I32  # -1 for a new phrase
    phrase: I32  # among the matches; -1 for a keyword that the text lacks
    score: Array

    def take(self, offsets: I64, rows: Array) -> Self:
        """The given rows, which `offsets` divide among the documents."""
        return type(self)(offsets, self.keyword[rows], self.phrase[rows], self.score[rows])

    def where(self, kept: Mask) -> Self:
        """Only the `kept` rows."""
        rows = np.flatnonzero(kept)
        return self.take(rows.searchsorted(self.offsets), rows)

    def best(self, limit: int) -> Self:
        """Each document's `limit` highest rows, best first."""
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

    @property
    def rank(self) -> I64:
        """Each row's place in its document's list, from 0."""
        return np.arange(len(self.score)) - self.offsets[owners(self.offsets)]

    def finished(self, query: SuggestQuery, options: SuggestOptions) -> Self:
        """The best rows that are allowed, and no variant or new fragment of a better one."""
        keywords, tokens, matches = query.index.keywords, query.tokens, query.matches
        rows = self.where(self.keyword >= 0) if options.closed else self
        if options.blocked:
            keys = rows._keys(keywords.key, matches.phrases.key)
            rows = rows.where(~is_blocked(keys, tuple(options.blocked), keywords.language))
        rows = rows.best(3 * options.limit)
        form = rows._keys(keywords.form, matches.phrases.key)
        forms = group(form, rows.offsets)
        rows = rows.take(forms.offsets, forms.first)
        known = rows.keyword >= 0
        return rows.take(
            *distinct(tokens, matches.phrases, rows.offsets, rows.phrase, options.limit, known)
        )

    def _keys(self, of_keywords: U64, of_phrases: U64) -> U64:
        keys, known = np.empty(len(self.keyword), np.uint64), self.keyword >= 0
        keys[known], keys[~known] = (
            of_keywords[self.keyword[known]],
            of_phrases[self.phrase[~known]],
        )
        return keys


def says_something(query: SuggestQuery) -> Mask:
    """Whether each document has more than function words."""
    tokens, found = query.tokens, np.diff(query.matches.phrases.offsets)
    telling = (tokens.content & (tokens.zipf < _FUNCTION_WORD)) | (tokens.tag == int(Tag.NAME))
    return np.asarray(np.bincount(tokens.document, telling, tokens.documents) + found > 0)


def results(query: SuggestQuery, rows: Shortlist) -> list[Result]:
    """The rows as a `Result` for each document."""
    index, batch, matches = query.index, query.batch, query.matches
    labels, known = index.keywords.names.labels, rows.keyword >= 0
    new = iter(wordings(batch.tokens, matches.phrases, rows.phrase[~known]))
    keywords = [labels[number] if number >= 0 else next(new) for number in rows.keyword.tolist()]
    places = spans(batch.tokens, matches.phrases, rows.phrase)
    suggestions = list(map(Suggestion, keywords, rows.score.tolist(), places, known.tolist()))
    ids, bounds = (document.id for document in batch.documents), pairwise(rows.offsets.tolist())
    lists = (suggestions[first:end] for first, end in bounds)
    return list(map(Result, ids, lists, category_names(query)))


def category_names(query: SuggestQuery) -> list[str]:
    """Each document's own category, else the likeliest, else none."""
    names = [document.category for document in query.batch.documents]
    likeliest = query.categories.best(1)
    for row, number in zip(likeliest.rows.tolist(), likeliest.items.tolist(), strict=True):
        names[row] = names[row] or query.index.categories.labels[number]
    return names
