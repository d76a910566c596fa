"""How much a word says by being there: its inverse document frequency."""

from typing import Protocol

import numpy as np

from keywright.arrays import F32
from keywright.text import Tokens
from keywright.text.new_words import Pairs

_COMMON_ZIPF = 6.5
"""A word of this Zipf frequency comes once in 300 words, so in about half of all documents."""

_RAREST_ZIPF = 2.0

_IMAGINED = 50
"""Documents of general text that an archive is taken to hold too, which steadies a small one."""
_LOG_TEN = np.log(np.float32(10))


class Statistics(Pairs, Protocol):
    """An archive's word counts."""

    @property
    def documents(self) -> int:
        """The number of documents counted."""

    @property
    def language(self) -> str:
        """The language by whose rules the stems were made."""


def word_idf(tokens: Tokens, statistics: Statistics | None = None) -> F32:
    """Each word's IDF, by general word frequencies or by an archive's."""
    odds = np.exp((_COMMON_ZIPF - np.maximum(tokens.zipf, _RAREST_ZIPF)) * _LOG_TEN)
    inverse = 1 + odds
    if statistics is not None:
        holding = statistics.document_frequency(tokens.stem) + _IMAGINED / inverse
        inverse = (statistics.documents + _IMAGINED) / holding
    idf: F32 = np.log(inverse, dtype=np.float32)
    return idf
