"""From what each word and phrase promises to a list in which each interest says something new."""

import numpy as np

from keywright.arrays import F32, I64, Mask, best_of_each, greatest, group, kernel, owners
from keywright.ranking.duplicates import distinct
from keywright.readers.evidence import Ranked
from keywright.readers.ranking.subjects import Subjects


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


def choose(subjects: Subjects, promise: F32, limit: int) -> Ranked:
    """Each document's `limit` best candidates.

    A word's `promise` is its worth, and a phrase's is what it is worth beyond the mean of its
    words. A word that is in the list already adds nothing.
    """
    tokens, candidates = subjects.threads.tokens, subjects.candidates
    offsets, bounds = candidates.offsets, candidates.word_offsets
    words = group(tokens.stem[candidates.words], bounds[offsets])
    single = candidates.end - candidates.start == 1
    worth = greatest((promise * single)[owners(bounds)], words.of, len(words.first))
    said, scores = np.zeros(len(worth), np.bool_), np.zeros(len(promise), np.float32)
    values = worth, promise * ~single + subjects.presumed, subjects.quality
    depth = min(2 * limit, len(promise))
    _choose(offsets, bounds, words.of, *values, depth, said, scores)
    offsets, best = best_of_each(scores, offsets, depth)
    kept = np.flatnonzero(scores[best] > 0)
    offsets, best = kept.searchsorted(offsets), best[kept]
    offsets, kept = distinct(tokens, candidates.phrases, offsets, candidates.phrase[best], limit)
    best = best[kept]
    return Ranked(candidates.phrases, offsets, candidates.phrase[best], np.minimum(scores[best], 1))
