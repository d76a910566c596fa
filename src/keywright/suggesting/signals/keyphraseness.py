"""Keyphraseness: how often these editors pick a phrase, or a word, when a text holds it."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import (
    F32,
    U64,
    Array,
    Columns,
    Tally,
    group,
    owners,
    ranges,
    starts,
)
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged
from keywright.text import TITLE, Gap, Phrases, Tokens

_ROLES = ("inside", "first", "last", "before", "after")
"""How a word can stand to a keyword that was picked."""
_USUAL = 0.1
"""The share of cases that a phrase or word is taken to be picked in, before any is seen."""


def _share(picked: Array, seen: Array, prior: Array | float = _USUAL) -> F32:
    """A share, drawn towards the prior while there are few cases."""
    share: F32 = (picked + 2 * prior) / (np.maximum(seen, picked) + 2)
    return share


def _lift(picked: Array, seen: Array, prior: Array | float = _USUAL) -> F32:
    """The log of a share against the usual one, so 0 where nothing is known."""
    lift: F32 = np.log(_share(picked, seen, prior) / np.float32(_USUAL))
    return lift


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
        seen, picked, seen_in_title, picked_in_title = np.maximum(self.phrases[phrases.key], 0)
        in_title = tokens.field[phrases.first_start] == TITLE
        title_rate = _lift(picked_in_title, seen_in_title, _share(picked, seen))
        proposed.of_matches |= {
            "times seen": np.log1p(seen),
            "keyphraseness": _lift(picked, seen),
            "keyphraseness in title": in_title * title_rate,
            **self._describe_words(tokens, phrases),
            **self._describe_surroundings(tokens, phrases),
        }

    def _describe_words(self, tokens: Tokens, phrases: Phrases) -> Columns:
        sizes = phrases.first_end - phrases.first_start
        offsets = starts(sizes)
        lemmas = tokens.lemma[ranges(phrases.first_start, sizes)]
        seen, inside, as_first, as_last, _, _ = np.maximum(self.words[lemmas], 0)
        rate, novelty = _lift(inside, seen), 1 / np.sqrt(1 + seen)
        owner, first, last = owners(offsets), offsets[:-1], offsets[1:] - 1
        return {
            "word keyphraseness": np.bincount(owner, rate, len(sizes)) / sizes,
            "word novelty": np.bincount(owner, novelty, len(sizes)) / sizes,
            "first word keyphraseness": rate[first],
            "last word keyphraseness": rate[last],
            "first word opens": np.log(_share(as_first[first], inside[first], 0.5)),
            "last word closes": np.log(_share(as_last[last], inside[last], 0.5)),
            "first word novelty": novelty[first],
            "last word novelty": novelty[last],
        }

    def _describe_surroundings(self, tokens: Tokens, phrases: Phrases) -> Columns:
        """Whether the words on either side tend to border keywords, or to be part of them."""
        touching = np.append(tokens.gap < int(Gap.PAUSE), False)
        columns: Columns = {}
        for side, word, touches, edge, border in (
            ("left", phrases.start - 1, touching[phrases.start], "last", "before"),
            ("right", phrases.end, touching[phrases.end], "first", "after"),
        ):
            seen, *counts = np.maximum(self.words[tokens.lemma.take(word, mode="clip")], 0)
            role = dict(zip(_ROLES, counts, strict=True))
            borders, belongs = _lift(role[border], seen), _share(role["inside"] - role[edge], seen)
            columns[f"{side} word borders"] = phrases.groups.sum(borders * touches) / phrases.count
            columns[f"{side} word belongs"] = phrases.groups.sum(belongs * touches) / phrases.count
        return columns
