"""Keyword co-occurrence: which keywords go together, and with which categories."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import (
    F32,
    I64,
    Array,
    Sparse,
    Stored,
    Tally,
    mix,
    owners,
    picked,
    ranges,
    starts,
)
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged

_MOST_KEYWORDS = 40
"""Of one document, so that counting their pairs stays cheap."""
_LIKELIEST = 5


def _pairs(left: Sparse, right: Sparse) -> tuple[I64, I64]:
    """Every entry of `left` with every entry of the same row of `right`."""
    sizes = right.sizes[left.rows]
    return owners(starts(sizes)), ranges(right.offsets[left.rows], sizes)


@dataclass
class PairCounts(Stored):
    """How many documents carried a keyword together with a label: a keyword or a category."""

    together: Tally = field(default_factory=Tally.empty)

    def count(self, keywords: Sparse, labels: Sparse, sign: int) -> None:
        """Count each document's pairs in, or with a sign of -1 out."""
        keywords, labels = keywords.best(_MOST_KEYWORDS), labels.best(_MOST_KEYWORDS)
        keyword, label = _pairs(keywords, labels)
        self.together.add(mix(keywords.items[keyword], labels.items[label]), sign)

    def expect(self, keywords: Sparse, likely: Sparse, uses: Array, *, others: bool) -> F32:
        """Each keyword's chance given each likely label, averaged by the labels' weights.

        `uses` counts each label's documents. With `others`, a keyword does not speak for itself.
        """
        candidate, entry = _pairs(keywords, likely)
        keyword, label, weight = (
            keywords.items[candidate],
            likely.items[entry],
            likely.weights[entry],
        )
        if others:
            weight = weight * (keyword != label)
        chance = self.together[mix(keyword, label)][0] / (uses[likely.items] + 1)[entry]
        size = len(keywords.items)
        total = np.maximum(np.bincount(candidate, weight, size), 1e-9)
        return (np.bincount(candidate, weight * chance, size) / total).astype(np.float32)


@dataclass
class Cooccurrence(Signal):
    """Gives each keyword its chance beside the few that look likeliest so far."""

    pairs: PairCounts = field(default_factory=PairCounts)

    def count(self, tagged: Tagged, sign: int) -> None:
        self.pairs.count(tagged.keywords, tagged.keywords, sign)

    def describe(self, proposed: Proposed) -> None:
        keywords, columns = proposed.keywords, proposed.of_keywords
        lift = picked({"lift": np.exp(proposed.of_matches["keyphraseness"])}, proposed.match)[
            "lift"
        ]
        promise = columns["votes"] + columns["margin"] + 0.1 * lift - 0.3
        likely = keywords.weighted(np.clip(promise, 1e-3, 2)).best(_LIKELIEST)
        uses = proposed.query.index.keywords.uses
        columns["co-occurrence"] = np.sqrt(self.pairs.expect(keywords, likely, uses, others=True))
