"""Scoring many linear classifiers at once, from weights that are kept by term."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from keywright.arrays import (
    F32,
    I32,
    I64,
    Mask,
    Postings,
    PostingsArrays,
    Sparse,
    SparseArrays,
    inline,
    kernel,
    prefetch,
)
from keywright.arrays.heaps import item_of, keep_best
from keywright.arrays.postings import FIRST, SIZE, fetch

NO_BIAS = -1.0
"""That of a label which is new since the fit."""
_DENSE = 12
"""A term with weights for one label in so many gets a row with a byte for every label."""
_LINE = 64  # bytes that the processor fetches at once
_SHIFT = 16.0  # makes every margin positive, so that its bits are in its order

I8 = NDArray[np.int8]
Rows = tuple[I32, I8, F32]


@kernel
def _quantise(lists: PostingsArrays, terms: I64, table: I8, scales: F32) -> None:
    heads, labels, weights = lists
    for row in range(len(terms)):
        first, largest = heads[terms[row], FIRST], np.float32(1e-9)
        for at in range(first, first + heads[terms[row], SIZE]):
            largest = max(largest, abs(weights[at]))
        scales[row] = largest / 127
        for at in range(first, first + heads[terms[row], SIZE]):
            table[row, labels[at]] = np.rint(weights[at] / scales[row])


@inline
def _add_up(terms: I32, strengths: F32, lists: PostingsArrays, rows: Rows, sums: F32) -> None:
    (heads, labels, weights), (row_of, table, scales) = lists, rows
    for term in terms:
        if term < len(row_of) and row_of[term] >= 0:
            for label in range(0, min(table.shape[1], 16 * _LINE), _LINE):
                prefetch(table[row_of[term]], label)
    fetch(lists, terms, 2**30)
    for rank in range(len(terms)):
        term, strength = terms[rank], strengths[rank]
        if term < len(row_of) and row_of[term] >= 0:
            row, strength = table[row_of[term]], strength * scales[row_of[term]]
            for label in range(len(row)):
                sums[label] += strength * np.float32(row[label])
        elif term < len(heads):
            first = np.uint64(heads[term, FIRST])
            for at in range(first, first + np.uint64(heads[term, SIZE])):
                sums[np.uint32(labels[at])] += strength * weights[at]


@kernel
def _score(
    model: tuple[PostingsArrays, Rows, F32],
    vectors: SparseArrays,
    asked: SparseArrays,
    favoured: SparseArrays,
    allowed: Mask,
    found: SparseArrays,
    scratch: tuple[F32, I32, I64, I64],
) -> None:
    (lists, rows, bias), (offsets, terms, strengths), (ends, labels, margins) = (
        model,
        vectors,
        found,
    )
    floats, numbers, entries, best = scratch
    sums, favour, promise, bits, label_of = floats[0], floats[1], floats[2], numbers[2], numbers[3]
    width, count = rows[1].shape[1], 0
    for label in range(width):
        label_of[label] = label
    for row in range(len(offsets) - 1):
        own = slice(offsets[row], offsets[row + 1])
        _add_up(terms[own], strengths[own], lists, rows, sums)
        wanted = asked[1][asked[0][row] : asked[0][row + 1]]
        liked = favoured[1][favoured[0][row] : favoured[0][row + 1]]
        for at in range(len(liked)):
            favour[liked[at]] += favoured[2][favoured[0][row] + at]
        for label in wanted:
            favour[label], labels[count] = -np.inf, label
            count += 1
        size = min(width, len(allowed)) if len(best) else 0
        for label in range(size):
            shown = ((sums[label] > 0) | (favour[label] > 0)) & allowed[label]
            hope = sums[label] + bias[label] + favour[label] + np.float32(_SHIFT)
            promise[label] = hope if shown else np.float32(0)
        # Labels past the width have no weights, and a large vocabulary has many of them.
        for label in liked:
            if label >= width and favour[label] > 0 and allowed[label]:
                promise[size], label_of[size] = favour[label] + NO_BIAS + _SHIFT, label
                favour[label], size = 0, size + 1
        for rank in range(keep_best(bits[:size], label_of, np.int64(0), entries, numbers[4], best)):
            labels[count] = item_of(best[rank])
            count += 1
        for at in range(ends[row], count):
            label = labels[at]
            margins[at] = sums[label] + bias[label] if label < width else NO_BIAS
        ends[row + 1] = count
        for label in range(width):
            sums[label] = 0
        for label in liked:
            favour[label] = 0
        for label in wanted:
            favour[label] = 0


@dataclass(frozen=True)
class Scorer:
    """Common terms speak for or against most labels, and are added up faster as dense rows."""

    lists: PostingsArrays  # empty for the terms that have rows
    rows: Rows  # each term's row or -1, the (rows, width) weights, and each row's scale
    bias: F32  # (width)

    @classmethod
    def of(cls, weights: Postings, bias: F32) -> Self:
        """From the labels and their weights by term, and each label's bias."""
        fitted = max(weights.items.max(initial=-1), np.flatnonzero(bias != NO_BIAS).max(initial=-1))
        width, heads = int(fitted) + 1, weights.heads.copy()
        terms = np.flatnonzero(heads[:, SIZE] > max(width // _DENSE, 4))
        row_of = np.full(terms.max(initial=-1) + 1, -1, np.int32)
        row_of[terms] = np.arange(len(terms))
        table, scales = np.zeros((len(terms), width), np.int8), np.empty(len(terms), np.float32)
        _quantise(weights.arrays, terms, table, scales)
        heads[terms, SIZE] = 0
        return cls((heads, weights.items, weights.weights), (row_of, table, scales), bias[:width])

    def margins(
        self, vectors: Sparse, allowed: Mask, asked: Sparse, more: int, favoured: Sparse
    ) -> Sparse:
        """As `SVM.margins`."""
        room, size = len(asked.items) + len(asked) * more, max(len(allowed), len(self.bias))
        ends, labels = np.zeros(len(asked) + 1, np.int64), np.empty(room, np.int32)
        margins, floats = np.empty(room, np.float32), np.zeros((5, size), np.float32)
        scratch = floats, floats.view(np.int32), np.empty(size, np.int64), np.empty(more, np.int64)
        given = vectors.arrays, asked.arrays, favoured.arrays, allowed
        _score((self.lists, self.rows, self.bias), *given, (ends, labels, margins), scratch)
        return Sparse(ends, labels[: ends[-1]], margins[: ends[-1]])
