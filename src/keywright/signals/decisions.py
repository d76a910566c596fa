"""What editors' verdicts on similar documents do to a score, at once and only there."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I64, U64, Array, Lists, Sparse, Table, greatest, mix

_UNRELATED, _SIMILAR, _CLOSE, _SAME = 0.06, 0.2, 0.7, 0.92
"""Cosines. A verdict counts for nothing, once and three times from the first, second and last."""

_ENOUGH = 3.0
_STRENGTH = 2.0


@dataclass(frozen=True)
class Verdicts:
    """Neighbours' verdicts on candidates."""

    row: I64  # the candidate
    neighbour: Array  # its number, which tells how late it came
    weight: Array

    def total(self, rows: int) -> Array:
        return np.bincount(self.row, self.weight, rows)


def closeness(near: Sparse) -> Sparse:
    """Neighbours weighted by how much their verdicts count."""
    weight = np.interp(near.weights, (_UNRELATED, _SIMILAR, _CLOSE, _SAME), (0, 1, 1, _ENOUGH))
    return near.weighted(weight * np.minimum(weight, 1))


def verdicts(close: Sparse, lists: Lists, forms: U64, document: I64, form: U64) -> Verdicts:
    """The entries of the neighbours' `lists` of keywords that are about a candidate."""
    voter, keyword, _ = lists.entries(close.items)
    candidates = Table.of(mix(document, form))
    row_of = np.full(candidates.size + 1, -1)
    row_of[candidates.find(mix(document, form))] = np.arange(len(form))
    row = row_of[candidates.find(mix(close.rows[voter], forms[keyword]))]
    voter = voter[row >= 0]
    return Verdicts(row[row >= 0], close.items[voter], close.weights[voter])


def after_rejections(chance: F32, rejections: Verdicts, acceptances: Verdicts) -> F32:
    """Three rejections on similar documents all but silence a keyword, unless accepted since."""
    rows = len(chance)
    earliest = -greatest(-rejections.neighbour, rejections.row, rows, -np.inf)
    later = acceptances.neighbour >= earliest[acceptances.row]
    accepted = np.bincount(acceptances.row, acceptances.weight * later, rows)
    rejected = rejections.total(rows)
    balance = rejected / np.maximum(rejected + 2 * accepted, 1e-9)
    lowered: F32 = chance * np.exp(-_STRENGTH * np.minimum(rejected, _ENOUGH) * balance**2)
    return lowered.astype(np.float32)


def coined_chance(acceptances: Verdicts, chances_to_accept: Array) -> F32:
    """For a keyword that the ranker never met: its share of the similar documents decided since.

    One acceptance alone proves little, and is left to the ranker.
    """
    rows = len(chances_to_accept)
    accepted = acceptances.total(rows)
    count = np.bincount(acceptances.row, minlength=rows)
    share = accepted / (chances_to_accept + 0.15) * (1 - 1 / np.maximum(count, 1) ** 2.5)
    return np.asarray(share, np.float32)


def settled_chance(acceptances: Verdicts, rows: int) -> F32:
    """A keyword just accepted for all but the same text is all but certain."""
    return greatest((acceptances.weight - 1) / (_ENOUGH - 1) * 0.95, acceptances.row, rows)
