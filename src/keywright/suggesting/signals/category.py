"""The category classifier: a linear SVM, helped by the neighbours' votes."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, Array, Columns, Postings, Sparse, Stored, greatest, grown
from keywright.retrieval.knn import vote
from keywright.retrieval.svm import SVM
from keywright.suggesting.keywords import Names
from keywright.suggesting.signals.cooccurrence import Company

_SHORTLIST = 4
_SHARPNESS = 3.0
_UNLIKELY = 0.02


@dataclass
class Categories(Stored):
    names: Names
    uses: F32  # (categories) documents in each
    of_document: Postings  # by neighbour
    company: Company
    linear: SVM

    def count(self, categories: Sparse, keywords: Sparse, sign: int) -> None:
        self.uses = grown(self.uses, len(self.names))
        np.add.at(self.uses, categories.items, np.float32(sign))
        self.company.count(keywords, categories, sign)

    def shortlist(self, near: Sparse) -> Sparse:
        return vote(near, self.of_document, len(self.names)).share.best(_SHORTLIST)

    def predict(self, vectors: Sparse, near: Sparse, given: Sparse) -> Sparse:
        """Each document's two likeliest categories with their chances. A given one is certain."""
        asked = self.shortlist(near)
        margin = self.linear.margins(vectors, np.empty(len(self.names), np.bool_), asked).weights
        score = _SHARPNESS * margin + 0.5 * np.log(asked.weights + 1e-3)
        odds = np.exp(score - greatest(score, asked.rows, len(asked), -np.inf)[asked.rows])
        chances = asked.weighted(odds / asked.sums(odds)[asked.rows]).best(2)
        guessed = (chances.weights > _UNLIKELY) & (given.sizes[chances.rows] == 0)
        return given.joined(chances.where(guessed))

    def describe(self, keywords: Sparse, likely: Sparse, uses: Array, tagged: int) -> Columns:
        """How well keywords, of these `uses` in `tagged` documents, suit the likely categories."""
        chance = self.company.expect(keywords, likely, self.uses, others=False)
        lift = np.log((chance * tagged + 0.5) / (uses + 0.5))
        # With no category to go by, a keyword is as likely as anywhere.
        judged = likely.sizes[keywords.rows] > 0
        chance = np.where(judged, chance, uses / np.float32(tagged + 1))
        return {"category": np.sqrt(chance), "category lift": lift * judged}
