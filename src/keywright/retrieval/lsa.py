"""Latent topics, which let a keyword fit a document that shares few words with its carriers."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from keywright.arrays import F32, I32, I64, Array, Sparse, Stored, grown, kernel, rounded

TOPICS = 64
TERMS = 20_000
"""Only the commonest terms, which are numbered first, say anything about topics."""
_SAMPLE_ENTRIES = 1_000_000
_WHITENING = 0.35
_GRAIN = 1024
"""Places are whole multiples of its inverse, so that their sums are exact in any order."""


@kernel
def _combine(offsets: I64, items: I32, weights: F32, rows: F32, back: bool, sums: F32) -> None:
    """A sparse matrix times `rows`, or with `back` its transpose times `rows`."""
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            if items[at] < (len(sums) if back else len(rows)):
                weight = weights[at]
                source = rows[row] if back else rows[items[at]]
                target = sums[items[at]] if back else sums[row]
                for topic in range(len(target)):
                    target[topic] += weight * source[topic]


@kernel
def _cosines(offsets: I64, items: I32, places: F32, sums: F32, cosines: F32) -> None:
    for row in range(len(offsets) - 1):
        place = places[row]
        for at in range(offsets[row], offsets[row + 1]):
            centre = sums[items[at]]
            even = odd = length = more = np.float32(0)
            for topic in range(0, len(place), 2):
                even += place[topic] * centre[topic]
                odd += place[topic + 1] * centre[topic + 1]
                length += centre[topic] * centre[topic]
                more += centre[topic + 1] * centre[topic + 1]
            cosines[at] = (even + odd) / np.sqrt(length + more + np.float32(1e-6))


def _times(matrix: Sparse, rows: F32) -> F32:
    sums = np.zeros((len(matrix), TOPICS), np.float32)
    _combine(matrix.offsets, matrix.items, matrix.weights, rows, False, sums)
    return sums


def _add_back(matrix: Sparse, rows: F32, sums: F32) -> F32:
    _combine(matrix.offsets, matrix.items, matrix.weights, rows, True, sums)
    return sums


def _whitened(basis: F32, spread: Array, power: float, slack: float) -> F32:
    """The basis turned to the axes of `spread`, each scaled by its variance to the `-power`."""
    variance, axes = np.linalg.eigh((spread.T @ spread).astype(np.float64))
    scale = (np.maximum(variance, 0) + slack * variance.mean() + 1e-12) ** -power
    turned: F32 = basis @ (axes * scale).astype(np.float32)
    return turned


@dataclass
class LSA(Stored):
    """Latent semantic analysis, with a centroid for each keyword that documents move."""

    basis: F32  # (terms, TOPICS)
    centre: F32  # (TOPICS) the place of an average document
    sums: F32  # (keywords, TOPICS) of the places of each keyword's documents

    @classmethod
    def fit(cls, vectors: Sparse, terms: int) -> Self:
        """Latent semantic analysis of a sample, by subspace iteration."""
        sample = vectors.take(np.arange(0, len(vectors), len(vectors.items) // _SAMPLE_ENTRIES + 1))
        shape = min(terms, TERMS), TOPICS
        places = np.random.default_rng(0).standard_normal((len(sample), TOPICS), np.float32)
        with threadpool_limits(1):
            for _ in range(3):
                basis = _add_back(sample, places, np.zeros(shape, np.float32))
                basis = _whitened(basis, basis, 0.5, 1e-6)
                places = _times(sample, basis)
            centred = places - places.sum(0) / max(len(places), 1)
            basis = rounded(_whitened(basis, centred, _WHITENING, 0.1))
        centre = _times(sample, basis).sum(0) / max(len(places), 1)
        return cls(basis, centre, np.zeros((0, TOPICS), np.float32))

    def places(self, vectors: Sparse) -> F32:
        """(documents, TOPICS) of unit length."""
        places = _times(vectors, self.basis) - self.centre
        places /= np.sqrt(np.add.reduce(places * places, 1, keepdims=True)) + 1e-9
        return (np.rint(places * _GRAIN) / _GRAIN).astype(np.float32, copy=False)

    def count(self, vectors: Sparse, keywords: Sparse, total: int, sign: int) -> None:
        """Move the keywords, `total` in all, towards these documents, or with -1 back."""
        self.sums = _add_back(keywords, sign * self.places(vectors), grown(self.sums, total))

    def closeness(self, vectors: Sparse, asked: Sparse) -> F32:
        """The cosine of each document with each keyword asked of it."""
        cosines = np.empty(len(asked.items), np.float32)
        _cosines(asked.offsets, asked.items, self.places(vectors), self.sums, cosines)
        return cosines
