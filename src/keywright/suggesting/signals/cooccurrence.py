"""Keyword co-occurrence: which keywords go together, and with which categories."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import (
    F32,
    U64,
    Sparse,
    SparseArrays,
    Stored,
    Tally,
    kernel,
    mixed,
    padded,
)
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged

_MOST_KEYWORDS = 40
"""Of one document, so that counting their pairs stays cheap."""
_LIKELIEST = 5


@kernel
def _pair(left: SparseArrays, right: SparseArrays, keys: U64) -> None:
    count = 0
    for row in range(len(left[0]) - 1):
        for one in left[1][left[0][row] : left[0][row + 1]]:
            for other in right[1][right[0][row] : right[0][row + 1]]:
                keys[count] = mixed(one, other)
                count += 1


def _pairs(left: Sparse, right: Sparse) -> U64:
    """The key of every item of `left` with every item of the same row of `right`."""
    keys = np.empty(left.sizes.dot(right.sizes), np.uint64)
    _pair(left.arrays, right.arrays, keys)
    return keys


@kernel
def _average(
    asked: SparseArrays, likely: SparseArrays, together: F32, uses: F32, others: bool, chances: F32
) -> None:
    (offsets, keywords, _), (bounds, labels, weights), pair = asked, likely, 0
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            chance, total = 0.0, 1e-9
            for entry in range(bounds[row], bounds[row + 1]):
                weight = weights[entry] * (not others or keywords[at] != labels[entry])
                chance += weight * together[pair] / (uses[labels[entry]] + 1)
                total, pair = total + weight, pair + 1
            chances[at] = chance / total


@dataclass
class PairCounts(Stored):
    """How many documents carried a keyword together with a label: a keyword or a category."""

    together: Tally = field(default_factory=Tally.empty)

    def count(self, keywords: Sparse, labels: Sparse, sign: int) -> None:
        """Count each document's pairs in, or with a sign of -1 out."""
        keywords, labels = keywords.best(_MOST_KEYWORDS), labels.best(_MOST_KEYWORDS)
        self.together.add(_pairs(keywords, labels), sign)

    def expect(self, keywords: Sparse, likely: Sparse, uses: F32, *, others: bool) -> F32:
        """Each keyword's chance given each likely label, averaged by the labels' weights.

        `uses` counts each label's documents. With `others`, a keyword does not speak for itself.
        """
        together = self.together[_pairs(keywords, likely)][0]
        chances = np.empty(len(keywords.items), np.float32)
        _average(keywords.arrays, likely.arrays, together, uses, others, chances)
        return chances


@dataclass
class Cooccurrence(Signal):
    """Gives each keyword its chance beside the few that look likeliest so far."""

    pairs: PairCounts = field(default_factory=PairCounts)

    def count(self, tagged: Tagged, sign: int) -> None:
        self.pairs.count(tagged.keywords, tagged.keywords, sign)

    def describe(self, proposed: Proposed) -> None:
        keywords, columns = proposed.keywords, proposed.of_keywords
        lift = padded(np.exp(proposed.of_matches["keyphraseness"]), 0)[proposed.match]
        promise = columns["votes"] + columns["margin"] + 0.1 * lift - 0.3
        likely = keywords.weighted(np.minimum(np.maximum(promise, 1e-3), 2)).best(_LIKELIEST)
        uses = proposed.query.index.keywords.uses
        columns["co-occurrence"] = np.sqrt(self.pairs.expect(keywords, likely, uses, others=True))
