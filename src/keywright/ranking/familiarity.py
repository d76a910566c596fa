"""Out-of-distribution detection: whether a text is like anything that an archive holds."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, Array, Columns, Sparse, Stored, greatest, owners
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


def _closeness(near: Sparse) -> F32:
    nearest = near.best(WITNESSES)
    return np.log(nearest.sums(nearest.weights) / WITNESSES + 0.01, dtype=np.float32)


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
        closeness = _closeness(near.where(near.items != sample[near.rows]))
        return cls(len(vectors), float(closeness.mean()), float(closeness.std()))

    def of(self, terms: Terms, bags: Bags, near: Sparse) -> F32:
        """Each text's chance of being the archive's kind, by its terms and nearest documents."""
        return probability(Ranker.shipped("familiarity").log_odds(self.describe(terms, bags, near)))

    def describe(self, terms: Terms, bags: Bags, near: Sparse) -> Columns:
        """The classifier's features, with an entry a text."""
        size, owner, held = len(bags), owners(bags.offsets), terms.document_frequency(bags.key)
        kinds = np.bincount(6 * owner + 2 * bags.kind + (held > 1), minlength=6 * size)
        by_kind = kinds.reshape(size, 3, 2)  # texts, kinds, and whether the archive shares it
        words = by_kind[:, WORD].sum(1)
        at = np.flatnonzero(bags.kind == WORD)
        owner, held, usual = owner[at], held[at], np.maximum(bags.usual[at], np.float32(1e-5))
        # Rare words tell the field: does the archive hold them more often than any text would?
        weight = (1 + np.log(bags.count[at])) * np.clip(-np.log10(usual), 0.2, 4)
        total, length = (
            np.bincount(owner, weight, size) + 1e-6,
            terms.words / (terms.documents or 1),
        )
        expected = terms.documents * -np.expm1(usual * np.float32(-length / 100))
        lift = np.log((held + 0.5) / (expected + 0.5))

        def mean(values: Array) -> Array:
            return np.bincount(owner, weight * values, size) / total

        archive = {
            "archive size": np.log1p(min(terms.documents, _LARGEST)),
            "archive's length": np.log1p(length),
            "share fitted": min(self.sampled / (terms.documents or 1), 1),
            "usual closeness": self.mean,
            "spread of closeness": self.spread,
        }
        return {name: np.full(size, value) for name, value in archive.items()} | {
            "length": np.log1p(np.minimum(words, _LARGEST)),
            "nearest cosine": np.log(greatest(near.weights, near.rows, size) + 0.01),
            "closeness": _closeness(near),
            "words held": mean(held > 0),
            "words expected": mean(-np.expm1(-expected)),
            "lift": mean(lift),
            "positive lift": mean(np.maximum(lift, 0)),
            "pairs held": np.sqrt(by_kind[:, PAIR, 1] / (words + 1)),
            "pieces held": by_kind[:, PIECE, 1] / (by_kind[:, PIECE].sum(1) + 1),
        }
