"""How much a word says by being there: its inverse document frequency."""

from typing import Protocol

import numpy as np

from keywright.arrays import F32, U64
from keywright.text import Tokens

_WORDS_A_DOCUMENT = 300
_RAREST_ZIPF = 2.0


class Statistics(Protocol):
    """An archive's word counts."""

    @property
    def documents(self) -> int: ...

    @property
    def language(self) -> str:
        """The language by whose rules the stems were made."""

    def document_frequency(self, stems: U64) -> F32:
        """In how many of the documents each stem occurs."""


def rarity(tokens: Tokens, statistics: Statistics | None = None) -> F32:
    """Each word's IDF. General word frequencies stand in for an archive, and steady a small one."""
    expected = _WORDS_A_DOCUMENT * np.exp((np.maximum(tokens.zipf, _RAREST_ZIPF) - 9) * 2.302585)
    share = expected / (1 + expected)
    if statistics is not None:
        share = (statistics.document_frequency(tokens.stem) + 50 * share) / (
            statistics.documents + 50
        )
    idf: F32 = -np.log(share, dtype=np.float32)
    return idf
