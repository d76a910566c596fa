"""What these editors do with a phrase, or a word, when a text holds it."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import F32, Array, Mask, Stored, Tally, group
from keywright.signals.spotting import Spotted
from keywright.text import Gap, Tokens

_ROLES = ("inside", "first", "last", "before", "after")
"""How a word can stand to a keyword that was picked."""


def rate(picked: Array, seen: Array, prior: Array | float, weight: float = 2) -> F32:
    """The log of a share, drawn towards the prior while there are few cases."""
    share: F32 = np.log((picked + weight * prior) / (np.maximum(seen, picked) + weight))
    return share


@dataclass
class Habits(Stored):
    phrases: Tally = field(default_factory=lambda: Tally.empty(4))
    """Documents in which a phrase was seen and picked, then the same for titles."""
    words: Tally = field(default_factory=lambda: Tally.empty(1 + len(_ROLES)))
    """Documents in which a word was seen, and in which it had each role."""

    def count(self, tokens: Tokens, spotted: Spotted, picked: Mask, sign: Array) -> None:
        """Count each document `sign` times: 1 to learn it, -1 to forget it, 0 to pass it over."""
        phrases, weight = spotted.phrases, sign[spotted.document]
        in_title = weight * (tokens.field[phrases.first_start] == 0)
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
        weight = sign[tokens.document[words.first]]
        columns = (weight * (words.sum(role) > 0) for role in roles)
        self.words.add(tokens.lemma[words.first], weight, *columns)

    def describe(self, tokens: Tokens, spotted: Spotted) -> dict[str, Array]:
        phrases = spotted.phrases
        seen, picked, seen_in_title, picked_in_title = np.maximum(self.phrases[phrases.key], 0)
        pick_rate = rate(picked, seen, 0.1)
        in_title = tokens.field[phrases.first_start] == 0
        first, end = phrases.first_start, phrases.first_end
        word_seen, inside, as_first, as_last, before, after = np.maximum(
            self.words[tokens.lemma], 0
        )
        inner = rate(inside, word_seen, 0.1) + _CENTRE
        rarity = 1 / np.sqrt(1 + word_seen)
        touching = np.append(tokens.gap < int(Gap.PAUSE), False)

        def mean(values: Array) -> Array:
            # In whole numbers, whose running sum does not depend on the documents before.
            total = np.append(0, (values * 4096).astype(np.int64).cumsum())
            return (total[end] - total[first]) / (4096 * (end - first))

        def beside(values: Array, at: Array, touches: Array) -> Array:
            return phrases.groups.sum(values.take(at, mode="clip") * touches) / phrases.count

        left = phrases.start - 1, touching[phrases.start]
        right = phrases.end, touching[phrases.end]
        return {
            "times seen": np.log1p(seen),
            "pick rate": pick_rate + _CENTRE,
            "pick rate in title": in_title
            * (rate(picked_in_title, seen_in_title, np.exp(pick_rate)) + _CENTRE),
            "word pick rate": mean(inner),
            "word rarity": mean(rarity),
            "first word pick rate": inner[first],
            "last word pick rate": inner[end - 1],
            "first word opens": rate(as_first[first], inside[first], 0.5),
            "last word closes": rate(as_last[end - 1], inside[end - 1], 0.5),
            "first word rarity": rarity[first],
            "last word rarity": rarity[end - 1],
            "left word leads": beside(rate(before, word_seen, 0.1) + _CENTRE, *left),
            "right word follows": beside(rate(after, word_seen, 0.1) + _CENTRE, *right),
            "left word belongs": beside(np.exp(rate(inside - as_last, word_seen, 0.1)), *left),
            "right word belongs": beside(np.exp(rate(inside - as_first, word_seen, 0.1)), *right),
        }


_CENTRE = -float(np.log(0.1))
