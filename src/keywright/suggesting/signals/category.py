"""The category classifier: a linear SVM, helped by the neighbours' votes."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from keywright.arrays import (
    F32,
    I64,
    Mask,
    Postings,
    Sparse,
    SparseArrays,
    blank,
    grown,
    kernel,
    rows_by_name,
)
from keywright.ranking.familiarity import FAMILIAR, STRANGE
from keywright.retrieval.knn import vote
from keywright.retrieval.svm import SVM
from keywright.suggesting.signals.cooccurrence import PairCounts
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged, TrainingSet

if TYPE_CHECKING:
    from keywright.suggesting.index import SuggestQuery

_SHORTLIST = 4
_SHARPNESS = 3.0
_UNLIKELY = 0.02
_COLUMNS = "category", "category lift"
_row = rows_by_name(_COLUMNS)


@kernel
def _describe(
    keywords: SparseArrays, categories: I64, chances: F32, uses: F32, tagged: int, columns: F32
) -> None:
    offsets, items, _ = keywords
    for document in range(len(offsets) - 1):
        judged = categories[document + 1] > categories[document]
        for at in range(offsets[document], offsets[document + 1]):
            # With no category to go by, a keyword is as likely as anywhere.
            chance = chances[at] if judged else uses[items[at]] / (tagged + 1)
            lift = np.log(np.float32((chance * tagged + 0.5) / (uses[items[at]] + 0.5)))
            columns[_row("category"), at] = np.sqrt(chance)
            columns[_row("category lift"), at] = lift if judged else 0


@dataclass
class Categories(Signal):
    """Predicts a document's category, and tells how well each keyword suits it."""

    uses: F32 = field(default_factory=lambda: np.zeros(0, np.float32))  # documents in each
    public: F32 = field(default_factory=lambda: np.zeros(0, np.float32))  # published ones
    pairs: PairCounts = field(default_factory=PairCounts)
    svm: SVM = field(default_factory=SVM)

    def count(self, tagged: Tagged, sign: int) -> None:
        self.uses = grown(self.uses, len(tagged.index.categories))
        np.add.at(self.uses, tagged.categories.items, np.float32(sign))
        self.public = grown(self.public, len(self.uses))
        public = tagged.categories.where(tagged.published[tagged.categories.rows])
        np.add.at(self.public, public.items, np.float32(sign))
        self.pairs.count(tagged.keywords, tagged.categories, sign)

    def refit(self, training: TrainingSet, used: Mask) -> None:
        examples = training.by_category.where(used[training.by_category.items])
        self.svm = SVM.fit(training.vectors, training.index.terms.table.size, examples)

    def shortlist(self, near: Sparse, category_of: Postings) -> Sparse:
        """The few categories that each document's neighbours vote for."""
        return vote(near, category_of, len(self.uses)).share.best(_SHORTLIST)

    def margins(self, vectors: Sparse, asked: Sparse) -> Sparse:
        """The asked categories, weighted by their SVMs' margins."""
        return self.svm.margins(vectors, self.public > 0, asked)

    def predict(self, margins: Sparse, asked: Sparse, given: Sparse) -> Sparse:
        """The two likeliest of each shortlist, with their chances. A given one is certain."""
        if not len(asked.items):
            return given
        # Margins are small, so this cannot overflow.
        odds = np.exp(_SHARPNESS * margins.weights) * np.sqrt(asked.weights + 1e-3)
        chances = asked.weighted(odds / asked.sums(odds)[asked.rows]).best(2)
        guessed = (chances.weights > _UNLIKELY) & (given.sizes[chances.rows] == 0)
        return given.joined(chances.where(guessed))

    def tenable(self, query: "SuggestQuery", guessed: Sparse) -> Mask:
        """Which guesses may be shown. For a doubtful text the SVM must be for the category."""
        least = np.where(query.category_margins.values(guessed) > 0, STRANGE, FAMILIAR)
        familiar = query.familiarity[guessed.rows] >= least
        return np.asarray(
            familiar & ~query.unreadable[guessed.rows] & (self.public[guessed.items] > 0)
        )

    def describe(self, proposed: Proposed) -> None:
        index, keywords, likely = proposed.query.index, proposed.keywords, proposed.query.categories
        chance = self.pairs.expect(keywords, likely, self.uses, others=False)
        matrix, columns = blank(_COLUMNS, len(chance))
        _describe(
            keywords.arrays, likely.offsets, chance, index.keywords.uses, index.tagged, matrix
        )
        proposed.of_keywords |= columns
