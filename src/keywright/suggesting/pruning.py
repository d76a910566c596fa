"""A cheap first stage for new phrases, where an archive's editors seldom coin a keyword."""

import numpy as np

from keywright.arrays import I32, I64, U64, Mask, Sparse, kernel
from keywright.retrieval.tfidf import WORD, Bags
from keywright.text import Phrases, Tag, Tokens

_LEADING_WORDS = 4


@kernel
def _holding(
    stem: U64, words: I64, leading: tuple[I64, I32], runs: tuple[I32, I32], marks: I32, kept: Mask
) -> None:
    (offsets, firsts), (start, end), count = leading, runs, 0
    for document in range(len(words) - 1):
        for word in range(words[document], words[document + 1]):
            for first in firsts[offsets[document] : offsets[document + 1]]:
                count += stem[word] == stem[first]
            marks[word + 1] = count
    for run in range(len(start)):
        kept[run] = marks[end[run]] > marks[start[run]]


def promising(tokens: Tokens, bags: Bags, phrases: Phrases) -> Phrases:
    """The phrases that hold one of their text's leading nouns, by TF-IDF against general text.

    Whatever lengthens a phrase that is kept is kept too, so that fragments can still be told.
    """
    at = ((bags.kind == WORD) & (tokens.tag.take(bags.word) <= int(Tag.GERUND))).nonzero()[0]
    weight = bags.count[at] * -np.log(np.maximum(bags.usual[at], 1e-4))
    leading = Sparse(at.searchsorted(bags.offsets), bags.word[at], weight).best(_LEADING_WORDS)
    marks, kept = np.zeros(len(tokens.stem) + 1, np.int32), np.empty(len(phrases.start), np.bool_)
    runs = phrases.start, phrases.end
    _holding(tokens.stem, tokens.offsets, (leading.offsets, leading.items), runs, marks, kept)
    at = kept.nonzero()[0]
    return Phrases.of(
        tokens, phrases.start[at], phrases.end[at], phrases.key[phrases.groups.of[at]]
    )
