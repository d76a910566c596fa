"""How often a document has a word, or a run of words."""

import numpy as np

from keywright.arrays import F32, I64, U8, U64, Groups, group, kernel
from keywright.text.phrases import extended
from keywright.text.tokens import Tokens


@kernel
def _keys(lemma: U64, shift: U64, gap: U8, start: I64, end: I64, keys: U64) -> None:
    for run in range(len(keys)):
        keys[run] = lemma[start[run]]
        for at in range(start[run] + 1, end[run]):
            keys[run] = extended(keys[run], lemma, shift, gap, at)


def run_keys(tokens: Tokens, start: I64, end: I64) -> U64:
    """The key that each run of words `start:end` would have as a phrase."""
    keys = np.empty(len(start), np.uint64)
    _keys(tokens.lemma, tokens.shift, tokens.gap, start, end, keys)
    return keys


def same_runs(tokens: Tokens, start: I64, end: I64) -> Groups:
    """The runs, given in order, gathered within each document by what they say."""
    return group(run_keys(tokens, start, end), start.searchsorted(tokens.offsets))


def run_counts(tokens: Tokens, start: I64, end: I64) -> F32:
    """For each of the runs, given in order, how many of them in its document say the same."""
    same = same_runs(tokens, start, end)
    return same.sum()[same.of]


def word_counts(tokens: Tokens, words: I64) -> F32:
    """How often each of the words occurs in its document."""
    wanted = np.zeros(tokens.documents, np.bool_)
    wanted[tokens.document[words]] = True
    at = np.flatnonzero(wanted[tokens.document])
    return run_counts(tokens, at, at + 1)[at.searchsorted(words)]
