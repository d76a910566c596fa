"""Finding where words start and end, and what stands between them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from keywright.arrays import I32, I64, U8, U64, Mask, inline, kernel
from keywright.text.characters import (
    DIGIT,
    HAN,
    INVISIBLE,
    LOWER,
    MARK,
    NEWLINE,
    SPACE,
    STOP,
    UNSEGMENTED,
    UPPER,
)
from keywright.text.keys import BASE, spell
from keywright.text.tokens import Gap, Shape

MARGIN = "\n" * 4
"""Stands before and after a batch's text, so that rules can look around without checking."""

_DOT, _HYPHEN, _SLASH, _APOSTROPHE, _AMPERSAND, _UNDERSCORE, _PLUS, _SHARP = map(ord, ".-/'&_+#")
_LINE_FEED, _MIDDLE_DOT = map(ord, "\n·")
_ELIDED = tuple(map(ord, "cdjlmnst"))
_N, _E, _T, _Q, _U, _L, _S = map(ord, "netquls")


@dataclass(frozen=True)
class Words:
    offsets: I64  # (fields + 1)
    start: I32
    end: I32
    gap: U8
    shape: U8
    spelling: U64  # a key of the folded characters
    shift: U64


@inline
def _alphabetic(kind: int) -> bool:
    return LOWER <= kind <= DIGIT


@inline
def _elision(folded: I32, start: int, at: int) -> bool:
    """Whether the word before the apostrophe is like French l' and qu', or Italian dell'."""
    if at - start == 1:
        return folded[start] in _ELIDED
    last = folded[at - 1]
    return bool(
        (last == _U and folded[at - 2] == _Q)
        or (last == _L and folded[at - 2] == _L and at - start <= 4 and folded[at + 2] > _SLASH)
    )


@inline
def _possessive(kinds: U8, folded: I32, at: int) -> bool:
    """Whether 's stands here. It belongs to no word, and does not end a phrase."""
    return bool(folded[at] == _APOSTROPHE and folded[at + 1] == _S) and not _alphabetic(
        kinds[at + 2]
    )


@inline
def _joins(kinds: U8, folded: I32, start: int, at: int) -> bool:
    """Whether the symbol at `at` belongs to the word that began at `start`."""
    code, before, after = folded[at], kinds[at - 1], kinds[at + 1]
    if code in (_PLUS, _SHARP):  # C++, C#, but not a+b
        return bool(before != DIGIT and after != LOWER and after != UPPER and at - start < 9)
    if not _alphabetic(after):  # the last dot of U.S.
        return bool(code == _DOT and at - start > 2 and folded[at - 2] == _DOT and before != DIGIT)
    if code == _DOT:  # Node.js and 802.11, but not a missing space after a sentence
        return not (after == UPPER and kinds[at + 2] == LOWER and before != UPPER)
    if code == _APOSTROPHE:
        return not (_possessive(kinds, folded, at) or _elision(folded, start, at))
    if code == _SLASH:  # I/O and A/B
        return bool(at - start == 1 and before == after != DIGIT and not _alphabetic(kinds[at + 2]))
    if code == _AMPERSAND:
        return bool(at - start <= 2 and not _alphabetic(kinds[at + 3]))
    return bool(code == _UNDERSCORE or kinds[at] == INVISIBLE)


@inline
def _leading_dot(kinds: U8, folded: I32, at: int) -> bool:
    """.NET and .htaccess, but not the full stop that some Chinese texts type as a dot."""
    if folded[at] != _DOT or not LOWER <= kinds[at + 1] <= UPPER:
        return False
    if kinds[at - 1] == SPACE or kinds[at - 1] == NEWLINE:
        return not (kinds[at + 1] == UPPER and kinds[at + 2] == LOWER) or folded[at + 3] == _T
    return bool(folded[at + 1] == _N and folded[at + 2] == _E and folded[at + 3] == _T)


@inline
def _alphabetic_word(kinds: U8, folded: I32, start: int) -> tuple[int, int]:
    """Where the word ends, and its shape."""
    at, lower, upper, other = start, 0, 0, 0
    while at == start or _alphabetic(kinds[at]) or _joins(kinds, folded, start, at):
        lower += kinds[at] == LOWER
        upper += kinds[at] == UPPER
        other += kinds[at] == DIGIT or folded[at] == _PLUS or folded[at] == _SHARP
        at += 1
    # A year, an ordinal or a measure, like 1990s, 2nd and 50km, but not 3d.
    unit = kinds[start] == DIGIT and upper == 0 and lower <= 2 and at - start > 2
    if lower + upper == 0 or unit:
        return at, Shape.NUMBER.value
    if other == 0 and upper == 0:
        return at, Shape.LOWER.value
    if other == 0 and upper == 1 and kinds[start] == UPPER:
        return at, Shape.CAPITAL.value
    return at, Shape.UPPER.value if lower + other == 0 else Shape.MIXED.value


@inline
def _unspaced_word(kinds: U8, cuts: Mask, start: int) -> int:
    end = at = start + 1
    while kinds[at] == INVISIBLE or (kinds[at] == kinds[start] and not cuts[at]):
        at += 1
        if kinds[at - 1] != INVISIBLE:
            end = at
    return end


@inline
def _gap(kinds: U8, folded: I32, start: int, end: int) -> int:
    """What the characters between two words amount to."""
    gap = Gap.NONE.value
    if end == start + 1 and folded[start] == _MIDDLE_DOT:  # within a foreign name in Chinese
        return Gap.HYPHEN.value
    if end > start and folded[start] == _HYPHEN and not kinds[start - 1] == kinds[end] == DIGIT:
        wrapped = folded[end - 1] == _LINE_FEED and kinds[end - 1] == SPACE and end <= start + 3
        if wrapped or end == start + 1:
            return Gap.HYPHEN.value
    for at in range(start, end):
        if kinds[at] == STOP or kinds[at] == NEWLINE or folded[at] == _DOT:
            return Gap.SENTENCE.value
        if kinds[at] == SPACE or (folded[at] == _APOSTROPHE and end == start + 1):
            between_han = kinds[start - 1] == HAN and kinds[end] == HAN
            gap = max(gap, Gap.PAUSE.value if between_han else Gap.SPACE.value)
        elif kinds[at] != INVISIBLE:
            gap = Gap.PAUSE.value
    return gap


@inline
def _spelling(kinds: U8, folded: I32, start: int, end: int) -> tuple[Any, Any]:
    """The word's key, and BASE to the power of its length."""
    key, shift = np.uint64(0), np.uint64(1)
    for at in range(start, end):
        if kinds[at] != INVISIBLE:
            key, shift = spell(key, folded[at]), shift * BASE
    return key, shift


@kernel
def _cut(
    kinds: U8, folded: I32, cuts: Mask, bounds: I64, offsets: I64, places: I32, looks: U8, keys: U64
) -> None:
    count = 0
    for field in range(len(bounds) - 1):
        at, previous = bounds[field], -1
        while at < bounds[field + 1]:
            kind = kinds[at]
            if kind >= HAN:
                end = _unspaced_word(kinds, cuts, at)
                shape = Shape.UNSEGMENTED.value if kind == UNSEGMENTED else Shape.HAN.value
            elif (_alphabetic(kind) and kind != MARK) or _leading_dot(kinds, folded, at):
                end, shape = _alphabetic_word(kinds, folded, at)
            else:
                at += 1
                continue
            key, shift = _spelling(kinds, folded, at, end)
            places[0, count], places[1, count] = at, end
            looks[0, count] = Gap.FIELD.value if previous < 0 else _gap(kinds, folded, previous, at)
            looks[1, count] = shape
            keys[0, count], keys[1, count] = key, shift if kind >= HAN else BASE
            count += 1
            at = previous = end + 2 * _possessive(kinds, folded, end)
        offsets[field + 1] = count


def cut(kinds: U8, folded: I32, cuts: Mask, bounds: I64) -> Words:
    """The words of the fields that start at `bounds`, each field closed by a line end."""
    offsets = np.zeros(len(bounds), np.int64)
    places, looks, keys = (np.empty((2, len(kinds)), t) for t in (np.int32, np.uint8, np.uint64))
    _cut(kinds, folded, cuts, bounds, offsets, places, looks, keys)
    return Words(offsets, *(row[: offsets[-1]].copy() for row in (*places, *looks, *keys)))
