"""Boundary words: `proposed` seldom opens a keyphrase, and `基于` often precedes one."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from keywright.arrays import F32, U64, HashTable
from keywright.text import Gap, Phrases, Shape, Tokens

FILE = "boundary_words.npz"

_MOST_GAIN = 0.7
"""In log-odds. More only tells what the corpora were about, and not what a keyphrase is like."""

NO_CUE = 0
_ALONE, _FIRST, _LAST, _BEFORE, _AFTER, _OPENING, _ENDING = (np.uint64(n << 32) for n in range(7))


def cues(tokens: Tokens, phrases: Phrases) -> U64:
    """(cues, occurrences) a key for each word at an edge, in its role there, or NO_CUE."""
    start, end, lemma = phrases.start, phrases.end, tokens.lemma
    joined = np.append(tokens.gap < int(Gap.PAUSE), False)
    longer = end - start > 1
    found = [
        lemma.take(start) + _ALONE + longer * _FIRST,
        (lemma.take(end - 1) + _LAST) * longer,
        (lemma.take(start - 1) + _BEFORE) * joined.take(start),
        (lemma.take(end, mode="clip") + _AFTER) * joined.take(end),
    ]
    # A Chinese word that is new may still begin or end like known ones: 性, 法, 器.
    han = tokens.has(Shape.HAN)
    if han.any():
        opening = tokens.folded.take(tokens.start).astype(np.uint64) + _OPENING
        ending = tokens.folded.take(tokens.end - 1).astype(np.uint64) + _ENDING
        found += [(opening * han).take(start), (ending * han).take(end - 1)]
    return np.stack(found)


@dataclass(frozen=True)
class BoundaryWords:
    """A logistic regression over the keys that `cues` gives."""

    keys: HashTable
    weights: F32  # (keys + 1) log-odds, and a last 0 for a cue that is not known

    def log_odds(self, tokens: Tokens, phrases: Phrases) -> F32:
        """What the words add to each phrase's log-odds, as a mean over its occurrences."""
        total = np.zeros(len(phrases.start), np.float32)
        for keys in cues(tokens, phrases):
            total += self.weights.take(self.keys.find(keys))
        mean: F32 = np.minimum(phrases.groups.sum(total) / phrases.count, _MOST_GAIN)
        return mean

    @staticmethod
    @cache
    def shipped() -> "BoundaryWords":
        """The weights that come with the package."""
        with (files("keywright") / "data" / "rankers" / FILE).open("rb") as file:
            arrays = np.load(file)
            return BoundaryWords(HashTable.of(arrays["keys"]), arrays["weights"].astype(np.float32))
