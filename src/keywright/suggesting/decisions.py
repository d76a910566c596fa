"""What editors' verdicts on similar documents do to a score, at once and only there.

One verdict on a merely similar document says little, as editors' choices vary. Three that agree
are a wish.
"""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I64, U64, Array, HashTable, Postings, Sparse, greatest, mix

_COSINES, _WORTH = (0.06, 0.16, 0.7, 0.92), (0, 1, 1, 3)
"""A verdict is worth nothing on an unrelated document, one on a similar, three on the same."""
_NEAREST, _AGAINST_NEAREST = 0.45, (0.3, 0.6)
"""It also fades far behind the nearest neighbour, whose cosine is taken to be no higher."""

_REJECTIONS, _LOWERING = (0, 1, 2, 3), (0, 0.1, 2, 9)
"""By how much the log of a score falls."""

_ACCEPTANCES, _CHANCES = (1, 2, 3), (0, 0.6, 0.99)
_ENOUGH = 1.5
"""The worth of acceptances from which a new keyword gets its whole chance."""

_EARLIER = 0.3
"""The worth of an acceptance that came before the rejections, against one that came after."""


@dataclass(frozen=True)
class Verdicts:
    """Neighbours' verdicts on `rows` candidates."""

    rows: int
    row: I64
    neighbour: Array  # its number, which tells how late it came
    worth: Array

    def total(self, factor: Array | float = 1) -> Array:
        """Each candidate's summed worth of verdicts, each times its `factor`."""
        return np.bincount(self.row, self.worth * factor, self.rows)

    @property
    def earliest(self) -> F32:
        """Each candidate's first verdict, or infinity."""
        return -greatest(-self.neighbour, self.row, self.rows, -np.inf)


def by_worth(near: Sparse) -> Sparse:
    """Neighbours weighted by what their verdicts are worth."""
    nearest = np.minimum(near.weights[near.offsets[near.rows]], _NEAREST)
    standing = np.interp(near.weights / nearest, _AGAINST_NEAREST, (0, 1))
    return near.weighted(np.interp(near.weights, _COSINES, _WORTH) * standing)


def verdicts(close: Sparse, lists: Postings, forms: U64, document: I64, form: U64) -> Verdicts:
    """The entries of the neighbours' `lists` of keywords that are about a candidate."""
    voter, keyword, _ = lists.entries(close.items)
    wordings = HashTable()
    wording = wordings.add(mix(document, form))
    said = wordings.find(mix(close.rows[voter], forms[keyword]))
    # Variants of a keyword are rows of their own, and a verdict on one holds for all.
    variants = Postings.of(wordings.size, wording, np.arange(len(form)), np.zeros(len(form)))
    entry, row, _ = variants.entries(said[said >= 0])
    voter = voter[said >= 0][entry]
    return Verdicts(len(form), row.astype(np.int64), close.items[voter], close.weights[voter])


def lowering(rejections: Verdicts, acceptances: Verdicts, fitted: int) -> F32:
    """The factor on each score. Of acceptances before the rejections, the `fitted` do not count."""
    later = acceptances.neighbour >= rejections.earliest[acceptances.row]
    accepted = acceptances.total(np.where(later, 1, _EARLIER * (acceptances.neighbour >= fitted)))
    rejected = rejections.total()
    excess = rejected * (rejected / np.maximum(rejected + 2 * accepted, 1e-9)) ** 2
    return np.asarray(np.exp(-np.interp(excess, _REJECTIONS, _LOWERING)), np.float32)


def coined_chance(acceptances: Verdicts, close: Sparse, document: I64) -> F32:
    """For a keyword that the ranker never met: how it has fared on similar documents since."""
    accepted, chance = acceptances.total(), np.zeros(acceptances.rows, np.float32)
    count = np.bincount(acceptances.row, acceptances.worth > 0, acceptances.rows)
    rows = np.flatnonzero(count > 1)
    similar = close.take(document[rows])
    since = similar.items >= acceptances.earliest[rows][similar.rows]
    share = accepted[rows] / np.maximum(similar.sums(similar.weights * since), _ENOUGH)
    chance[rows] = np.minimum(share, 1) * np.interp(count[rows], _ACCEPTANCES, _CHANCES)
    return chance


def settled_chance(acceptances: Verdicts) -> F32:
    """A keyword just accepted for all but the same text is all but certain."""
    chance = np.interp(acceptances.worth, _WORTH[-2:], (0, _CHANCES[-1]))
    return greatest(chance, acceptances.row, acceptances.rows)
