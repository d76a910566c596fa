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

    def expect(self, candidates: Sparse, likely: Sparse, uses: Array, same: bool) -> F32:
        """Each candidate's mean chance given each likely label, weighted by the labels' chances.

        `uses` counts each label's documents. With `same`, a keyword does not speak for itself.
        """
        candidate, entry = _pairs(candidates, likely)
        keyword, label = candidates.items[candidate], likely.items[entry]
        weight = likely.weights[entry] * ((keyword != label) if same else 1)
        chance = self.together[mix(keyword, label)][0] / (uses[label] + 1)
        size = len(candidates.items)
        total = np.bincount(candidate, weight, size)
        mean: F32 = np.bincount(candidate, weight * chance, size) / np.maximum(total, 1e-9)
        return mean.astype(np.float32)
