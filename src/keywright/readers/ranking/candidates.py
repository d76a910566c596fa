"""The default method's candidates and their features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, U64, Array, greatest
from keywright.caching import cached_property
from keywright.extraction.scoring import phrase_log_odds
from keywright.extraction.shape import describe_shape
from keywright.ranking import probability
from keywright.ranking.duplicates import fragments
from keywright.readers.comments import chunks
from keywright.readers.comments.small_talk import SmallTalk
from keywright.readers.comments.threads import Threads, stem_keys
from keywright.readers.interestfinder.equations import Parameters, interestingness
from keywright.readers.ranking.comment_statistics import CommentStatistics
from keywright.readers.ranking.frequencies import Frequencies, fullest_extension
from keywright.readers.ranking.stems import Stems
from keywright.readers.selection import Selection
from keywright.retrieval.idf import word_idf
from keywright.text import TEXT, find_phrases

CANDIDATES = 128
_MOST_CHARACTERS = 80
_PRIOR = 0.5
_LIKELY_ENOUGH = -4.0
"""Log-odds of being a keyphrase, below which a phrase loses score."""
_FRAGMENT = 0.8
"""A phrase is only a piece of a longer one that holds this share of its occurrences."""
_SHAPE = (
    "words", "one word", "letters", "Zipf of words", "Zipf of last word", "Chinese words", "nouns",
    "as name", "as gerund", "as no noun", "ends with acronym", "after determiner", "open left",
    "open right", "set apart",
)  # fmt: skip

Own = Callable[[Array, U64], Array]
"""What threads added to a site's counts, by thread and key."""


@dataclass(frozen=True)
class InterestCandidates:
    """The phrases of a batch of threads that could be interests."""

    threads: Threads
    rows: Selection
    frequencies: Frequencies  # by phrase
    extension: F32  # by phrase: the share of its occurrences that one longer phrase holds
    small_talk: SmallTalk  # by phrase
    idf: F32  # by word

    @classmethod
    def of(cls, threads: Threads, limit: int = CANDIDATES) -> Self:
        """Each thread's `limit` most salient phrases, rare words counting more."""
        tokens = threads.tokens
        phrases = find_phrases(tokens)
        frequencies = Frequencies.of(threads, phrases.start, phrases.groups)
        extension, idf = fullest_extension(phrases) / phrases.count, word_idf(tokens)
        first, last = phrases.first_start, phrases.first_end - 1
        weight = frequencies.salience * (1 + np.minimum(np.maximum(idf[first], idf[last]), 6))
        weight *= np.where((phrases.count > 1) | (first == last), np.float32(1), np.float32(0.5))
        weight[tokens.end[last] - tokens.start[first] > _MOST_CHARACTERS] = 0
        weight[threads.is_blocked(phrases.key)] = 0
        talk = SmallTalk.of(threads, phrases, frequencies)
        rows = Selection.best(phrases, weight * (1 - talk.chance), limit)
        return cls(threads, rows, frequencies, extension, talk, idf)

    @cached_property
    def keys(self) -> U64:
        """For each candidate, a key of its stems."""
        return stem_keys(self.threads.tokens, self.rows.start, self.rows.start + self.rows.size)

    @cached_property
    def comments(self) -> Array:
        """For each candidate, the number of comments in its thread."""
        tokens = self.threads.tokens
        return np.maximum(tokens.field[tokens.offsets[self.rows.document + 1] - 1] - TEXT, 0)

    @cached_property
    def log_odds(self) -> F32:
        """For each phrase, of being picked as a keyphrase."""
        return phrase_log_odds(self.threads.tokens, self.rows.phrases)

    @cached_property
    def prior(self) -> F32:
        """Until readers have spoken, they are presumed to care for the article's keyphrases."""
        chance = probability(self.log_odds[self.rows.phrase])
        chance *= 1 - self.small_talk.chance[self.rows.phrase]
        return np.asarray(_PRIOR * chance * np.exp(-self.comments), np.float32)

    @cached_property
    def quality(self) -> F32:
        """1 for what a person might search for, less for an unlikely phrase, 0 for a fragment."""
        phrases, phrase = self.rows.phrases, self.rows.phrase
        piece = (self.extension >= _FRAGMENT) & (phrases.count > 1)
        piece |= fragments(phrases, self.log_odds)
        # What readers bring up comes late and is in no title, which is no fault here.
        log_odds = self.log_odds[phrase] + np.log1p(self.frequencies.comments[phrase])
        quality: F32 = np.exp(np.minimum(log_odds - _LIKELY_ENOUGH, 0) / 4) * ~piece[phrase]
        return quality

    def describe(self) -> dict[str, Array]:
        """The features that need no archive."""
        rows, phrase = self.rows, self.rows.phrase
        shape = describe_shape(self.threads.tokens, rows.phrases, _SHAPE)
        idf = rows.mean(self.idf[rows.words])
        return {
            **{name: values[phrase] for name, values in shape.items()},
            "position": np.log1p(rows.start - self.threads.tokens.offsets[rows.document]),
            **self.frequencies.describe(phrase),
            **self._describe_words(),
            **self._describe_thread(),
            "extension": self.extension[phrase],
            "idf": idf,
            "listed as small talk": self.small_talk.listed[phrase],
            "small talk here": self.small_talk.chance[phrase],
            "salience": rows.relative(self.frequencies.salience[phrase]),
            "rare salience": rows.relative(self.frequencies.salience[phrase] * idf),
        }

    def describe_site(
        self, statistics: CommentStatistics, own: Own | None = None
    ) -> dict[str, Array]:
        """The features that come of the site's other threads."""
        rows, words = self.rows, self.rows.words
        tokens = self.threads.tokens
        stems, usual = tokens.stem[words], np.exp(-self.idf[words])
        by_word = statistics.describe(
            stems, usual, own(tokens.document[words], stems) if own else None
        )
        usual = np.exp(-rows.mean(self.idf[words]) * rows.size)
        whole = statistics.describe(
            self.keys, usual, own(rows.document, self.keys) if own else None
        )
        weight = self.frequencies.salience[rows.phrase] * -whole["thread frequency"].clip(max=-0.1)
        return {
            **{f"site {name}": values for name, values in whole.items()},
            **{f"site words {name}": rows.mean(values) for name, values in by_word.items()},
            "site salience": rows.relative(weight * (1.01 - whole["small talk"])),
            **self._describe_expected(by_word),
            "site size": np.full(len(weight), np.log1p(min(statistics.threads, 1000))),
        }

    @cached_property
    def _stems(self) -> Stems:
        return Stems.of(self.threads)

    def _describe_expected(self, site: dict[str, Array]) -> dict[str, Array]:
        """Two plain guesses at the words' gain, each held against the thread's best word."""
        rows, counts = self.rows, self._stems.frequencies
        stem = self._stems.numbers(rows.words)
        subject = np.asarray(1 - site["small talk"]) / 2
        raised = (0.7 * (counts.comments + counts.in_title) + np.sqrt(counts.in_text) / 4)[stem]
        lift = 12 * raised / (self.comments[rows.row] + 2) / np.exp(site["thread frequency"])
        gain = rows.mean(raised * np.log1p(lift) * subject)
        uses = (counts.in_title + counts.in_text + counts.in_comments)[stem]
        tfidf = rows.mean(uses * site["idf"] * (0.1 + subject))
        columns = {"expected gain": np.log(gain + 0.05)}
        for name, values in (("expected gain", gain), ("TF-IDF", tfidf)):
            best = greatest(values * (rows.size == 1), rows.document, len(rows.offsets), 0.05)
            columns[f"{name} against best"] = np.minimum(values / best[rows.document], 2)
            columns[f"best {name}"] = np.log(best)[rows.document]
            columns[f"rank by {name}"] = np.log1p(rows.ranks(values / np.minimum(rows.size, 2)))
        return columns

    def _describe_words(self) -> dict[str, Array]:
        threads, rows, words = self.threads, self.rows, self.rows.words
        stems, units = self._stems, chunks.words(threads.tokens)
        scored = interestingness(threads, units, Parameters())
        score = scored.score[scored.terms.of[units.start.searchsorted(words)]]
        stem, described = stems.numbers(words), stems.describe(self.idf)
        return {f"words {name}": rows.mean(values[stem]) for name, values in described.items()} | {
            "words salience": rows.relative(rows.mean(stems.frequencies.salience[stem])),
            "interestfinder": np.sqrt(rows.relative(rows.mean(score))),
        }

    def _describe_thread(self) -> dict[str, Array]:
        tokens, document = self.threads.tokens, self.rows.document
        length = np.bincount(tokens.document[tokens.field <= TEXT], minlength=tokens.documents)
        talk = np.diff(tokens.offsets) - length
        raised = self.frequencies.comments[self.rows.phrase]
        return {
            "article length": np.log1p(length.clip(max=20_000))[document],
            "comments length": np.log1p(talk.clip(max=20_000))[document],
            "thread size": np.log1p(self.comments.clip(max=200)),
            "share of comments": raised / (self.comments + 1),
            "article overlap": self._stems.article_overlap()[document],
        }
