"""Telling a hard-wrapped line from the end of a heading, a list item or a paragraph."""

from keywright.arrays import I64, U8, inline, kernel
from keywright.text.characters import DIGIT, HAN, INVISIBLE, LOWER, NEWLINE, SPACE

_NARROWEST, _WIDEST = 24, 140
"""The widths, in columns, at which people wrap prose."""


@inline
def _line(kinds: U8, start: int, end: int) -> tuple[int, int]:
    """Where the line from `start` ends, and its width."""
    width = 0
    while start < end and kinds[start] != NEWLINE:
        width += 2 if kinds[start] == HAN else 1
        start += 1
    return start, width


@inline
def _skip(kinds: U8, at: int, end: int, lowest: int, highest: int) -> int:
    while at < end and lowest <= kinds[at] <= highest:
        at += 1
    return at


@kernel
def unwrap(kinds: U8, bounds: I64) -> None:
    """Turn line ends that only wrap into spaces, or into nothing between Chinese characters."""
    for field in range(len(bounds) - 1):
        start, end = bounds[field], bounds[field + 1] - 1
        widest, lines, at = 0, 0, start
        while at < end:
            at, width = _line(kinds, at, end)
            widest, lines, at = max(widest, width), lines + 1, at + 1
        at = start
        while lines > 1 and at < end:
            stop, width = _line(kinds, at, end)
            word = _skip(kinds, stop + 1, end, SPACE, SPACE)
            if word >= end:
                break
            following = _skip(kinds, word, end, LOWER, DIGIT) - word
            # A first line may be a title, unless several lines share its width.
            filled = (
                _NARROWEST <= widest <= _WIDEST
                and width + following > 0.8 * widest
                and (at > start or lines > 2)
            )
            runs_on = kinds[word] == LOWER and width >= _NARROWEST // 2
            if kinds[word] >= LOWER and (filled or runs_on):
                last = stop - 1 - (kinds[stop - 1] == SPACE)
                if kinds[word] == HAN and kinds[last] == HAN:
                    for between in range(last + 1, word):
                        kinds[between] = INVISIBLE
                else:
                    kinds[stop] = SPACE
            at = stop + 1
