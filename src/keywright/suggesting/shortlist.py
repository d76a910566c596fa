"""A batch's ranked suggestions as arrays, and their turning into results."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import I32, I64, U64, Array, Mask, best_of_each, group, offsets_of, owners
from keywright.ranking import as_shown
from keywright.ranking.blocking import is_blocked
from keywright.ranking.duplicates import distinct
from keywright.records import Result, Suggestion
from keywright.suggesting.index import SuggestQuery
from keywright.suggesting.options import SuggestOptions
from keywright.text import Tag
from keywright.text.display import spans, wordings

_FUNCTION_WORD = 6.3
"""The Zipf frequency from which a word says nothing, whatever its part of speech."""

SURE_PLACES = 5
"""So many places go by score alone."""
_LIMITS = (SURE_PLACES + 1, 9)
"""From these lengths on, a list keeps one place and two places for new phrases."""
_WEAK = 0.1
"""The second place is taken only from a suggestion that scores less."""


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

    def allowed(self, query: SuggestQuery, options: SuggestOptions) -> Self:
        """The rows that reach the threshold and are not private, blocked or shut out as new."""
        keywords, rows = query.index.keywords, replace(self, score=as_shown(self.score))
        kept = np.append(keywords.known, not options.closed)[rows.keyword]
        kept &= (rows.score >= options.threshold) & _answered(query)[owners(rows.offsets)]
        if blocked := (*options.blocked, *options.stop_words):
            keys = rows._keys(keywords.key, query.matches.phrases.key)
            kept &= ~is_blocked(keys, blocked, keywords.language)
        return self.where(kept)

    def distinct(self, query: SuggestQuery, limit: int) -> Self:
        """Each document's first `limit` rows that are no variant or new fragment of an earlier."""
        phrases = query.matches.phrases
        forms = group(self._keys(query.index.keywords.form, phrases.key), self.offsets)
        rows = self.take(forms.offsets, forms.first)
        known = rows.keyword >= 0
        return rows.take(*distinct(query.tokens, phrases, rows.offsets, rows.phrase, limit, known))

    def with_new_subjects(self, every: Self, query: SuggestQuery, limit: int) -> Self:
        """This ranked list, with the leading new phrases of `every` row among its first `limit`.

        They take the last places, and never one of the first five.
        """
        places = int(np.searchsorted(_LIMITS, limit, "right"))
        new = every.where(every.keyword < 0)
        if not places or not len(new.score):
            return self
        head = self.where(self.rank < limit - np.where(self.score < _WEAK, places, 1))
        # The extractor tells what the text is about, and the ranker what these editors like.
        promise = query.matches.log_odds[new.phrase] + np.log(new.score + 1e-9)
        new = new.take(*best_of_each(promise.astype(np.float32), new.offsets, 4 * places))
        new = head.where(head.keyword >= 0).joined(new).distinct(query, limit + places)
        new = new.where(new.keyword < 0)
        rows = head.joined(new.where(new.rank < places)).joined(self)
        return rows.distinct(query, max(limit, int(np.diff(self.offsets).max())))

    def _keys(self, of_keywords: U64, of_phrases: U64) -> U64:
        keys, known = np.empty(len(self.keyword), np.uint64), self.keyword >= 0
        keys[known], keys[~known] = (
            of_keywords[self.keyword[known]],
            of_phrases[self.phrase[~known]],
        )
        return keys


def _answered(query: SuggestQuery) -> Mask:
    """Whether each document can be cut into words, and has more than function words."""
    tokens, found = query.tokens, np.diff(query.matches.phrases.offsets)
    telling = (tokens.content & (tokens.zipf < _FUNCTION_WORD)) | (tokens.tag == int(Tag.NAME))
    said = np.bincount(tokens.document, telling, tokens.documents) + found > 0
    return np.asarray(said & ~query.unreadable)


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


def category_names(query: SuggestQuery, shown: bool = True) -> list[str]:
    """Each document's own category, else the likeliest, else none.

    None is `shown` for a stranger to the archive, nor one that only unpublished documents have.
    """
    names, best = (
        [document.category for document in query.batch.documents],
        query.categories.best(1),
    )
    if shown and len(best.items):
        best = best.where(query.index.signals.categories.tenable(query, best))
    for row, number in zip(best.rows.tolist(), best.items.tolist(), strict=True):
        names[row] = names[row] or query.index.categories.labels[number]
    return names
