"""The one test for a blocked keyword, made on candidates before a list is cut to length."""

from functools import lru_cache

import numpy as np

from keywright.arrays import U64, HashTable, Mask
from keywright.text import variant_keys


def is_blocked(keys: U64, blocked: tuple[str, ...], language: str) -> Mask:
    """Which phrase keys, made by the rules of `language`, spell a blocked name in any form."""
    return _table(blocked, language).find(keys) >= 0 if blocked else np.zeros(len(keys), np.bool_)


@lru_cache(maxsize=8)
def _table(blocked: tuple[str, ...], language: str) -> HashTable:
    return HashTable.of(variant_keys(blocked, language))
