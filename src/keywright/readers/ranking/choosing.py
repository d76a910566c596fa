"""Greedy selection by marginal gain, so that each interest in a list says something new."""

import numpy as np

from keywright.arrays import F32, I64, Mask, best_of_each, greatest, group, kernel, starts
from keywright.ranking.duplicates import distinct
from keywright.readers.ranking.candidates import InterestCandidates
from keywright.readers.selection import Selection


@kernel
def _choose(
    offsets: I64, bounds: I64, words: I64, worth: F32, surplus: F32, quality: F32,
    limit: int, said: Mask, scores: F32,
) -> None:  # fmt: skip
    for document in range(len(offsets) - 1):
        for _ in range(limit):
            best, most = -1, 0.0
            for row in range(offsets[document], offsets[document + 1]):
                total, new, size = 0.0, 0, bounds[row + 1] - bounds[row]
                for word in words[bounds[row] : bounds[row + 1]]:
                    if not said[word]:
                        total, new = total + worth[word], new + 1
                score = quality[row] * (total / size + surplus[row] * (new / size) ** 2)
                if score > most:
                    best, most = row, score
            if best < 0:
                break
            scores[best] = most
            for word in words[bounds[best] : bounds[best + 1]]:
                said[word] = True


def choose(candidates: InterestCandidates, gain: F32, limit: int) -> Selection:
    """Each document's `limit` best candidates, given the `gain` that the ranker expects of each.

    A word's gain is its worth, and a phrase's is what it is worth beyond the mean of its words.
    A word that is in the list already adds nothing.
    """
    tokens, rows = candidates.threads.tokens, candidates.rows
    bounds, single = starts(rows.size), rows.size == 1
    words = group(tokens.stem[rows.words], bounds[rows.offsets])
    worth = greatest((gain * single)[rows.row], words.of, len(words.first))
    said, scores = np.zeros(len(worth), np.bool_), np.zeros(len(gain), np.float32)
    values = worth, gain * ~single + candidates.prior, candidates.quality
    depth = min(2 * limit, len(gain))
    _choose(rows.offsets, bounds, words.of, *values, depth, said, scores)
    offsets, best = best_of_each(scores, rows.offsets, depth)
    kept = np.flatnonzero(scores[best] > 0)
    offsets, best = kept.searchsorted(offsets), best[kept]
    offsets, kept = distinct(tokens, rows.phrases, offsets, rows.phrase[best], limit)
    best = best[kept]
    return Selection(rows.phrases, offsets, rows.phrase[best], np.minimum(scores[best], 1))
