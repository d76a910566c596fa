"""Which keywords go together, and with which categories."""

from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import F32, I64, Array, Sparse, Stored, Tally, mix, owners, ranges, starts

_MOST_KEYWORDS = 40
"""Of one document, so that counting their pairs stays cheap."""


def _pairs(left: Sparse, right: Sparse) -> tuple[I64, I64]:
    """Every entry of `left` with every entry of the same row of `right`."""
    sizes = right.sizes[left.rows]
    return owners(starts(sizes)), ranges(right.offsets[left.rows], sizes)


@dataclass
class Company(Stored):
    """How many documents carried a keyword together with a label: a keyword or a category."""

    together: Tally = field(default_factory=Tally.empty)

    def count(self, keywords: Sparse, labels: Sparse, sign: int) -> None:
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
