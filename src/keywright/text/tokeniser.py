"""Finding where words start and end, and what stands between them.

Numba counts references whenever arrays pass to a step with branches. So the common cases, a plain
word and a single space, are settled before any such step is called.
"""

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
    SYMBOL,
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
_LONGEST_BEFORE_PLUS = 8  # Notepad++


@dataclass(frozen=True)
class Words:
    """Words as cut, before any is looked up. `Tokens` explains the arrays."""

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
def _elision(kinds: U8, folded: I32, start: int, at: int) -> bool:
    """Whether the word before the apostrophe is like French l' and qu', or Italian dell'."""
    if at - start == 1:
        return folded[start] in _ELIDED
    last, before = folded[at - 1], folded[at - 2]
    italian = last == before == _L and at - start <= len("dell") and _alphabetic(kinds[at + 3])
    return bool(italian or (last == _U and before == _Q))


@inline
def _possessive(kinds: U8, folded: I32, at: int) -> bool:
    """Whether 's stands here. It belongs to no word, and does not end a phrase."""
    ends = not _alphabetic(kinds[at + 2])
    return bool((folded[at] == _APOSTROPHE) & (folded[at + 1] == _S) & ends)


@inline
def _joins(kinds: U8, folded: I32, start: int, at: int) -> bool:
    """Whether the symbol at `at` belongs to the word that began at `start`."""
    code, before, after, size = folded[at], kinds[at - 1], kinds[at + 1], at - start
    if code in (_PLUS, _SHARP):  # C++ and C#, but not a+b
        return bool(
            before != DIGIT and not LOWER <= after <= UPPER and size <= _LONGEST_BEFORE_PLUS
        )
    if not _alphabetic(after):  # the last dot of U.S.
        return bool(code == _DOT and size > 2 and folded[at - 2] == _DOT and before != DIGIT)
    if code == _DOT:  # Node.js and 802.11, but not a missing space after a sentence
        return not (after == UPPER and kinds[at + 2] == LOWER and before != UPPER)
    if code == _APOSTROPHE:
        return not (_possessive(kinds, folded, at) or _elision(kinds, folded, start, at))
    if code == _SLASH:  # I/O and A/B, but not C/C++
        alone = not _alphabetic(kinds[at + 2]) and folded[at + 2] not in (_PLUS, _SHARP)
        return bool(size == 1 and before == after != DIGIT and alone)
    if code == _AMPERSAND:  # AT&T and R&D
        return bool(size <= 2 and not (_alphabetic(kinds[at + 2]) and _alphabetic(kinds[at + 3])))
    return bool(code == _UNDERSCORE or kinds[at] == INVISIBLE)


@inline
def _leading_dot(kinds: U8, folded: I32, at: int) -> bool:
    """.NET and .htaccess, but not the full stop that some Chinese texts type as a dot."""
    if folded[at + 1] == _N and folded[at + 2] == _E and folded[at + 3] == _T:
        return not _alphabetic(kinds[at + 4])
    spaced = kinds[at - 1] == SPACE or kinds[at - 1] == NEWLINE
    sentence = kinds[at + 1] == UPPER and kinds[at + 2] != UPPER
    return bool(spaced and LOWER <= kinds[at + 1] <= UPPER and not sentence)


@inline
def _shape(first: int, lower: int, upper: int, other: int) -> int:
    """From the kind of a word's first character, and the counts of its characters."""
    # A year, an ordinal or a measure, like 1990s, 2nd and 50km, but not 3d.
    unit = first == DIGIT and upper == 0 and lower <= 2 < lower + other
    if lower + upper == 0 or unit:
        return Shape.NUMBER.value
    if other == 0 and upper == 0:
        return Shape.LOWER.value
    if other == 0 and upper == 1 and first == UPPER:
        return Shape.CAPITAL.value
    return Shape.UPPER.value if lower + other == 0 else Shape.MIXED.value


@inline
def _unspaced_word(kinds: U8, folded: I32, cuts: Mask, start: int) -> tuple[int, Any, Any]:
    """Where a word in a script without spaces ends, its key, and BASE to the power of its size."""
    key, shift = spell(np.uint64(0), folded[start]), BASE
    end = at = start + 1
    while (kinds[at] == INVISIBLE) | ((kinds[at] == kinds[start]) & (not cuts[at])):
        if kinds[at] != INVISIBLE:
            end, key, shift = at + 1, spell(key, folded[at]), shift * BASE
        at += 1
    return end, key, shift


@inline
def _gap(kinds: U8, folded: I32, start: int, end: int) -> int:
    """What the characters between two words amount to."""
    if end == start + 1 and folded[start] == _MIDDLE_DOT:  # within a foreign name in Chinese
        return Gap.HYPHEN.value
    if folded[start] == _HYPHEN and not kinds[start - 1] == kinds[end] == DIGIT:
        wrapped = folded[end - 1] == _LINE_FEED and kinds[end - 1] == SPACE and end <= start + 3
        if wrapped or end == start + 1:
            return Gap.HYPHEN.value
    gap = Gap.NONE.value
    for at in range(start, end):
        if kinds[at] == STOP or kinds[at] == NEWLINE or folded[at] == _DOT:
            return Gap.SENTENCE.value
        if kinds[at] == SPACE or (folded[at] == _APOSTROPHE and end == start + 1):
            between_han = kinds[start - 1] == HAN and kinds[end] == HAN
            gap = max(gap, Gap.PAUSE.value if between_han else Gap.SPACE.value)
        elif kinds[at] != INVISIBLE:
            gap = Gap.PAUSE.value
    return gap


@kernel
def _cut(
    kinds: U8, folded: I32, cuts: Mask, bounds: I64, offsets: I64, places: I32, looks: U8, keys: U64
) -> None:
    count = 0
    for field in range(len(bounds) - 1):
        at, previous = bounds[field], -1
        while at < bounds[field + 1]:
            start, kind = at, kinds[at]
            if kind >= HAN:
                at, key, shift = _unspaced_word(kinds, folded, cuts, start)
                shape = Shape.UNSEGMENTED.value if kind == UNSEGMENTED else Shape.HAN.value
            elif (_alphabetic(kind) and kind != MARK) or (
                folded[at] == _DOT and kinds[at + 1] >= LOWER and _leading_dot(kinds, folded, at)
            ):
                key, shift, lower, upper, other = np.uint64(0), BASE, 0, 0, 0
                while (
                    _alphabetic(kinds[at])
                    or at == start
                    or (SYMBOL <= kinds[at] <= INVISIBLE and _joins(kinds, folded, start, at))
                ):
                    lower += kinds[at] == LOWER
                    upper += kinds[at] == UPPER
                    other += (kinds[at] == DIGIT) | (folded[at] == _PLUS) | (folded[at] == _SHARP)
                    key = key if kinds[at] == INVISIBLE else spell(key, folded[at])
                    at += 1
                shape = _shape(kind, lower, upper, other)
            else:
                at += 1
                continue
            if previous < 0 or previous == start:
                gap = Gap.FIELD.value if previous < 0 else Gap.NONE.value
            elif start == previous + 1 and kinds[previous] == SPACE and kind != HAN:
                gap = Gap.SPACE.value
            else:
                gap = _gap(kinds, folded, previous, start)
            places[0, count], places[1, count] = start, at
            looks[0, count], looks[1, count] = gap, shape
            keys[0, count], keys[1, count] = key, shift
            count += 1
            at = previous = at + 2 * _possessive(kinds, folded, at)
        offsets[field + 1] = count


def cut(kinds: U8, folded: I32, cuts: Mask, bounds: I64) -> Words:
    """The words of the fields that start at `bounds`, each field closed by a line end."""
    offsets = np.zeros(len(bounds), np.int64)
    places, looks, keys = (np.empty((2, len(kinds)), t) for t in (np.int32, np.uint8, np.uint64))
    _cut(kinds, folded, cuts, bounds, offsets, places, looks, keys)
    size = offsets.item(-1)
    rows = [pair[row, :size].copy() for pair in (places, looks, keys) for row in (0, 1)]
    return Words(offsets, *rows)
