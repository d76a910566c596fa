"""A linear SVM for each label, fitted against the documents that it is easily confused with."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Lists, Sparse, Stored, grown, inline, kernel
from keywright.signals.search import scores_of

COST = 0.5
EPOCHS = 4
BIAS = 0.15
SMALLEST = 0.6
"""Weights nearer zero than this are dropped."""


@inline
def _dot(weights: F32, terms: I32, values: F32, first: int, end: int) -> float:
    # Two sums, since each addition must wait for the one before it.
    even = odd = np.float32(0)
    at, stop = np.uint64(first), np.uint64(end)
    while at + np.uint64(1) < stop:
        even += weights[np.uint32(terms[at])] * values[at]
        odd += weights[np.uint32(terms[at + np.uint64(1)])] * values[at + np.uint64(1)]
        at += np.uint64(2)
    if at < stop:
        even += weights[np.uint32(terms[at])] * values[at]
    return float(even + odd)


@kernel
def _fit_labels(
    offsets: I64, terms: I32, values: F32, bounds: I64, documents: I32, signs: F32,
    label: int, cost: float, epochs: int, smallest: float, BIAS: float,
    alpha: F32, weights: F32, bias: F32, sizes: I64, kept: I32, kept_weights: F32,
) -> int:  # fmt: skip
    """Dual coordinate descent on the squared hinge loss (Hsieh and others, 2008).

    Goes from `label` on until the output may overflow, and returns the next label to fit.
    """
    count, ridge = 0, 0.5 / cost
    while label < len(bias) and count + len(weights) <= len(kept):
        offset = -1.0
        for epoch in range(epochs):
            for example in range(bounds[label], bounds[label + 1]):
                if alpha[example] < 0:
                    continue
                first, end = offsets[documents[example]], offsets[documents[example] + 1]
                margin = signs[example] * (_dot(weights, terms, values, first, end) + offset)
                slope = margin - 1 + ridge * alpha[example]
                step = max(-slope / (1 + BIAS * BIAS + ridge), -alpha[example])
                if step == 0 and epoch > 0:
                    alpha[example] = -1  # well beyond the margin: not looked at again
                elif step != 0:
                    alpha[example] += step
                    change = np.float32(step * signs[example])
                    offset += change * BIAS * BIAS
                    for at in range(np.uint64(first), np.uint64(end)):
                        weights[np.uint32(terms[at])] += change * values[at]
        bias[label], before = offset, count
        for example in range(bounds[label], bounds[label + 1]):
            if alpha[example] > 0:
                first, end = offsets[documents[example]], offsets[documents[example] + 1]
                for at in range(np.uint64(first), np.uint64(end)):
                    term = np.uint32(terms[at])
                    kept[count], kept_weights[count] = term, weights[term]
                    count += abs(weights[term]) >= smallest
                    weights[term] = 0
        sizes[label] = count - before
        label += 1
    return label


@dataclass
class Linear(Stored):
    weights: Lists  # by term: labels and their weights
    bias: F32  # (labels)

    @classmethod
    def fit(cls, vectors: Sparse, terms: int, examples: Sparse) -> Self:
        """`examples` has a row a label: documents, weighted +1 if they carry it, else -1."""
        labels = len(examples)
        alpha, bias = np.zeros(len(examples.items), np.float32), np.empty(labels, np.float32)
        smallest = SMALLEST * np.sqrt(max(len(vectors), 1) / max(len(vectors.items), 1))
        sizes, parts, label = np.zeros(labels, np.int64), [], 0
        while label < labels or not parts:
            kept, weights = (np.empty(terms + 2**21, t) for t in (np.int32, np.float32))
            done = _fit_labels(
                *(vectors.offsets, vectors.items, vectors.weights),
                *(examples.offsets, examples.items, examples.weights),
                *(
                    label,
                    COST,
                    EPOCHS,
                    smallest,
                    BIAS,
                    alpha,
                    np.zeros(terms + 1, np.float32),
                    bias,
                ),
                *(sizes, kept, weights),
            )
            count = sizes[label:done].sum()
            parts.append((kept[:count], weights[:count]))
            label = done
        term, weight = map(np.concatenate, zip(*parts, strict=True))
        owner = np.arange(labels, dtype=np.int32).repeat(sizes)
        return cls(Lists.of(terms, term, owner, weight), bias)

    def margins(self, vectors: Sparse, labels: int, asked: Sparse) -> F32:
        """Positive where a label is likelier than not; -1 for one that is new since the fit."""
        bias = grown(self.bias, labels, -1)
        return scores_of(vectors, self.weights, labels, asked) + bias[asked.items]


def training_examples(carried: Sparse, confused: Sparse, labels: int) -> Sparse:
    """By label and shuffled: the documents that carry it, and those it was wrongly proposed for."""
    wrong = ~np.isin(confused.rows * labels + confused.items, carried.rows * labels + carried.items)
    label = np.concatenate([carried.items, confused.items[wrong]]).astype(np.int64)
    document = np.concatenate([carried.rows, confused.rows[wrong]])
    sign: Array = np.where(np.arange(len(label)) < len(carried.items), 1, -1)
    order = np.argsort(label << 32 | np.random.default_rng(0).integers(2**32, size=len(label)))
    return Sparse.of(labels, label[order], document[order], sign[order])
