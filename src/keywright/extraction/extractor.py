"""The steps from a batch of documents to their keyphrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np

from keywright.arrays import F32, I32, I64, Array, best_of_each, owners
from keywright.errors import A_COUNT, A_SHARE, check, one_of
from keywright.extraction.scoring import phrase_log_odds, phrase_textrank, phrase_tfidf
from keywright.ranking import as_shown, probability
from keywright.ranking.diversity import diversified
from keywright.ranking.duplicates import distinct
from keywright.ranking.word_lists import WordLists
from keywright.records import Archive, Document, Result, Suggestion
from keywright.retrieval.idf import Statistics
from keywright.text import Phrases, Tokens, find_phrases
from keywright.text.display import spans, wordings
from keywright.text.languages import language_number
from keywright.text.phrases import LONGEST, MOST_PARTS
from keywright.text.scripts import unreadable
from keywright.text.terms import analyse_with_terms

Method = Literal["auto", "textrank", "tfidf"]

_SPARE = 5
"""Phrases ranked for each one asked for, since some will prove to be near-duplicates."""


class Extracted(NamedTuple):
    """A batch's keyphrases, best first within each document."""

    tokens: Tokens
    phrases: Phrases
    offsets: I64  # (documents + 1)
    phrase: I32
    score: Array


@dataclass(frozen=True, kw_only=True)
class Extractor:
    """Gives a `Result` for each document of a batch. `ExtractArguments` explains the fields."""

    limit: int = 10
    threshold: float = 0.0
    method: Method = "auto"
    language: str | None = None
    diversity: float = 0.0
    longest: int = LONGEST
    stop_words: Sequence[str] = ()
    terms: Sequence[str] = ()
    model: Archive | None = None

    def __post_init__(self) -> None:
        a_list = (lambda words: not isinstance(words, str), "Give a list.")
        check(
            self,
            limit=A_COUNT,
            threshold=A_SHARE,
            method=one_of(get_args(Method)),
            diversity=A_SHARE,
            longest=(range(1, MOST_PARTS + 1).__contains__, f"Give 1 to {MOST_PARTS} words."),
            stop_words=a_list,
            terms=a_list,
        )
        if self.language:
            language_number(self.language)

    @property
    def word_lists(self) -> WordLists:
        """Those given, with the model's."""
        return WordLists.of(self.terms, self.stop_words, self.model)

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        tokens, phrases, offsets, chosen, scores = self.extracted(documents)
        shown = wordings(tokens, phrases, chosen), scores.tolist()
        found = list(map(Suggestion, *shown, spans(tokens, phrases, chosen)))
        return [
            Result(document.id, found[first:end])
            for document, (first, end) in zip(documents, pairwise(offsets.tolist()), strict=True)
        ]

    def extracted(self, documents: Sequence[Document]) -> Extracted:
        """The same keyphrases as arrays, for a job that goes on to count them."""
        if self.model is None:
            return self._extract(documents, None)
        with self.model.part("suggester") as suggester:
            return self._extract(documents, suggester.statistics)

    def _extract(self, documents: Sequence[Document], statistics: Statistics | None) -> Extracted:
        tokens = analyse_with_terms(
            documents,
            *self.word_lists,
            language=self.language,
            stemming=statistics.language if statistics else None,
        )
        phrases = find_phrases(tokens, self.longest)
        offsets, chosen, scores = self._choose(tokens, phrases, statistics)
        scores, unread = as_shown(scores), unreadable(tokens, documents)
        kept = np.flatnonzero((scores >= self.threshold) & ~unread[owners(offsets)])
        return Extracted(tokens, phrases, kept.searchsorted(offsets), chosen[kept], scores[kept])

    def _choose(
        self, tokens: Tokens, phrases: Phrases, statistics: Statistics | None
    ) -> tuple[I64, I32, F32]:
        """Each document's best phrases: (offsets, phrases, scores)."""
        scores = self._scores(tokens, phrases, statistics)
        offsets, ranked = best_of_each(scores, phrases.offsets, _SPARE * max(self.limit, 10))
        wanted = len(ranked) if self.diversity else self.limit
        offsets, rows = distinct(tokens, phrases, offsets, ranked, wanted)
        ranked = ranked[rows]
        if not self.diversity:
            return offsets, ranked, scores[ranked]
        order, scores = diversified(
            tokens, phrases, offsets, ranked, scores[ranked], self.diversity, self.limit
        )
        places = np.flatnonzero(np.arange(len(order)) - offsets[owners(offsets)] < self.limit)
        return places.searchsorted(offsets), ranked[order[places]], scores[order[places]]

    def _scores(self, tokens: Tokens, phrases: Phrases, statistics: Statistics | None) -> F32:
        if self.method == "textrank":
            return phrase_textrank(tokens, phrases)
        if self.method == "tfidf":
            return phrase_tfidf(tokens, phrases, statistics)
        return probability(phrase_log_odds(tokens, phrases, statistics))
