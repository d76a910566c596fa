"""Trading relevance for coverage, by maximal marginal relevance."""

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Mask, group, kernel
from keywright.text import Phrases, Tokens


@kernel
def _pick(
    offsets: I64, start: I64, end: I64, word: I64, diversity: float, limit: int,
    said: Mask, scores: F32, order: I32,
) -> None:  # fmt: skip
    """A selection sort, in which each pick lowers the scores of the rows that share its words."""
    for document in range(len(offsets) - 1):
        first, stop = offsets[document], offsets[document + 1]
        for place in range(first, min(first + limit, stop)):
            best, best_score = place, -1.0
            for other in range(place, stop):
                row, repeated = order[other], 0
                for at in range(start[row], end[row]):
                    repeated += said[word[at]]
                score = scores[row] * (1 - diversity) ** repeated
                if score > best_score:
                    best, best_score = other, score
            row = order[best]
            order[best], order[place], scores[row] = order[place], row, best_score
            for at in range(start[row], end[row]):
                said[word[at]] = True


def diversified(
    tokens: Tokens,
    phrases: Phrases,
    offsets: I64,
    ranked: Array,
    scores: F32,
    diversity: float,
    limit: int,
) -> tuple[I32, F32]:
    """The rows in a new order for each document's first `limit` places, and each row's new score.

    A phrase loses the share `diversity` of its score for each word that a better phrase has too.
    """
    words = group(tokens.stem, tokens.offsets)
    said = np.zeros(len(words.first), np.bool_)
    order, scores = np.arange(len(ranked), dtype=np.int32), scores.copy()
    runs = phrases.first_start[ranked], phrases.first_end[ranked]
    _pick(offsets, *runs, words.of, float(diversity), min(limit, len(ranked)), said, scores, order)
    return order, scores
