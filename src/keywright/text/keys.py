"""64-bit keys for words and phrases, the same in every process.

A key is a polynomial in BASE over units. A Chinese character is one unit, so a Chinese phrase has
one key however it was cut into words; an alphabetic word is one unit too.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keywright.arrays import I32, U64, inline, kernel
from keywright.text.characters import encode

BASE = np.uint64(0xD6E8FEB86659FD93)
PAUSE = np.uint64(0xA0761D6478BD642F)
"""Added to a phrase's key where punctuation stands inside it."""

_SCRAMBLE = np.uint64(0xE7037ED1A0B428DB)
_LINE_FEED = ord("\n")


@inline
def spell(key: Any, code: int) -> Any:
    """The key after one more character."""
    unit = np.uint64(code) * _SCRAMBLE
    return key * BASE + (unit ^ (unit >> np.uint64(32)))


@kernel
def _spell_lines(codes: I32, keys: U64) -> None:
    line = 0
    for code in codes:
        if code == _LINE_FEED:
            line += 1
        else:
            keys[line] = spell(keys[line], code)


def spellings(lines: str) -> U64:
    """A key for each line, as the tokeniser would give a word spelled so."""
    keys = np.zeros(lines.count("\n"), np.uint64)
    _spell_lines(encode(lines), keys)
    return keys


def string_keys(strings: Sequence[str]) -> U64:
    """A key for each of any strings."""
    return spellings("".join([string.replace("\n", "\r") + "\n" for string in strings]))


def as_unit(keys: U64) -> U64:
    """Alphabetic words' keys as single units, so that `a part` differs from `apart`."""
    scrambled = (keys ^ (keys >> np.uint64(31))) * _SCRAMBLE
    return scrambled ^ (scrambled >> np.uint64(29))
