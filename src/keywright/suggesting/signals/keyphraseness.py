"""Keyphraseness: how often these editors pick a phrase, or a word, when a text holds it."""

import math
from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    Tally,
    blank,
    group,
    inline,
    kernel,
    ranges,
)
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged
from keywright.text import TITLE, Gap

_ROLES = ("inside", "first", "last", "before", "after")
"""How a word can stand to a keyword that was picked."""
_USUAL = 0.1
"""The share of cases that a phrase or word is taken to be picked in, before any is seen."""
_COLUMNS = (
    *("times seen", "keyphraseness", "keyphraseness in title"),
    *("word keyphraseness", "word novelty"),
    *("first word keyphraseness", "first word novelty", "first word opens"),
    *("last word keyphraseness", "last word novelty", "last word closes"),
    *("left word borders", "left word belongs", "right word borders", "right word belongs"),
)
_SEEN, _INSIDE, _FIRST, _LAST, _BEFORE, _AFTER = range(1 + len(_ROLES))


@inline
def _share(picked: float, seen: float, prior: float) -> float:
    """A share, drawn towards the prior while there are few cases."""
    return (picked + 2 * prior) / (max(seen, picked) + 2)


@inline
def _lift(picked: float, seen: float, prior: float) -> float:
    """The log of a share against the usual one, so 0 where nothing is known."""
    return math.log(np.float32(_share(picked, seen, prior) / _USUAL))


@inline
def _describe_phrases(counts: F32, first: I64, field: I32, columns: F32) -> None:
    for phrase in range(len(counts)):
        seen, picked = counts[phrase, 0], counts[phrase, 1]
        columns[0, phrase], columns[1, phrase] = math.log1p(seen), _lift(picked, seen, _USUAL)
        if field[first[phrase]] == TITLE:
            anywhere = _share(picked, seen, _USUAL)
            columns[2, phrase] = _lift(counts[phrase, 3], counts[phrase, 2], anywhere)


@inline
def _describe_words(counts: F32, start: I64, end: I64, columns: F32) -> None:
    """From the counts of each phrase's words, one phrase after another."""
    last = -1
    for phrase in range(len(start)):
        first, last = last + 1, last + end[phrase] - start[phrase]
        for at in range(first, last + 1):
            word = counts[at]
            rate, novelty = (
                _lift(word[_INSIDE], word[_SEEN], _USUAL),
                1 / math.sqrt(1 + word[_SEEN]),
            )
            columns[0, phrase] += rate / (last + 1 - first)
            columns[1, phrase] += novelty / (last + 1 - first)
            for edge, role, column in ((first, _FIRST, 2), (last, _LAST, 5)):
                if at == edge:
                    columns[column, phrase], columns[column + 1, phrase] = rate, novelty
                    columns[column + 2, phrase] = math.log(_share(word[role], word[_INSIDE], 0.5))


@inline
def _describe_sides(
    counts: F32, gap: U8, runs: tuple[I32, I32], of: I64, count: F32, columns: F32
) -> None:
    """Whether the words on either side tend to border keywords, or to be part of them."""
    for side, edge, border in ((0, _LAST, _BEFORE), (1, _FIRST, _AFTER)):
        for run, phrase in enumerate(of):
            at = runs[side][run]
            if at < len(gap) and gap[at] < Gap.PAUSE.value:
                word = counts[side * len(of) + run]
                belongs = _share(word[_INSIDE] - word[edge], word[_SEEN], _USUAL)
                columns[2 * side, phrase] += (
                    _lift(word[border], word[_SEEN], _USUAL) / count[phrase]
                )
                columns[2 * side + 1, phrase] += belongs / count[phrase]


@kernel
def _describe(
    of_phrases: F32, of_words: F32, first: tuple[I64, I64], runs: tuple[I32, I32], of: I64,
    count: F32, field: I32, gap: U8, columns: F32,
) -> None:  # fmt: skip
    """`of_words` counts the phrases' own words, then those before each run, then those after."""
    _describe_phrases(of_phrases, first[0], field, columns)
    _describe_words(of_words, first[0], first[1], columns[3:])
    _describe_sides(of_words[len(of_words) - 2 * len(of) :], gap, runs, of, count, columns[11:])


@dataclass
class Keyphraseness(Signal):
    """Counts by phrase and by word."""

    phrases: Tally = field(default_factory=lambda: Tally.empty(4))
    """Documents in which a phrase was seen and picked, then the same for titles."""
    words: Tally = field(default_factory=lambda: Tally.empty(1 + len(_ROLES)))
    """Documents in which a word was seen, and in which it had each role."""

    def count(self, tagged: Tagged, sign: int) -> None:
        tokens, picked, signs = tagged.tokens, tagged.picked, sign * (tagged.keywords.sizes > 0)
        phrases, weight = tagged.matches.phrases, signs[tagged.matches.document]
        in_title = weight * (tokens.field[phrases.first_start] == TITLE)
        self.phrases.add(phrases.key, weight, weight * picked, in_title, in_title * picked)

        chosen = picked[phrases.groups.of]
        start, end = phrases.start[chosen], phrases.end[chosen]
        size = len(tokens.tag) + 1
        opened, closed = np.bincount(start, minlength=size), np.bincount(end, minlength=size)
        touching = np.append(tokens.gap < int(Gap.PAUSE), False)
        roles = (
            (opened - closed).cumsum()[:-1],
            opened[:-1],
            closed[1:],
            (opened * touching)[1:],
            (closed * touching)[:-1],
        )
        words = group(tokens.lemma, tokens.offsets)
        weight = signs[tokens.document[words.first]]
        columns = (weight * (words.sum(role) > 0) for role in roles)
        self.words.add(tokens.lemma[words.first], weight, *columns)

    def picked(self, forms: U64) -> F32:
        """How often each wording was given where the text held it."""
        picked: F32 = np.maximum(self.phrases[forms][1], 0)
        return picked

    def describe(self, proposed: Proposed) -> None:
        tokens, phrases = proposed.query.tokens, proposed.query.matches.phrases
        matrix, columns = blank(_COLUMNS, len(phrases.key))
        first, runs = (phrases.first_start, phrases.first_end), (phrases.start, phrases.end)
        words = np.concatenate([ranges(first[0], first[1] - first[0]), runs[0] - 1, runs[1]])
        of_phrases = np.maximum(self.phrases[phrases.key].T, 0)
        of_words = np.maximum(self.words[tokens.lemma.take(words, mode="clip")].T, 0)
        places = first, runs, phrases.groups.of, phrases.count
        _describe(of_phrases, of_words, *places, tokens.field, tokens.gap, matrix)
        proposed.of_matches |= columns
