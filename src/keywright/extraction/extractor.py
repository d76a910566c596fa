"""The steps from a batch of documents to their keyphrases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Mask, best_of_each, owners, starts
from keywright.errors import A_COUNT, A_LIST, A_SHARE, AN_OPEN_MODEL, InputError, check, one_of
from keywright.extraction.boundaries import stands_alone
from keywright.extraction.candidates import with_candidates
from keywright.extraction.scoring import phrase_log_odds, phrase_textrank, phrase_tfidf
from keywright.formats.given import is_missing
from keywright.ranking import as_shown, probability
from keywright.ranking.diversity import diversified
from keywright.ranking.duplicates import distinct
from keywright.ranking.word_lists import WordLists
from keywright.records import Archive, Document, Result, Suggestion
from keywright.retrieval.idf import Statistics
from keywright.text import Phrases, Tokens, find_phrases
from keywright.text.display import spans, wordings
from keywright.text.languages import language_number
from keywright.text.new_words import with_words_of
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
    candidate: I32 | None = None  # which of the caller's candidates each one is


@dataclass(frozen=True, kw_only=True)
class Extractor:
    """Gives a `Result` for each document of a batch. `ExtractArguments` explains the fields."""

    limit: int = 10
    threshold: float = 0.0
    method: Method = "auto"
    language: str | None = None
    diversity: float = 0.0
    shortest: int = 1
    longest: int = LONGEST
    candidates: Iterable[str] | None = None
    stop_words: Sequence[str] = ()
    terms: Sequence[str] = ()
    model: Archive | None = None

    def __post_init__(self) -> None:
        check(
            self,
            limit=A_COUNT,
            threshold=A_SHARE,
            method=one_of(get_args(Method)),
            diversity=A_SHARE,
            longest=(range(1, MOST_PARTS + 1).__contains__, f"Give 1 to {MOST_PARTS} words."),
            stop_words=A_LIST,
            terms=A_LIST,
            candidates=A_LIST,
            model=AN_OPEN_MODEL,
        )
        most = self.longest if self.candidates is None else MOST_PARTS
        check(self, shortest=(range(1, most + 1).__contains__, f"Give 1 to {most}, the longest."))
        if self.candidates is not None:
            given = tuple(each for each in self.candidates if not is_missing(each))
            if not all(isinstance(each, str) for each in given):
                raise InputError("`candidates` must be one list of texts, for all the documents")
            object.__setattr__(self, "candidates", given)
        if self.language:
            language_number(self.language)

    @property
    def word_lists(self) -> WordLists:
        """Those given, with the model's."""
        return WordLists.of(self.terms, self.stop_words, self.model)

    @property
    def _candidates(self) -> tuple[str, ...]:
        return tuple(self.candidates or ())

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        tokens, phrases, offsets, chosen, scores, candidate = self.extracted(documents)
        if candidate is None:
            names = wordings(tokens, phrases, chosen)
        else:
            names = list(map(self._candidates.__getitem__, candidate.tolist()))
        found = list(map(Suggestion, names, scores.tolist(), spans(tokens, phrases, chosen)))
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
        stemming = statistics.language if statistics else None
        tokens = analyse_with_terms(
            documents,
            *self.word_lists,
            language=self.language,
            stemming=stemming,
            sought=self._candidates,
        )
        if statistics is not None and self.candidates is None:
            tokens = with_words_of(statistics, tokens)
        phrases, candidate = find_phrases(tokens, self.longest), None
        if self.candidates is not None:
            phrases, candidate = with_candidates(tokens, phrases, self._candidates, stemming)
        allowed = self._allowed(tokens, phrases, candidate)
        offsets, chosen, scores = self._choose(tokens, phrases, allowed, statistics)
        scores, unread = as_shown(scores), unreadable(tokens, documents)
        likely = scores >= self.threshold
        if self.method == "auto" and self.candidates is None:
            likely &= scores > 0
        kept = np.flatnonzero(likely & ~unread[owners(offsets)])
        offsets, chosen = kept.searchsorted(offsets), chosen[kept]
        candidate = None if candidate is None else candidate[chosen]
        return Extracted(tokens, phrases, offsets, chosen, scores[kept], candidate)

    def _allowed(self, tokens: Tokens, phrases: Phrases, candidate: I32 | None) -> Mask | None:
        """Which phrases may be given; None where all may."""
        if self.shortest == 1:
            return None if candidate is None else candidate >= 0
        words = starts(~tokens.joined)
        long = 1 + words[phrases.first_end] - words[phrases.first_start + 1] >= self.shortest
        return long if candidate is None else long & (candidate >= 0)

    def _choose(
        self, tokens: Tokens, phrases: Phrases, allowed: Mask | None, statistics: Statistics | None
    ) -> tuple[I64, I32, F32]:
        """Each document's best phrases: (offsets, phrases, scores)."""
        scores, depth = self._scores(tokens, phrases, statistics), _SPARE * max(self.limit, 10)
        if allowed is None:
            offsets, ranked = best_of_each(scores, phrases.offsets, depth)
        else:
            at = np.flatnonzero(allowed).astype(np.int32)
            offsets, best = best_of_each(scores[at], at.searchsorted(phrases.offsets), depth)
            ranked = at[best]
        wanted = len(ranked) if self.diversity else self.limit
        # Of the caller's own candidates, none is a needless duplicate.
        exempt = np.full(len(ranked), self.candidates is not None)
        if self.method == "auto":
            exempt |= stands_alone(tokens, phrases, ranked)
        offsets, rows = distinct(tokens, phrases, offsets, ranked, wanted, exempt)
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
