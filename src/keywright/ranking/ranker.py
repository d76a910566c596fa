"""The ranker: a small network that gives each row of features its log-odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import numpy as np

from keywright.arrays import F32, Array, Stored, inline, kernel

STRIDE = 8
"""Every layer's inputs are padded to a multiple of this, as the kernel takes them so."""

LEAST_SPREAD = 0.05

_BLOCK = 128


def probability(log_odds: Array) -> F32:
    """The logistic function."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * log_odds), np.float32)


def as_shown(scores: Array) -> Array:
    """Scores to the four decimals that users see, so that a threshold can be read off them."""
    return scores.astype(np.float64).round(4)


def as_matrix(features: Mapping[str, Array], names: Sequence[str]) -> F32:
    """(padded features, rows) the named columns."""
    matrix = np.empty((-(-len(names) // STRIDE) * STRIDE, len(features[names[0]])), np.float32)
    for row, name in enumerate(names):
        matrix[row] = features[name]
    matrix[len(names) :] = 0
    return matrix


@inline
def _layer(weights: F32, bias: F32, inputs: F32, start: Any, size: int, outputs: F32) -> None:
    stop = start + size
    for unit in range(len(bias)):
        out = outputs[unit]
        for row in range(size):
            out[row] = bias[unit]
        for f in range(0, weights.shape[1], STRIDE):
            w = weights[unit]
            a, b = inputs[f][start:stop], inputs[f + 1][start:stop]
            c, d = inputs[f + 2][start:stop], inputs[f + 3][start:stop]
            e, g = inputs[f + 4][start:stop], inputs[f + 5][start:stop]
            h, i = inputs[f + 6][start:stop], inputs[f + 7][start:stop]
            wa, wb, wc, wd = w[f], w[f + 1], w[f + 2], w[f + 3]
            we, wg, wh, wi = w[f + 4], w[f + 5], w[f + 6], w[f + 7]
            for row in range(size):
                low = out[row] + wa * a[row] + wb * b[row] + wc * c[row] + wd * d[row]
                out[row] = low + we * e[row] + wg * g[row] + wh * h[row] + wi * i[row]
        for row in range(size):
            out[row] = max(out[row], np.float32(0))


@kernel
def _forward(
    inputs: F32, w1: F32, b1: F32, w2: F32, b2: F32, w3: F32, one: F32, two: F32, log_odds: F32
) -> None:
    for start in range(0, len(log_odds), _BLOCK):
        size = min(_BLOCK, len(log_odds) - start)
        _layer(w1, b1, inputs, start, size, one)
        _layer(w2, b2, one, np.int64(0), size, two)
        out = log_odds[start : start + size]
        for unit in range(len(w3)):
            weight, hidden = w3[unit], two[unit]
            for row in range(size):
                out[row] += weight * hidden[row]


@dataclass
class Ranker(Stored):
    """Two rectified layers. The first takes raw features: their scaling is folded into it."""

    names: list[str]
    centre: F32  # (inputs) the features' means and spreads where fitting began
    spread: F32
    w1: F32  # (first layer, inputs)
    b1: F32
    w2: F32  # (second layer, first layer)
    b2: F32
    w3: F32  # (second layer)
    b3: F32  # (1)

    def log_odds(self, features: Mapping[str, Array]) -> F32:
        """A row's result does not depend on the rows beside it, which BLAS would not promise."""
        inputs = as_matrix(features, self.names)
        one, two = (np.empty((len(bias), _BLOCK), np.float32) for bias in (self.b1, self.b2))
        log_odds = np.full(inputs.shape[1], self.b3[0], np.float32)
        _forward(inputs, self.w1, self.b1, self.w2, self.b2, self.w3, one, two, log_odds)
        return log_odds

    def widened(self, features: Mapping[str, Array]) -> Self:
        """The same ranker, which also takes those of the features that it lacked, at no weight."""
        new = [name for name in features if name not in self.names]
        if not new:
            return self
        size = len(self.names)
        added = 0, len(new) + -(size + len(new)) % STRIDE
        centre, spread = np.pad(self.centre[:size], added), np.pad(self.spread[:size], added)
        for at, name in enumerate(new, size):
            centre[at], spread[at] = features[name].mean(), features[name].std()
        w1, spread = np.pad(self.w1[:, :size], ((0, 0), added)), np.maximum(spread, LEAST_SPREAD)
        return replace(self, names=self.names + new, centre=centre, spread=spread, w1=w1)

    def save(self, path: Path) -> None:
        """Write the weights as an `.npz` file."""
        np.savez_compressed(path, allow_pickle=False, **self.to_arrays())

    @staticmethod
    @cache
    def shipped(job: str) -> "Ranker":
        """The weights that come with the package."""
        with (files("keywright") / "data" / "rankers" / f"{job}.npz").open("rb") as file:
            return Ranker.from_arrays(dict(np.load(file)))
