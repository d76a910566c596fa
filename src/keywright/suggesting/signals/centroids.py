"""How close a document lies to each keyword's centroid, by latent semantic analysis."""

from dataclasses import dataclass, field

from keywright.arrays import Sparse
from keywright.retrieval.lsa import LSA
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged, TrainingSet


@dataclass
class Centroids(Signal):
    """The basis is fitted, and the centroids are counted."""

    lsa: LSA = field(default_factory=lambda: LSA.fit(Sparse.empty(0), 0))

    def count(self, tagged: Tagged, sign: int) -> None:
        self.lsa.count(tagged.vectors, tagged.keywords, len(tagged.index.keywords), sign)

    def fit(self, training: TrainingSet) -> None:
        self.lsa = LSA.fit(training.vectors, training.index.terms.table.size)
        self.lsa.count(training.vectors, training.keywords, len(training.index.keywords), 1)

    def describe(self, proposed: Proposed) -> None:
        cosines = self.lsa.closeness(proposed.query.vectors, proposed.keywords)
        proposed.of_keywords["LSA cosine"] = cosines
