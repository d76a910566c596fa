"""A linear SVM for each label, fitted against the documents that it is easily confused with."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    Mask,
    Postings,
    Sparse,
    SparseArrays,
    Stored,
    inline,
    kernel,
    rounded,
)
from keywright.caching import cached_property
from keywright.retrieval.linear import NO_BIAS, Scorer

_EPOCHS = 4
_RIDGE = 1.0
"""1 / 2C in the usual terms."""
_BIAS = 0.15**2
"""The square of the constant feature. With a larger one, few epochs end far from the optimum."""
_NEGLIGIBLE, _FEWEST_TERMS = 0.7, 90
"""Weights are dropped below this share of a typical entry in a vector of at least so many terms."""


@inline
def _dot(weights: F32, terms: I32, values: F32, first: int, end: int) -> float:
    # Two sums, since each addition must wait for the one before it.
    even = odd = np.float32(0)
    at, stop, one = np.uint64(first), np.uint64(end), np.uint64(1)
    while at + one < stop:
        even += weights[np.uint32(terms[at])] * values[at]
        odd += weights[np.uint32(terms[at + one])] * values[at + one]
        at += one + one
    if at < stop:
        even += weights[np.uint32(terms[at])] * values[at]
    return float(even + odd)


@inline
def _descend(vectors: SparseArrays, documents: I32, signs: F32, alpha: F32, weights: F32) -> float:
    """Dual coordinate descent on the squared hinge loss, as in LIBLINEAR. Returns the bias."""
    offsets, terms, values = vectors
    bias = NO_BIAS
    for epoch in range(_EPOCHS):
        for example in range(len(documents)):
            if alpha[example] < 0:
                continue
            first, end = offsets[documents[example]], offsets[documents[example] + 1]
            margin = signs[example] * (_dot(weights, terms, values, first, end) + bias)
            slope = margin - 1 + _RIDGE * alpha[example]
            step = max(-slope / (1 + _BIAS + _RIDGE), -alpha[example])
            if step != 0:
                alpha[example] += step
                change = np.float32(step * signs[example])
                bias += step * float(signs[example]) * _BIAS
                for at in range(np.uint64(first), np.uint64(end)):
                    weights[np.uint32(terms[at])] += change * values[at]
            elif epoch > 0:
                alpha[example] = -1  # beyond the margin: not looked at again
    return bias


@kernel
def _fit_labels(
    vectors: SparseArrays,
    examples: SparseArrays,
    label: int,
    least: float,
    scratch: tuple[F32, F32],
    fitted: tuple[F32, I64, I32, F32],
) -> int:
    """Go from `label` on while `fitted` surely has room. Returns the next label to fit."""
    (offsets, terms, _), (bounds, documents, signs) = vectors, examples
    (alpha, weights), (bias, sizes, kept, kept_weights) = scratch, fitted
    count = 0
    while label < len(bias) and count + len(weights) <= len(kept):
        own, before = slice(bounds[label], bounds[label + 1]), count
        bias[label] = _descend(vectors, documents[own], signs[own], alpha[own], weights)
        for example in range(bounds[label], bounds[label + 1]):
            if alpha[example] > 0:
                first, end = offsets[documents[example]], offsets[documents[example] + 1]
                for at in range(np.uint64(first), np.uint64(end)):
                    term = np.uint32(terms[at])
                    kept[count], kept_weights[count] = term, weights[term]
                    count += abs(weights[term]) >= least
                    weights[term] = 0
        sizes[label] = count - before
        label += 1
    return label


@dataclass
class SVM(Stored):
    """One-against-the-rest classifiers, stored by term so that a query only sums lists."""

    weights: Postings = field(default_factory=Postings.empty)  # by term: labels and their weights
    bias: F32 = field(default_factory=lambda: np.zeros(0, np.float32))  # (labels)

    @classmethod
    def fit(cls, vectors: Sparse, terms: int, examples: Sparse) -> Self:
        """`examples` has a row a label: documents, weighted +1 if they carry it, else -1."""
        labels = len(examples)
        least = _NEGLIGIBLE / np.sqrt(max(len(vectors.items) / max(len(vectors), 1), _FEWEST_TERMS))
        alpha, bias = np.zeros(len(examples.items), np.float32), np.empty(labels, np.float32)
        sizes, label = np.zeros(labels, np.int64), 0
        parts: list[tuple[I32, F32]] = []
        room = terms + 2**21
        while label < labels or not parts:
            kept, weights = np.empty(room, np.int32), np.empty(room, np.float32)
            scratch, fitted = (alpha, np.zeros(terms + 1, np.float32)), (bias, sizes, kept, weights)
            done = _fit_labels(vectors.arrays, examples.arrays, label, least, scratch, fitted)
            count = sizes[label:done].sum()
            parts.append((kept[:count], weights[:count]))
            label = done
        term, weight = map(np.concatenate, zip(*parts, strict=True))
        owner = np.arange(labels, dtype=np.int32).repeat(sizes)
        return cls(Postings.of(int(term.max(initial=-1)) + 1, term, owner, rounded(weight)), bias)

    def biases(self, labels: Sparse) -> F32:
        """-1 for a label that is new since the fit."""
        return self._padded_bias.take(labels.items, mode="clip")

    def margins(
        self,
        vectors: Sparse,
        allowed: Mask,
        asked: Sparse,
        more: int = 0,
        favoured: Sparse | None = None,
    ) -> Sparse:
        """The asked labels and `more` allowed ones, with margins: above 0 is likelier than not.

        The others are the best by their margins plus their weights in `favoured`, of those that
        either speaks for.
        """
        favoured = Sparse.empty(len(asked)) if favoured is None else favoured
        return self._scorer.margins(vectors, allowed, asked, more, favoured)

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer.of(self.weights, self.bias)

    @cached_property
    def _padded_bias(self) -> F32:
        return np.append(self.bias, np.float32(NO_BIAS))


def training_examples(carried: Sparse, confused: Sparse, labels: int) -> Sparse:
    """By label and shuffled: the documents that carry it, and those it was wrongly proposed for.

    A document that carries no such label at all says nothing against any.
    """
    wrong = confused.where((carried.find(confused) < 0) & (carried.sizes[confused.rows] > 0))
    signed = carried.joined(wrong.weighted(np.full(len(wrong.items), -1)))
    order = np.random.default_rng(0).permutation(len(signed))
    shuffled = signed.take(order)
    lists = Postings.of(labels, shuffled.items, order[shuffled.rows], shuffled.weights)
    return Sparse.of(labels, *lists.entries(np.arange(labels)))
