"""The ranker: a small network that gives each row of features its log-odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import numpy as np

from keywright.arrays import F32, Array, Stored, inline, kernel
from keywright.arrays.tiles import LANES, STRIDE, rectified_tile

LEAST_SPREAD = 0.05


def probability(log_odds: Array) -> F32:
    """The logistic function."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * log_odds), np.float32)


def as_shown(scores: Array) -> Array:
    """Scores to the four decimals that users see, so that a threshold can be read off them."""
    shown: Array = np.rint(scores.astype(np.float64) * 1e4) / 1e4
    return shown


def as_matrix(features: Mapping[str, Array], names: Sequence[str]) -> F32:
    """(padded features, rows) the named columns. A tile may read on past the last of them."""
    rows, height = len(features[names[0]]), -(-len(names) // STRIDE) * STRIDE
    cells, filled = np.empty(height * rows + LANES, np.float32), len(names) * rows
    np.concatenate(list(map(features.__getitem__, names)), out=cells[:filled])
    cells[filled:] = 0
    return cells[:-LANES].reshape(height, rows)


@inline
def _layer(weights: F32, bias: F32, inputs: F32, start: Any, outputs: F32) -> None:
    for unit in range(0, len(bias), STRIDE):
        rectified_tile(weights[unit:], bias[unit:], inputs, start, outputs[unit:])


@kernel
def _forward(
    inputs: F32, w1: F32, b1: F32, w2: F32, b2: F32, w3: F32, hidden: F32, log_odds: F32
) -> None:
    one, two = hidden[: len(b1)], hidden[len(b1) :]
    for start in range(0, len(log_odds), LANES):
        _layer(w1, b1, inputs, start, one)
        _layer(w2, b2, one, np.int64(0), two)
        out = log_odds[start : start + LANES]
        for unit in range(len(w3)):
            for row in range(len(out)):
                out[row] += w3[unit] * two[unit, row]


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
        log_odds = self.b3.repeat(len(features[self.names[0]]))
        inputs = as_matrix(features, self.names)
        hidden = np.empty((len(self.b1) + len(self.b2), LANES), np.float32)
        _forward(inputs, self.w1, self.b1, self.w2, self.b2, self.w3, hidden, log_odds)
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

    def without(self, values: Mapping[str, float]) -> Self:
        """The same ranker, with these features fixed at these values and no longer asked for."""
        fixed = np.array([values.get(name, 0) for name in self.names], np.float32)
        kept = [at for at, name in enumerate(self.names) if name not in values]
        added = 0, -len(kept) % STRIDE
        return replace(
            self,
            names=[self.names[at] for at in kept],
            centre=np.pad(self.centre[kept], added),
            spread=np.pad(self.spread[kept], added, constant_values=1),
            w1=np.ascontiguousarray(np.pad(self.w1[:, kept], ((0, 0), added))),
            b1=self.b1 + self.w1[:, : len(fixed)] @ fixed,
        )

    def save(self, path: Path) -> None:
        """Write the weights as an `.npz` file."""
        np.savez_compressed(path, allow_pickle=False, **self.to_arrays())

    @staticmethod
    @cache
    def shipped(job: str) -> "Ranker":
        """The weights that come with the package."""
        with (files("keywright") / "data" / "rankers" / f"{job}.npz").open("rb") as file:
            return Ranker.from_arrays(dict(np.load(file)))
