"""Out-of-distribution detection: whether a text is like anything that an archive holds."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, U8, Columns, Sparse, Stored, blank, constant, kernel
from keywright.ranking.ranker import Ranker, probability
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.tfidf import PAIR, PIECE, WORD, Bags, Terms

WITNESSES = 5
"""The nearest documents that are looked at."""

STRANGE, FAMILIAR = 0.175, 0.5
"""Below the one a text is a stranger, and between them it is doubtful. The classifier met as many
strangers as others, and users bring few."""

_SAMPLE = 200
_LARGEST = 10_000
"""The classifier has seen no larger archive, and no text of more distinct words."""
_COLUMNS = ["nearest cosine", "closeness", "length", "pairs held", "pieces held"]
_COLUMNS += ["words held", "words expected", "lift", "positive lift"]


@kernel
def _describe_neighbours(offsets: I64, cosines: F32, columns: F32) -> None:
    for text in range(len(offsets) - 1):
        nearest = total = 0.0
        for cosine in cosines[offsets[text] : min(offsets[text] + WITNESSES, offsets[text + 1])]:
            nearest, total = max(nearest, cosine), total + cosine
        columns[0, text] = math.log(nearest + 0.01)
        columns[1, text] = math.log(total / WITNESSES + 0.01)


@kernel
def _describe_terms(
    bags: tuple[I64, U8, F32, F32, F32], documents: int, length: float, columns: F32
) -> None:
    offsets, kinds, counts, usual, held = bags
    for text in range(len(offsets) - 1):
        words = pairs = pieces = pieces_held = 0
        total = 1e-6
        for at in range(offsets[text], offsets[text + 1]):
            pairs += kinds[at] == PAIR and held[at] > 1
            pieces += kinds[at] == PIECE
            pieces_held += kinds[at] == PIECE and held[at] > 1
            if kinds[at] != WORD:
                continue
            # Rare words tell the field: does the archive hold them more often than any text would?
            share = max(usual[at], np.float32(1e-5))
            rarity = min(max(-math.log(share) / math.log(10), 0.2), 4)
            weight = (1 + math.log(counts[at])) * rarity
            expected = documents * (1 - math.exp(-share * length / 100))
            lift = math.log(np.float32((held[at] + 0.5) / (expected + 0.5)))
            columns[3, text] += weight * (held[at] > 0)
            columns[4, text] += weight * (1 - math.exp(np.float32(-min(expected, 20))))
            columns[5, text] += weight * lift
            columns[6, text] += weight * max(lift, 0)
            words, total = words + 1, total + weight
        columns[0, text] = math.log1p(min(words, _LARGEST))
        columns[1, text], columns[2, text] = (
            math.sqrt(pairs / (words + 1)),
            pieces_held / (pieces + 1),
        )
        for mean in range(3, 7):
            columns[mean, text] /= total


@dataclass
class Familiarity(Stored):
    """How close an archive's own documents lie to each other, which a text is held against."""

    sampled: int = 0
    mean: float = 0.0
    spread: float = 0.0

    @classmethod
    def fit(cls, neighbours: Neighbours, vectors: Sparse) -> Self:
        """From the vectors of the documents that `neighbours` holds, in the same order."""
        if len(vectors) <= WITNESSES:
            return cls()
        sample = np.arange(0, len(vectors), -(-len(vectors) // _SAMPLE))
        near = neighbours.nearest(vectors.take(sample), WITNESSES + 1)
        others, (matrix, columns) = (
            near.where(near.items != sample[near.rows]),
            blank(_COLUMNS, len(near)),
        )
        _describe_neighbours(others.offsets, others.weights, matrix)
        closeness = columns["closeness"]
        return cls(len(vectors), float(closeness.mean()), float(closeness.std()))

    def of(self, terms: Terms, bags: Bags, near: Sparse) -> F32:
        """Each text's chance of being the archive's kind, by its terms and nearest documents."""
        return probability(Ranker.shipped("familiarity").log_odds(self.describe(terms, bags, near)))

    def describe(self, terms: Terms, bags: Bags, near: Sparse) -> Columns:
        """The classifier's features, with an entry a text. `near` has the nearest first."""
        length, (matrix, columns) = terms.words / (terms.documents or 1), blank(_COLUMNS, len(bags))
        _describe_neighbours(near.offsets, near.weights, matrix)
        own = bags.offsets, bags.kind, bags.count, bags.usual, terms.document_frequency(bags.key)
        _describe_terms(own, terms.documents, length, matrix[2:])
        archive = {
            "archive size": math.log1p(min(terms.documents, _LARGEST)),
            "archive's length": math.log1p(length),
            "share fitted": min(self.sampled / (terms.documents or 1), 1),
            "usual closeness": self.mean,
            "spread of closeness": self.spread,
        }
        return constant(archive, len(bags)) | columns
