"""A list in which each subject says something new, by maximal marginal relevance."""

import re
from collections.abc import Callable

import numpy as np

from keywright.arrays import Array
from keywright.records import keyword_key

_SPARE = 4
_OVERLAP = 0.45
"""The share of its weight that a phrase keeps beside a better one that holds it or lies in it."""
_PIECE = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff][^\s\u3400-\u9fff-]*")


def varied(weights: Array, wording: Callable[[int], str], limit: int) -> list[tuple[int, float]]:
    """The positions of the best `limit` phrases, each with its weight as a share of the first's."""
    best = np.argsort(-weights, kind="stable")[: _SPARE * limit + 10]
    best = best[weights[best] > 0]
    worth = weights[best].astype(np.float64)
    seen: list[str] = []
    for place, at in enumerate(best.tolist()):
        words = _plain(wording(at))
        if _letters(words) in map(_letters, seen):
            worth[place] = 0
        elif any(words in other or other in words for other in seen[:limit]):
            worth[place] *= _OVERLAP
        seen.append(words)
    chosen = np.argsort(-worth, kind="stable")[: min(limit, np.count_nonzero(worth))]
    return [(int(best[place]), float(worth[place] / worth[chosen[0]])) for place in chosen]


def _letters(words: str) -> str:
    """What `ASP.NET MVC` and `aspnetmvc` have in common."""
    return re.sub(r"[ ._]", "", words)


def _plain(wording: str) -> str:
    """Its words and Chinese characters between spaces, with no plural's `s`."""
    return f" {' '.join(word.removesuffix('s') for word in _PIECE.findall(keyword_key(wording)))} "
