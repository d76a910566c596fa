"""A cheap first stage for new phrases, where an archive's editors seldom coin a keyword."""

import numpy as np

from keywright.arrays import I32, I64, U64, Sparse, kernel
from keywright.retrieval.tfidf import WORD, Bags
from keywright.text import Phrases, Tag, Tokens

_LEADING_WORDS = 4


@kernel
def _keep_holding(
    stem: U64, words: I64, leading: tuple[I64, I32], found: tuple[I32, I32, I64], keys: U64,
    marks: I32, runs: I32, kept: U64,
) -> int:  # fmt: skip
    """Note the `runs` that hold a leading stem, with their keys, and count them."""
    (offsets, firsts), (start, end, of), count, size = leading, found, 0, 0
    for document in range(len(words) - 1):
        for word in range(words[document], words[document + 1]):
            for first in firsts[offsets[document] : offsets[document + 1]]:
                count += stem[word] == stem[first]
            marks[word + 1] = count
    for run in range(len(start)):
        runs[0, size], runs[1, size], kept[size] = start[run], end[run], keys[of[run]]
        size += marks[end[run]] > marks[start[run]]
    return size


def promising(tokens: Tokens, bags: Bags, phrases: Phrases) -> Phrases:
    """The phrases that hold one of their text's leading nouns, by TF-IDF against general text.

    Whatever lengthens a phrase that is kept is kept too, so that fragments can still be told.
    """
    at = ((bags.kind == WORD) & (tokens.tag.take(bags.word) <= int(Tag.GERUND))).nonzero()[0]
    weight = bags.count[at] * -np.log(np.maximum(bags.usual[at], 1e-4))
    leading = Sparse(at.searchsorted(bags.offsets), bags.word[at], weight).best(_LEADING_WORDS)
    found, marks = (
        (phrases.start, phrases.end, phrases.groups.of),
        np.zeros(len(tokens.stem) + 1, np.int32),
    )
    runs, keys = (
        np.empty((2, len(phrases.start)), np.int32),
        np.empty(len(phrases.start), np.uint64),
    )
    stems = tokens.stem, tokens.offsets, (leading.offsets, leading.items)
    size = _keep_holding(*stems, found, phrases.key, marks, runs, keys)
    return Phrases.of(tokens, runs[0, :size], runs[1, :size], keys[:size])
