"""Precision, recall, F1, nDCG and calibration, from suggestions marked right or wrong."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from keywright.arrays import Array, Mask
from keywright.evaluation.results import KINDS, Band, Figures, KindFigures, Threshold

_BANDS = 10
_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)


@dataclass(frozen=True)
class Marks:
    """One entry for each suggestion."""

    document: Array
    rank: Array  # from 0
    score: Array
    right: Mask
    kind: Array  # position in KINDS


def figures(marks: Marks, wanted: Array, n: int) -> Figures:
    """`marks` are lists of `n` at most, and `wanted` (documents, kinds) counts editors' keywords.

    Precision is out of `n` even for a shorter list, so that saying less is no way to score more.
    """
    given = wanted.sum(axis=1)
    hits = np.bincount(marks.document, marks.right, len(given))
    f1 = 2 * hits / (n + given)
    return Figures(
        n=n,
        precision=float(np.mean(hits / n)),
        recall=float(np.mean(hits / given)),
        f1=float(f1.mean()),
        f1_margin=float(1.96 * f1.std() / np.sqrt(max(1, len(given) - 1))),
        ndcg=float(_ndcg(marks, given, n).mean()),
        kinds=_by_kind(marks, wanted),
    )


def _ndcg(marks: Marks, given: Array, n: int) -> Array:
    discount = 1 / np.log2(np.arange(n) + 2)
    gain = np.bincount(marks.document, marks.right * discount[marks.rank], len(given))
    return np.asarray(gain / discount.cumsum()[np.minimum(given, n) - 1])


def _by_kind(marks: Marks, wanted: Array) -> dict[str, KindFigures]:
    suggested = np.bincount(marks.kind, minlength=len(KINDS))
    hits = np.bincount(marks.kind, marks.right, len(KINDS))
    return {
        kind: KindFigures(int(count), _share(right, count), _share(right, given))
        for kind, count, right, given in zip(KINDS, suggested, hits, wanted.sum(0), strict=True)
    }


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def bands(score: Array, right: Mask) -> list[Band]:
    """Suggestions by score, in bands of equal width. Empty bands are left out."""
    band = np.minimum((score * _BANDS).astype(np.int64), _BANDS - 1)
    return [
        Band(int(inside.sum()), float(score[inside].mean()), float(right[inside].mean()))
        for inside in (band == number for number in np.unique(band))
    ]


def calibration_error(found: list[Band]) -> float:
    """The mean gap between a suggestion's score and the share of its band that is right."""
    gaps = sum(band.suggestions * abs(band.mean_score - band.right) for band in found)
    return gaps / max(1, sum(band.suggestions for band in found))


def thresholds(marks: Marks, wanted: Array) -> list[Threshold]:
    """What each threshold would keep, given each document's `wanted` number of keywords."""
    kept = {score: marks.right[marks.score >= score] for score in _THRESHOLDS}
    return [
        Threshold(
            score,
            keywords_per_document=len(right) / len(wanted),
            precision=_share(right.sum(), len(right)),
            recall=float(right.sum() / wanted.sum()),
        )
        for score, right in kept.items()
    ]


def dcg(gains: Iterable[float]) -> float:
    """The discounted cumulative gain of one list."""
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))
