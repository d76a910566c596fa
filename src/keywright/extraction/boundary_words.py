"""Boundary words: `proposed` seldom opens a keyphrase, and `基于` often precedes one."""

from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files

import numpy as np

from keywright.arrays import F32, U64, HashTable, kernel
from keywright.text import Phrases, Shape, Tokens
from keywright.text.phrases import PhraseArrays
from keywright.text.tokens import TokenArrays, near

FILE = "boundary_words.npz"

_MOST_GAIN = 0.7
"""In log-odds. More only tells what the corpora were about, and not what a keyphrase is like."""

NO_CUE = 0
_ALONE, _FIRST, _LAST, _BEFORE, _AFTER, _OPENING, _ENDING = (np.uint64(n << 32) for n in range(7))


@kernel
def _cues(tokens: TokenArrays, lemma: U64, phrases: PhraseArrays, found: U64) -> None:
    (_, shape, gap, start, end, folded), (_, _, _, firsts, pasts, _) = tokens, phrases
    for run in range(len(firsts)):
        first, last = firsts[run], pasts[run] - 1
        found[0, run] = lemma[first] + (_FIRST if last > first else _ALONE)
        if last > first:
            found[1, run] = lemma[last] + _LAST
        if near(gap, first):
            found[2, run] = lemma[first - 1] + _BEFORE
        if near(gap, last + 1):
            found[3, run] = lemma[last + 1] + _AFTER
        # A Chinese word that is new may still begin or end like known ones: 性, 法, 器.
        if shape[first] == Shape.HAN.value:
            found[4, run] = np.uint64(folded[start[first]]) + _OPENING
        if shape[last] == Shape.HAN.value:
            found[5, run] = np.uint64(folded[end[last] - 1]) + _ENDING


def cues(tokens: Tokens, phrases: Phrases) -> U64:
    """(cues, occurrences) a key for each word at an edge, in its role there, or NO_CUE."""
    kinds = 6 if tokens.any_chinese else 4
    found = np.zeros((kinds, len(phrases.start)), np.uint64)
    _cues(tokens.arrays, tokens.lemma, phrases.arrays, found)
    return found


@dataclass(frozen=True)
class BoundaryWords:
    """A logistic regression over the keys that `cues` gives."""

    keys: HashTable
    weights: F32  # (keys + 1) log-odds, and a last 0 for a cue that is not known

    def log_odds(self, tokens: Tokens, phrases: Phrases) -> F32:
        """What the words add to each phrase's log-odds, as a mean over its occurrences."""
        keys = cues(tokens, phrases)
        weights = self.weights.take(self.keys.find(keys.ravel())).reshape(keys.shape)
        total = reduce(np.add, weights)  # in one order, however many phrases there are
        mean: F32 = np.minimum(phrases.groups.sum(total) / phrases.count, _MOST_GAIN)
        return mean

    @staticmethod
    @cache
    def shipped() -> "BoundaryWords":
        """The weights that come with the package."""
        with (files("keywright") / "data" / "rankers" / FILE).open("rb") as file:
            arrays = np.load(file)
            return BoundaryWords(HashTable.of(arrays["keys"]), arrays["weights"].astype(np.float32))
