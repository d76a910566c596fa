"""Whether a phrase is whole: what stands beside it, and which phrases hold it or lie within it."""

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    Array,
    Columns,
    Mask,
    blank,
    inline,
    kernel,
    rows_by_name,
)
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens
from keywright.text.phrases import PhraseArrays
from keywright.text.tokens import TokenArrays, near

_PUNCTUATION = len(Tag)
"""Stands for the tag of a neighbour that lies behind punctuation."""

_BEFORE = {
    "noun": (Tag.NOUN, Tag.NAME),
    "adjective": (Tag.ADJECTIVE,),
    "participle": (Tag.GERUND, Tag.PARTICIPLE),
    "verb": (Tag.VERB,),
    "preposition": (Tag.LINK, Tag.PREPOSITION),
    "determiner": (Tag.DETERMINER,),
    "conjunction": (Tag.CONJUNCTION,),
    "punctuation": (_PUNCTUATION,),
}
_AFTER = {
    "noun": (Tag.NOUN, Tag.NAME, Tag.GERUND),
    "verb": (Tag.VERB, Tag.FUNCTION),
    "link": (Tag.LINK,),
    "punctuation": (_PUNCTUATION,),
}
_FEATURES = (
    *(f"{name} before" for name in _BEFORE),
    *(f"{name} after" for name in _AFTER),
    *("share whole", "count whole", "cuts a name"),
    *("lengthened to the left", "lengthened to the right", "holds its tail", "holds its head"),
    *("acronym follows", "in quotes or brackets"),
)
_row = rows_by_name(_FEATURES)
_BRACKET = ord("(")
_OPENING, _CLOSING = tuple(map(ord, '("“《')), tuple(map(ord, ')"”》'))


def _by_tag(kinds: dict[str, tuple[int, ...]], side: str) -> I64:
    """The row of the feature that counts a neighbour with each tag, or -1."""
    table = np.full(_PUNCTUATION + 1, -1)
    for name, tags in kinds.items():
        table[list(tags)] = _FEATURES.index(f"{name} {side}")
    return table


_ROW_BEFORE, _ROW_AFTER = _by_tag(_BEFORE, "before"), _by_tag(_AFTER, "after")


@inline
def _within_name(tokens: TokenArrays, at: int) -> bool:
    """Whether there is such a word, and it continues a name that is written with capitals."""
    tag, shape, gap, _, _, _ = tokens
    if at == len(tag):
        return False
    within: bool = gap[at] == Gap.SPACE.value
    for word in range(at - 1, at + 1):
        cased = (shape[word] != Shape.LOWER.value) & (shape[word] != Shape.HAN.value)
        within &= cased & (tag[word] == Tag.NAME.value)
    return within


@inline
def _count_sides(tokens: TokenArrays, first: int, past: int, share: float, out: F32) -> None:
    """Count in what stands beside one occurrence, which is this `share` of all."""
    tag, shape, gap, start, end, folded = tokens
    before = tag[first - 1] if near(gap, first) else _PUNCTUATION
    after = tag[past] if near(gap, past) else _PUNCTUATION
    for row in _ROW_BEFORE[before], _ROW_AFTER[after]:
        out[max(row, 0)] += share * (row >= 0)
    out[_row("count whole")] += (before > Tag.PARTICIPLE.value) & (after > Tag.GERUND.value)
    out[_row("cuts a name")] += _within_name(tokens, first) | _within_name(tokens, past)
    if folded[start[first] - 1] in _OPENING and folded[end[past - 1]] in _CLOSING:
        out[_row("in quotes or brackets")] = 1
    aside = past < len(gap) and gap[past] == Gap.PAUSE.value and folded[start[past] - 1] == _BRACKET
    if aside and Shape.MIXED.value <= shape[past] <= Shape.UPPER.value:
        out[_row("acronym follows")] = 1


@inline
def _nest(count: F32, shorter: int, longer: int, lengthened: F32, held: F32) -> None:
    """As in the C-value: a phrase that mostly comes within one longer phrase is a part of it."""
    lengthened[shorter] = max(lengthened[shorter], count[longer])
    held[longer] = max(held[longer], count[shorter])


@kernel
def _describe(tokens: TokenArrays, phrases: PhraseArrays, ending: I32, columns: F32) -> None:
    """`ending` starts as -1 for each word, and notes the last phrase that ended before it."""
    _, _, count, start, end, of = phrases
    left, tail = columns[_row("lengthened to the left")], columns[_row("holds its tail")]
    right, head = columns[_row("lengthened to the right")], columns[_row("holds its head")]
    for run, own in enumerate(of):
        _count_sides(tokens, start[run], end[run], np.float32(1) / count[own], columns[:, own])
        if run > 0 and start[run - 1] == start[run]:
            _nest(count, of[run - 1], own, right, head)
        if ending[end[run]] >= 0:
            _nest(count, own, ending[end[run]], left, tail)
        ending[end[run]] = own
    for at, times in enumerate(count):
        left[at], tail[at] = left[at] / times, times / max(tail[at], times)
        right[at], head[at] = right[at] / times, times / max(head[at], times)
        whole = columns[_row("count whole"), at]
        columns[_row("share whole"), at] = whole / times
        columns[_row("count whole"), at] = np.log(np.float32(min(whole, 100) + 1))
        columns[_row("cuts a name"), at] /= times


def describe_boundaries(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    matrix, columns = blank(_FEATURES, len(phrases.key))
    _describe(tokens.arrays, phrases.arrays, np.full(len(tokens.tag) + 1, -1, np.int32), matrix)
    return columns


@kernel
def _stands_alone(
    tokens: TokenArrays, field: I32, bound: Mask, phrases: PhraseArrays, chosen: I64, alone: Mask
) -> None:
    (tag, shape, gap, _, _, _), (_, first_run, count, start, end, _) = tokens, phrases
    for at, phrase in enumerate(chosen):
        first, past, once = start[first_run[phrase]], end[first_run[phrase]], count[phrase] == 1
        joined = past < len(tag) and (near(gap, past) or bound[past])
        goes_on = joined and tag[past] <= Tag.GERUND.value
        cut = goes_on or _within_name(tokens, first) or _within_name(tokens, past)
        # Many a Chinese word is only half of a term: 数字|孪生|技术 holds no 孪生技术.
        follows = near(gap, first) and tag[first - 1] <= Tag.ADJECTIVE.value
        cut |= follows and shape[first] == Shape.HAN.value
        pair = past - first == 2 and once and not cut
        titular = field[first] == TITLE and not once and shape[past - 1] == Shape.HAN.value
        titular &= past - first <= 2 and tag[past - 1] <= Tag.NAME.value
        # A Chinese verb before a noun mostly takes it as its object.
        alone[at] = (pair or titular) and tag[first] <= Tag.ADJECTIVE.value


def stands_alone(tokens: Tokens, phrases: Phrases, chosen: Array) -> Mask:
    """Which of the chosen phrases are terms in their own right, though they overlap better ones.

    Two words that end a noun phrase and occur once are: one use does not show that the words
    around belong to the term, so `data streams` is no mere fragment of `high-speed data streams`.
    So is a noun of a Chinese title that the text repeats: 基站 is listed beside 通讯基站.
    """
    alone, chosen = np.empty(len(chosen), np.bool_), chosen.astype(np.int64)
    _stands_alone(tokens.arrays, tokens.field, tokens.bound, phrases.arrays, chosen, alone)
    return alone
