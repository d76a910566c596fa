"""A batch's ranked suggestions as arrays, and their turning into results."""

from bisect import bisect
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    Array,
    Mask,
    Sparse,
    best_of_each,
    group,
    kernel,
    offsets_of,
    owners,
    padded,
)
from keywright.ranking import as_shown
from keywright.ranking.blocking import is_blocked
from keywright.ranking.duplicates import distinct
from keywright.records import Result, Suggestion
from keywright.suggesting.index import SuggestQuery
from keywright.suggesting.options import SuggestOptions
from keywright.text import Tag
from keywright.text.display import spans, wordings

_FUNCTION_WORD = np.float32(6.3)
"""The Zipf frequency from which a word says nothing, whatever its part of speech."""

SURE_PLACES = 5
"""So many places go by score alone."""
_LIMITS = (SURE_PLACES + 1, 9)
"""From these lengths on, a list keeps one place and two places for new phrases."""
_WEAK = 0.03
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
        rows = kept.nonzero()[0]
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
        keywords = query.index.keywords
        kept = padded(query.known, not options.closed)[self.keyword]
        kept &= _answered(query)[owners(self.offsets)]
        if options.threshold:
            kept &= as_shown(self.score) >= options.threshold
        if blocked := (*options.blocked, *options.stop_words):
            keys = self._keys(keywords.key, query.matches.phrases.key)
            kept &= ~is_blocked(keys, blocked, keywords.language)
        return self if np.count_nonzero(kept) == len(kept) else self.where(kept)

    def chosen(self, query: SuggestQuery, limit: int, spare: int = 0, places: int = 0) -> Self:
        """Each document's `limit` best rows that repeat no better one, and then `spare` more.

        Up to so many `places` of the former go to the leading new phrases, however they score.
        """
        forms = self._keys(query.index.keywords.form, query.matches.phrases.key)
        depth = limit + spare
        known, cleared = self.keyword >= 0, partial(self._distinct, query, forms)
        # The rows' numbers, weighted by their scores.
        every = Sparse(self.offsets, np.arange(len(forms), dtype=np.int32), self.score)
        rows = cleared(every.best(3 * depth), depth)
        if places and len((new := every.where(~known)).items):
            head = rows.where(rows.rank < limit - np.where(rows.weights < _WEAK, places, 1))
            # The extractor tells what the text is about, and the ranker what these editors like.
            promise = query.matches.log_odds[self.phrase[new.items]] + np.log(new.weights + 1e-9)
            new = head.where(known[head.items]).joined(new.weighted(promise).best(4 * places))
            new = cleared(new, limit + places)
            new = new.where(~known[new.items])
            rows = cleared(head.joined(new.where(new.rank < places)).joined(rows), depth)
            # What is spare stays behind, so that cutting it off keeps the new subjects.
            order = np.where(rows.rank < limit, self.score[rows.items], -rows.rank)
            rows = rows.weighted(order).best(depth)
        return self.take(rows.offsets, rows.items)

    def _distinct(self, query: SuggestQuery, forms: U64, ranked: Sparse, limit: int) -> Sparse:
        """Each document's first `limit` rows that are no variant or new fragment of an earlier."""
        unique = group(forms[ranked.items], ranked.offsets)
        rows, phrases = ranked.items[unique.first], query.matches.phrases
        known = self.keyword[rows] >= 0
        offsets, at = distinct(
            query.tokens, phrases, unique.offsets, self.phrase[rows], limit, known
        )
        return Sparse(offsets, rows[at], self.score[rows[at]])

    def _keys(self, of_keywords: U64, of_phrases: U64) -> U64:
        known = self.keyword >= 0
        keys = padded(of_phrases, 0)[self.phrase]
        keys[known] = of_keywords[self.keyword[known]]
        return keys


def new_places(limit: int) -> int:
    """How many places a list of this length keeps for new phrases."""
    return bisect(_LIMITS, limit)


@kernel
def _find_telling(words: I64, tag: U8, zipf: F32, telling: Mask) -> None:
    """Mark the documents that have a name, or a content word that says something."""
    for document in range(len(telling)):
        for at in range(words[document], words[document + 1]):
            if tag[at] == Tag.NAME.value or (
                tag[at] <= Tag.VERB.value and zipf[at] < _FUNCTION_WORD
            ):
                telling[document] = True
                break


def _answered(query: SuggestQuery) -> Mask:
    """Whether each document can be cut into words, and has more than function words."""
    tokens, found = query.tokens, query.matches.phrases.offsets
    telling = found[1:] > found[:-1]
    _find_telling(tokens.offsets, tokens.tag, tokens.zipf, telling)
    return telling & ~query.unreadable


def results(query: SuggestQuery, rows: Shortlist) -> list[Result]:
    """The rows as a `Result` for each document."""
    index, batch, matches = query.index, query.batch, query.matches
    labels, known = index.keywords.names.labels, rows.keyword >= 0
    new = iter(wordings(batch.tokens, matches.phrases, rows.phrase[~known]))
    keywords = [labels[number] if number >= 0 else next(new) for number in rows.keyword.tolist()]
    places = spans(batch.tokens, matches.phrases, rows.phrase)
    suggestions = list(
        map(Suggestion, keywords, as_shown(rows.score).tolist(), places, known.tolist())
    )
    if uris := index.signals.thesaurus.uris:
        for suggestion, number in zip(suggestions, rows.keyword.tolist(), strict=True):
            suggestion.uri = uris[number] if 0 <= number < len(uris) else ""
    ids, bounds = (document.id for document in batch.documents), pairwise(rows.offsets.tolist())
    lists = (suggestions[first:end] for first, end in bounds)
    return list(map(Result, ids, lists, category_names(query)))


def category_names(query: SuggestQuery, shown: bool = True) -> list[str]:
    """Each document's own category, else the likeliest, else none.

    None is `shown` for a stranger to the archive, nor one that only unpublished documents have.
    """
    names = [document.category for document in query.batch.documents]
    best = query.categories.best(1)
    if shown and len(best.items):
        best = best.where(query.index.signals.categories.tenable(query, best))
    for row, number in zip(best.rows.tolist(), best.items.tolist(), strict=True):
        names[row] = names[row] or query.index.categories.labels[number]
    return names
