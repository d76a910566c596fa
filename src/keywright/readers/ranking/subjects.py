"""The default method's candidates and their features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from keywright.arrays import F32, U64, Array, group
from keywright.extraction.scoring import phrase_log_odds
from keywright.ranking import probability
from keywright.ranking.duplicates import fragments
from keywright.readers.comments import chunks
from keywright.readers.comments.small_talk import is_small_talk
from keywright.readers.comments.threads import Threads, stem_keys
from keywright.readers.comments.tidying import tidied
from keywright.readers.interestfinder.equations import Parameters, interestingness
from keywright.readers.ranking.comment_statistics import Uptake
from keywright.readers.ranking.discussion import (
    Attention,
    Candidates,
    describe_form,
    fullest_extension,
)
from keywright.records import Document
from keywright.retrieval.idf import rarity
from keywright.text import TEXT, Tag, analyse, find_phrases

CANDIDATES = 80
_MOST_CHARACTERS = 80
_PRESUMED = 0.5
_LIKELY_ENOUGH = -3.0
"""Log-odds of being a keyphrase, below which a phrase loses score."""
_FRAGMENT = 0.7
"""A phrase is only a piece of a longer one that holds this share of its occurrences."""

Own = Callable[[Array, U64], Array]
"""What threads added to a site's counts, by thread and key."""


def read_threads(
    documents: Sequence[Document], language: str | None = None, stemming: str | None = None
) -> Threads:
    tidy = [tidied(document) for document in documents]
    return Threads.of(analyse(tidy, language=language, stemming=stemming, comments=True))


@dataclass(frozen=True)
class Subjects:
    """The phrases of a batch of threads that could be interests."""

    threads: Threads
    candidates: Candidates
    attention: Attention  # by phrase
    extension: F32  # by phrase: the share of its occurrences that one longer phrase holds
    idf: F32  # by word

    @classmethod
    def of(cls, threads: Threads, limit: int = CANDIDATES) -> Self:
        tokens = threads.tokens
        phrases = find_phrases(tokens)
        attention = Attention.of(threads, phrases.start, phrases.groups)
        extension, idf = fullest_extension(phrases) / phrases.count, rarity(tokens)
        first, last = phrases.first_start, phrases.first_end - 1
        promise = attention.total * (1 + np.minimum(np.maximum(idf[first], idf[last]), 6))
        promise *= np.where((phrases.count > 1) | (first == last), np.float32(1), np.float32(0.5))
        promise[tokens.end[last] - tokens.start[first] > _MOST_CHARACTERS] = 0
        promise[is_small_talk(tokens, phrases, attention)] = 0
        return cls(threads, Candidates.best(phrases, promise, limit), attention, extension, idf)

    @cached_property
    def keys(self) -> U64:
        return stem_keys(self.threads.tokens, self.candidates.start, self.candidates.end)

    @cached_property
    def comments(self) -> Array:
        """For each candidate, the number of comments in its thread."""
        tokens = self.threads.tokens
        return np.maximum(tokens.field[tokens.offsets[self.candidates.document + 1] - 1] - TEXT, 0)

    @cached_property
    def log_odds(self) -> F32:
        """For each phrase, of being picked as a keyphrase."""
        return phrase_log_odds(self.threads.tokens, self.candidates.phrases)

    @cached_property
    def presumed(self) -> F32:
        """Until readers have spoken, they are presumed to care for the article's keyphrases."""
        chance = probability(self.log_odds[self.candidates.phrase])
        return np.asarray(_PRESUMED * chance * np.exp(-self.comments), np.float32)

    @cached_property
    def quality(self) -> F32:
        """1 for what a person might search for, less for an unlikely phrase, 0 for a fragment."""
        phrases, phrase = self.candidates.phrases, self.candidates.phrase
        piece = (self.extension >= _FRAGMENT) & (phrases.count > 1)
        piece |= fragments(phrases, self.log_odds)
        # What readers bring up comes late and is in no title, which is no fault here.
        log_odds = self.log_odds[phrase] + np.log1p(self.attention.comments[phrase])
        quality: F32 = np.exp(np.minimum(log_odds - _LIKELY_ENOUGH, 0) / 4) * ~piece[phrase]
        return quality

    def describe(self) -> dict[str, Array]:
        """The features that need no archive."""
        candidates, phrase = self.candidates, self.candidates.phrase
        idf = candidates.mean(self.idf[candidates.words])
        return {
            **describe_form(self.threads, candidates),
            **self.attention.describe(phrase),
            **self._describe_words(),
            **self._describe_thread(),
            "extension": self.extension[phrase],
            "idf": idf,
            "attention": candidates.relative(self.attention.total[phrase]),
            "rare attention": candidates.relative(self.attention.total[phrase] * idf),
        }

    def describe_uptake(self, uptake: Uptake, own: Own | None = None) -> dict[str, Array]:
        """The features that come of the site's other threads."""
        candidates, words = self.candidates, self.candidates.words
        tokens = self.threads.tokens
        stems, usual = tokens.stem[words], np.exp(-self.idf[words])
        by_word = uptake.describe(stems, usual, own(tokens.document[words], stems) if own else None)
        usual = np.exp(-candidates.mean(self.idf[words]) * (candidates.end - candidates.start))
        whole = uptake.describe(
            self.keys, usual, own(candidates.document, self.keys) if own else None
        )
        weight = self.attention.total[candidates.phrase] * -whole["spread"].clip(max=-0.1)
        return {
            **{f"site {name}": values for name, values in whole.items()},
            **{f"site words {name}": candidates.mean(values) for name, values in by_word.items()},
            "site attention": candidates.relative(weight * (1.01 - whole["small talk"])),
            "site size": np.full(len(weight), np.log1p(min(uptake.threads, 1000))),
        }

    def _describe_words(self) -> dict[str, Array]:
        threads, candidates, words = self.threads, self.candidates, self.candidates.words
        tokens = threads.tokens
        heard = np.flatnonzero(tokens.tag <= int(Tag.NUMBER))
        stems = group(tokens.stem[heard], heard.searchsorted(tokens.offsets))
        # A word inside a phrase that is no content word takes the figures of the one before it.
        stem = stems.of[heard.searchsorted(words, "right") - 1]
        attention = Attention.of(threads, heard, stems)
        units = chunks.words(tokens)
        walked = interestingness(threads, units, Parameters())
        score = walked.score[walked.terms.of[units.start.searchsorted(words)]]
        nouns = stems.sum(tokens.tag[heard] <= int(Tag.GERUND)) / stems.sum()
        described = attention.describe(stem) | {"as noun": nouns[stem]}
        return {f"words {name}": candidates.mean(values) for name, values in described.items()} | {
            "words attention": candidates.relative(candidates.mean(attention.total[stem])),
            "interestfinder": np.sqrt(candidates.relative(candidates.mean(score))),
        }

    def _describe_thread(self) -> dict[str, Array]:
        tokens, document = self.threads.tokens, self.candidates.document
        length = np.bincount(tokens.document[tokens.field <= TEXT], minlength=tokens.documents)
        talk = np.diff(tokens.offsets) - length
        raised = self.attention.comments[self.candidates.phrase]
        return {
            "article length": np.log1p(length.clip(max=20_000))[document],
            "comments length": np.log1p(talk.clip(max=20_000))[document],
            "thread size": np.log1p(self.comments.clip(max=200)),
            "share of comments": raised / (self.comments + 1),
        }
