"""The category classifier: a linear SVM, helped by the neighbours' votes."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, Lists, Sparse, Stored, greatest, grown
from keywright.signals.company import Company
from keywright.signals.linear import Linear
from keywright.signals.neighbours import vote
from keywright.signals.vocabulary import Names

_SHORTLIST = 5
_SHARPNESS = 3.0


@dataclass
class Categories(Stored):
    names: Names
    uses: F32  # (categories) documents in each
    of_document: Lists
    company: Company
    linear: Linear

    def count(self, categories: Sparse, keywords: Sparse, sign: int) -> None:
        self.uses = grown(self.uses, len(self.names))
        np.add.at(self.uses, categories.items, np.float32(sign))
        self.company.count(keywords, categories, sign)

    def shortlist(self, near: Sparse) -> Sparse:
        return vote(near, self.of_document).share.best(_SHORTLIST)

    def predict(self, vectors: Sparse, near: Sparse, given: Sparse) -> Sparse:
        """Each document's two likeliest categories with their chances. A given one is certain."""
        asked = self.shortlist(near)
        margin = self.linear.margins(vectors, len(self.names), asked)
        score = _SHARPNESS * margin + 0.5 * np.log(asked.weights + 1e-3)
        odds = np.exp(score - greatest(score, asked.rows, len(asked), -np.inf)[asked.rows])
        chances = asked.weighted(odds / asked.sums(odds)[asked.rows]).best(2)
        rows = np.arange(len(given))
        return Sparse.stack([chances, given]).take(np.where(given.sizes, len(given) + rows, rows))
