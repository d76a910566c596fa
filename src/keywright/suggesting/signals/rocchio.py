"""Rocchio's classifier, as most concepts of a thesaurus have too few examples for an SVM."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import Mask, Postings, Sparse, rounded
from keywright.retrieval.search import scores_of
from keywright.suggesting.signals.protocol import Proposed, Signal, TrainingSet
from keywright.suggesting.thesaurus.hierarchy import spread

_EXAMPLES, _TERMS = 40, 150
"""The most documents in a concept's centroid, and the most terms kept of each and of it."""
_AT_ONCE = 2000  # concepts


@dataclass
class Rocchio(Signal):
    """Weights that wait for the next fit. With no thesaurus it adds no column."""

    centroids: Postings = field(default_factory=Postings.empty)  # by term

    def refit(self, training: TrainingSet, used: Mask) -> None:
        if not training.index.signals.thesaurus:
            return
        examples, vectors = training.by_keyword, training.vectors.best(_TERMS)
        examples = examples.where((examples.weights > 0) & used[examples.items]).best(_EXAMPLES)
        terms = Postings.of(len(vectors), vectors.rows, vectors.items, vectors.weights)
        parts = np.array_split(np.arange(len(examples)), len(examples) // _AT_ONCE + 1)
        sums = Sparse.stack([spread(examples.take(part), terms).best(_TERMS) for part in parts])
        length = np.sqrt(sums.sums(sums.weights**2), dtype=np.float32)
        weights = rounded(np.asarray(sums.weights / length[sums.rows], np.float32))
        self.centroids = Postings.of(
            training.index.terms.table.size, sums.items, sums.rows, weights
        )

    def describe(self, proposed: Proposed) -> None:
        query = proposed.query
        if query.reading:
            total = len(query.index.keywords)
            cosines = scores_of(query.vectors, self.centroids, total, proposed.keywords)
            proposed.of_keywords["centroid cosine"] = np.sqrt(cosines)
