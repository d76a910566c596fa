"""Ridge regression from documents' terms to several figures at once."""

import numpy as np

from keywright.arrays import F32, Sparse

_ROUNDS = 30


def fit_ridge(vectors: Sparse, terms: int, targets: F32, penalty: float) -> F32:
    """(terms, targets) weights for centred targets, by conjugate gradients on the dual."""
    from scipy.sparse import csr_array  # slow to import, and most archives have no use for it

    matrix = csr_array((vectors.weights, vectors.items, vectors.offsets), (len(vectors), terms))
    dual, residual, direction = np.zeros_like(targets), targets.copy(), targets.copy()
    left = (residual * residual).sum(0)
    for _ in range(_ROUNDS):
        image = matrix @ (matrix.T @ direction) + penalty * direction
        step = left / np.maximum((direction * image).sum(0), 1e-20)
        dual += step * direction
        residual -= step * image
        left, before = (residual * residual).sum(0), left
        direction = residual + left / np.maximum(before, 1e-20) * direction
    weights: F32 = (matrix.T @ dual).astype(np.float32)
    return weights


def predict(vectors: Sparse, weights: F32) -> F32:
    """(documents, targets)"""
    rows = weights[vectors.items] * vectors.weights[:, None]
    return np.stack([vectors.sums(column) for column in rows.T], 1)
