"""Keywords that are names or acronyms, which an ordinary word spelt alike does not mean."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from keywright.arrays import F32, I32, U64, Array, HashTable, Mask, Sparse, Stored, Tally, mix
from keywright.suggesting.matching import Matches
from keywright.text import TITLE, Gap, Shape, Tag, Tokens
from keywright.text.keys import string_keys
from keywright.text.lexicon import numbered, read_arrays

_STYLE = 0.75
"""Where more than this share of wordings have a capital, or are in capitals, it means nothing."""
_EVIDENCE = 0.1
"""The share of a keyword's documents that, by writing it in lower case, show it to be meant."""


@cache
def _ordinary_words() -> HashTable:
    return numbered(read_arrays("ordinary")["words"])


@dataclass
class Casing(Stored):
    """How keywords and their synonyms are written, where they are spelt like an English word."""

    homographs: Tally = field(default_factory=lambda: Tally.empty(5))
    """By keyword and lemma: wordings in lower case, with a capital, of those the ones that are
    mostly names, wordings in capitals, and the keyword's documents that had it in lower case."""
    shapes: F32 = field(default_factory=lambda: np.zeros(len(Shape), np.float32))
    """How many labels open with a word of each shape."""

    def enter(self, wordings: Tokens, keywords: I32, labels: bool) -> None:
        """Take in wordings, a document each, of these keywords. Only `labels` show the style."""
        sizes = np.diff(wordings.offsets)
        first = wordings.offsets[:-1][sizes > 0]
        self.shapes += labels * np.bincount(wordings.shape[first], minlength=len(Shape))
        word = wordings.offsets[:-1][sizes == 1]
        spelt = string_keys([written.lower() for written in wordings.written(word, word + 1)])
        word = word[_ordinary_words().find(spelt) >= 0]
        lower, capital, upper = (
            wordings.has(s)[word] for s in (Shape.LOWER, Shape.CAPITAL, Shape.UPPER)
        )
        name = capital & wordings.has(Tag.NAME)[word]
        keys = mix(keywords[wordings.document[word]], wordings.lemma[word])
        self.homographs.add(keys, lower, capital, name, upper)

    def count(
        self, tokens: Tokens, matches: Matches, carried: Sparse, match: I32, sign: int
    ) -> None:
        """Count in or out the `carried` keywords whose `match` is an ordinary word."""
        at, keys = self._homographs(tokens, matches, carried, match)
        if len(at):
            self.homographs.add(keys, 0, 0, 0, 0, sign * _as_words(tokens, matches)[0][match[at]])

    def mistaken(
        self, tokens: Tokens, matches: Matches, keywords: Sparse, match: I32, uses: F32
    ) -> Mask:
        """Which of the documents' `keywords` are names whose `match` is only an ordinary word."""
        mistaken = np.zeros(len(match), np.bool_)
        at, keys = self._homographs(tokens, matches, keywords, match)
        if not len(at):
            return mistaken
        lower, capital, name, upper, meant = self.homographs[keys]
        doubted = (lower == 0) & (meant <= _EVIDENCE * uses[keywords.items[at]])
        if not np.count_nonzero(doubted):
            return mistaken
        lowers, capitals, uppers = self.shapes[[Shape.LOWER, Shape.CAPITAL, Shape.UPPER]]
        name = capital if capitals + uppers <= _STYLE * (lowers + capitals + uppers) else name
        acronym = (upper > 0) & (uppers <= _STYLE * (lowers + capitals + uppers + 4))
        no_name, no_acronym = (each[match[at]] for each in _as_words(tokens, matches))
        mistaken[at] = doubted & np.where(capital > 0, (name > 0) & no_name, acronym & no_acronym)
        return mistaken

    def _homographs(
        self, tokens: Tokens, matches: Matches, keywords: Sparse, match: I32
    ) -> tuple[Array, U64]:
        at = (match >= 0).nonzero()[0]
        keys = mix(keywords.items[at], tokens.lemma[matches.phrases.first_start[match[at]]])
        found = self.homographs.table.find(keys) >= 0
        return at[found], keys[found]


def _as_words(tokens: Tokens, matches: Matches) -> tuple[Mask, Mask]:
    """Which matches are always one and the same word that is no name, and that is no acronym."""
    phrases = matches.phrases
    word, any_of = phrases.start, phrases.groups.sum
    lemma = tokens.lemma[phrases.first_start][phrases.groups.of]
    same = any_of((phrases.end - word > 1) | (tokens.lemma[word] != lemma)) == 0
    lower = tokens.shape[word] == int(Shape.LOWER)
    # A capital says nothing in a title, or at the start of a sentence.
    telling = (tokens.field[word] != TITLE) & (tokens.gap[word] < int(Gap.SENTENCE))
    acronym = tokens.shape[word] > int(Shape.CAPITAL)
    no_name = same & (any_of(lower) > 0) & (any_of(~lower & telling) == 0)
    return no_name, same & (any_of(acronym) == 0)
