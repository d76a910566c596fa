"""From scored phrases to a list in which each interest says something new."""

import numpy as np

from keywright.arrays import F32, I64, Mask, best_of_each, group, kernel
from keywright.readers.evidence import Ranked
from keywright.readers.subjects import Subjects


@kernel
def _choose(
    offsets: I64, word_offsets: I64, words: I64, scores: F32, limit: int, said: Mask, left: F32
) -> None:
    for document in range(len(offsets) - 1):
        for _ in range(limit):
            best, most = -1, 0.0
            for row in range(offsets[document], offsets[document + 1]):
                if scores[row] <= most:
                    continue
                own = words[word_offsets[row] : word_offsets[row + 1]]
                new = 0
                for word in own:
                    new += not said[word]
                if scores[row] * new / len(own) > most:
                    best, most = row, scores[row] * new / len(own)
            if best < 0:
                break
            left[best] = most
            for word in words[word_offsets[best] : word_offsets[best + 1]]:
                said[word] = True


def choose(subjects: Subjects, scores: F32, limit: int) -> Ranked:
    """Each document's `limit` best candidates.

    A candidate keeps only the share of its score that its words not yet in the list make up.
    """
    tokens, candidates = subjects.threads.tokens, subjects.candidates
    offsets, word_offsets = candidates.offsets, candidates.word_offsets
    words = group(tokens.stem[candidates.words], word_offsets[offsets]).of
    said, left = np.zeros(len(words), np.bool_), np.zeros(len(scores), np.float32)
    _choose(offsets, word_offsets, words, scores, min(limit, len(scores)), said, left)
    offsets, best = best_of_each(left, offsets, limit)
    kept = np.flatnonzero(left[best] > 0)
    best = best[kept]
    return Ranked(
        candidates.phrases, kept.searchsorted(offsets), candidates.phrase[best], left[best]
    )
