"""How much of a text is in each of some languages."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from keywright.records import Document
from keywright.text import LANGUAGES, Shape, analyse

_SAMPLE = 20_000  # characters
_CLOSE = 1.0
"""A word counts for a language unless it is ten times as common in another of those asked about."""


def shares(text: str, languages: Sequence[str]) -> dict[str | None, float]:
    """By language, the share of the words that it has; under None, of those that none has."""
    zipf = np.stack([_frequencies(text[:_SAMPLE], language) for language in languages])
    has = (zipf > 0) & (zipf >= zipf.max(0) - _CLOSE)
    counts = [*has.sum(1), (~has.any(0)).sum()]
    words = zipf.shape[1]
    found = [count / words for count in counts] if words else [0.0] * len(languages) + [1.0]
    return dict(zip([*languages, None], map(float, found), strict=True))


def usual_languages(texts: Sequence[str]) -> list[str]:
    """Those of a tenth of the texts or more, the commonest first; English if there are none."""
    tokens = analyse([Document(text[:1000]) for text in texts])
    han = np.bincount(tokens.document, tokens.shape == int(Shape.HAN), len(texts))
    chinese = 2 * han > np.diff(tokens.offsets)
    pairs = zip(chinese, tokens.language, strict=True)
    counts = Counter("zh" if is_chinese else LANGUAGES[n].code for is_chinese, n in pairs)
    return [code for code, count in counts.most_common() if 10 * count >= len(texts)] or ["en"]


def _frequencies(text: str, language: str) -> np.ndarray:
    tokens = analyse([Document(text)], language=language)
    han = tokens.shape == int(Shape.HAN)
    zipf = han if language.lower().startswith("zh") else tokens.zipf * ~han
    return np.asarray(zipf[tokens.shape != int(Shape.NUMBER)], np.float32)
