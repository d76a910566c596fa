"""The steps from a batch of documents to their keyphrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, get_args

from keywright.arrays import F32, best_of_each
from keywright.errors import InputError
from keywright.extraction.scoring import phrase_log_odds, phrase_textrank, phrase_tfidf
from keywright.ranking import probability
from keywright.ranking.duplicates import distinct
from keywright.records import Document, Result, Suggestion
from keywright.signals.rarity import Statistics
from keywright.text import Phrases, Tokens, analyse, find_phrases
from keywright.text.display import spans, wordings
from keywright.text.phrases import LONGEST

Method = Literal["auto", "textrank", "tfidf"]


@dataclass(frozen=True, kw_only=True)
class Extractor:
    limit: int = 10
    threshold: float = 0.0
    method: Method = "auto"
    language: str | None = None
    longest: int = LONGEST
    statistics: Statistics | None = None

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise InputError(f"unknown method {self.method!r}")

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        stemming = self.statistics.language if self.statistics else None
        tokens = analyse(documents, language=self.language, stemming=stemming)
        phrases = find_phrases(tokens, self.longest)
        scores = self._scores(tokens, phrases)
        offsets, ranked = best_of_each(scores, phrases.offsets, 4 * self.limit)
        offsets, rows = distinct(tokens, phrases, offsets, ranked, self.limit)
        chosen = ranked[rows]
        shown = wordings(tokens, phrases, chosen), scores[chosen].tolist()
        found = list(map(Suggestion, *shown, spans(tokens, phrases, chosen)))
        return [
            Result(document.id, [s for s in found[first:end] if s.score >= self.threshold])
            for document, (first, end) in zip(documents, pairwise(offsets.tolist()), strict=True)
        ]

    def _scores(self, tokens: Tokens, phrases: Phrases) -> F32:
        if self.method == "textrank":
            return phrase_textrank(tokens, phrases)
        if self.method == "tfidf":
            return phrase_tfidf(tokens, phrases, self.statistics)
        return probability(phrase_log_odds(tokens, phrases))
