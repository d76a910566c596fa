"""Fitting a ranker by Adam on the log loss, so that its scores are probabilities."""

from collections.abc import Mapping, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from keywright.arrays import F32, Array
from keywright.ranking.ranker import LEAST_SPREAD, Ranker, as_matrix, probability

_BATCH = 512


def fit_ranker(
    features: Mapping[str, Array],
    labels: Array,
    weights: Array | None = None,
    *,
    start: Ranker | None = None,
    layers: tuple[int, int] = (64, 16),
    steps: int = 4000,
    rate: float = 4e-3,
    decay: float = 0.05,
    noise: float = 0.0,
    seed: int = 0,
) -> Ranker:
    """Fit to labels in 0..1. `decay` pulls the weights to those of `start`, else to zero.

    Gaussian `noise`, in spreads of each feature, keeps a fit to few or doubtful labels smooth.
    A feature that `start` lacks begins at no weight. The sizes of `layers` are multiples of 8.
    """
    random = np.random.default_rng(seed)
    start = start and start.widened(features)
    names = start.names if start else list(features)
    rows = np.ascontiguousarray(as_matrix(features, names).T)
    labels = labels.astype(np.float32)
    weights = np.ones_like(labels) if weights is None else (weights / weights.mean()).astype("f4")
    if start:
        centre, spread = start.centre, start.spread
        first = [start.w1 * spread, start.b1 + start.w1 @ centre, start.w2, start.b2, start.w3]
        initial = [*first, start.b3]
    else:
        centre = rows.mean(0, dtype=np.float64).astype(np.float32)
        spread = np.maximum(rows.std(0, dtype=np.float64), LEAST_SPREAD).astype(np.float32)
        initial = _random_start(rows.shape[1], layers, float(labels @ weights) / len(rows), random)
    rows -= centre
    rows /= spread

    flat = np.concatenate([part.ravel() for part in initial], dtype=np.float32)
    anchor = flat.copy() if start else np.zeros_like(flat)
    gradient, mean, square = np.zeros((3, len(flat)), np.float32)
    parts, slopes = _views(flat, initial), _views(gradient, initial)
    order = random.permutation(len(rows))
    jitter = noise * random.standard_normal((16 * _BATCH * bool(noise), rows.shape[1]), np.float32)
    with threadpool_limits(1):  # threads only slow products this small
        for step in range(1, steps + 1):
            batch = order.take(np.arange(step * _BATCH, (step + 1) * _BATCH), mode="wrap")
            inputs = rows.take(batch, 0)
            if noise:
                inputs += jitter[random.integers(15 * _BATCH) :][:_BATCH]
            _gradient(parts, inputs, labels[batch], weights[batch], slopes)
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            pace = rate * min(step / 20, 1 - (step - 1) / steps)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
            flat -= pace * (move + decay * (flat - anchor))
            if step % 64 == 0:  # a dead unit's averages would sink to denormals, which are slow
                mean[np.abs(mean) < 1e-20], square[square < 1e-30] = 0, 0
    w1, b1, w2, b2, w3, b3 = (part.copy() for part in parts)
    return Ranker(names, centre, spread, w1 / spread, b1 - (w1 / spread) @ centre, w2, b2, w3, b3)


def _random_start(
    inputs: int, layers: tuple[int, int], share: float, random: np.random.Generator
) -> list[Array]:
    one, two = layers
    share = min(max(share, 1e-4), 1 - 1e-4)
    return [
        random.normal(0, inputs**-0.5, (one, inputs)),
        np.zeros(one),
        random.normal(0, one**-0.5, (two, one)),
        np.full(two, 0.1),
        random.normal(0, two**-0.5, two),
        np.array([np.log(share / (1 - share))]),
    ]


def _views(flat: F32, like: Sequence[Array]) -> list[F32]:
    pieces = np.split(flat, np.cumsum([part.size for part in like])[:-1])
    return [piece.reshape(part.shape) for piece, part in zip(pieces, like, strict=True)]


def _gradient(parts: list[F32], rows: F32, labels: F32, weights: F32, slopes: list[F32]) -> None:
    w1, b1, w2, b2, w3, b3 = parts
    one = np.maximum(rows @ w1.T + b1, 0)
    two = np.maximum(one @ w2.T + b2, 0)
    error = (probability(two @ w3 + b3) - labels) * weights / len(rows)
    at_two = error[:, None] * w3 * (two > 0)
    at_one = (at_two @ w2) * (one > 0)
    ones = np.ones(len(rows), np.float32)
    found = at_one.T @ rows, ones @ at_one, at_two.T @ one, ones @ at_two, error @ two, error.sum()
    for slope, value in zip(slopes, found, strict=True):
        slope[...] = value
