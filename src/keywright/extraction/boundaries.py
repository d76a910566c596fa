"""Whether a phrase is whole: what stands beside it, and which phrases hold it or lie within it."""

import numpy as np

from keywright.arrays import F32, I32, I64, U8, Array, Columns, Mask, kernel
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens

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


def _by_tag(kinds: dict[str, tuple[int, ...]]) -> I64:
    """Each tag's position among the kinds, with one more kind for all the rest."""
    table = np.full(_PUNCTUATION + 1, len(kinds))
    for position, tags in enumerate(kinds.values()):
        table[list(tags)] = position
    return table


_KIND_BEFORE, _KIND_AFTER = _by_tag(_BEFORE), _by_tag(_AFTER)


def describe_boundaries(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    parted = np.append(tokens.gap >= int(Gap.PAUSE), True)
    tag = np.append(tokens.tag, np.uint8(_PUNCTUATION))
    before = np.maximum(tag.take(phrases.start - 1), parted.take(phrases.start) * tag[-1])
    after = np.maximum(tag.take(phrases.end), parted.take(phrases.end) * tag[-1])
    whole = phrases.groups.sum((before > int(Tag.PARTICIPLE)) & (after > int(Tag.GERUND)))
    shares_before, shares_after = (
        _shares(phrases, _KIND_BEFORE, before),
        _shares(phrases, _KIND_AFTER, after),
    )
    return {
        **{f"{name} before": shares_before[at] for at, name in enumerate(_BEFORE)},
        **{f"{name} after": shares_after[at] for at, name in enumerate(_AFTER)},
        "share whole": whole / phrases.count,
        "count whole": np.log1p(np.minimum(whole, 100)),
        "cuts a name": _cuts_a_name(tokens, phrases),
        **_nesting(tokens, phrases),
        **_set_apart(tokens, phrases),
    }


def stands_alone(tokens: Tokens, phrases: Phrases, chosen: Array) -> Mask:
    """Which of the chosen phrases are terms in their own right, though they overlap better ones.

    Two words that end a noun phrase and occur once are: one use does not show that the words
    around belong to the term, so `data streams` is no mere fragment of `high-speed data streams`.
    So is a noun of a Chinese title that the text repeats: 基站 is listed beside 通讯基站.
    """
    start, end = phrases.first_start[chosen], phrases.first_end[chosen]
    once = phrases.count[chosen] == 1
    goes_on = np.append((tokens.tag <= int(Tag.GERUND)) & ~tokens.parted, False)
    within = _within_names(tokens)
    pair = (end - start == 2) & once & ~goes_on[end] & ~within[start] & ~within[end]
    titular = (tokens.field[start] == TITLE) & ~once & (tokens.shape[end - 1] == int(Shape.HAN))
    titular &= (end - start <= 2) & (tokens.tag[end - 1] <= int(Tag.NAME))
    # A Chinese verb before a noun mostly takes it as its object.
    alone: Mask = (pair | titular) & (tokens.tag[start] <= int(Tag.ADJECTIVE))
    return alone


def _within_names(tokens: Tokens) -> Mask:
    """(words + 1) which words continue a name that is written with capitals."""
    name = tokens.has(Tag.NAME) & ~tokens.has(Shape.LOWER) & ~tokens.has(Shape.HAN)
    within = np.zeros(len(name) + 1, np.bool_)
    within[1:-1] = name[:-1] & name[1:] & (tokens.gap[1:] == int(Gap.SPACE))
    return within


def _cuts_a_name(tokens: Tokens, phrases: Phrases) -> F32:
    """The share of each phrase's occurrences that begin or end within a name."""
    within = _within_names(tokens)
    return phrases.groups.sum(within.take(phrases.start) | within.take(phrases.end)) / phrases.count


def _shares(phrases: Phrases, kind_of: I64, tags: U8) -> F32:
    """(kinds, phrases) the share of each phrase's occurrences that have such a neighbour."""
    size = len(phrases.key)
    shares = np.zeros((kind_of.max() + 1, size), np.float32)
    each = (1 / phrases.count).take(phrases.groups.of)
    np.add.at(shares.ravel(), kind_of.take(tags) * size + phrases.groups.of, each)
    return shares


@kernel
def _nest(start: I32, end: I32, of: I64, count: F32, ending: I32, outer: F32, inner: F32) -> None:
    """The counts of the phrases that are next longer and next shorter, to the left and right."""
    for run in range(len(start)):
        own = of[run]
        if run > 0 and start[run - 1] == start[run]:
            shorter = of[run - 1]
            outer[1, shorter] = max(outer[1, shorter], count[own])
            inner[1, own] = max(inner[1, own], count[shorter])
        longer = ending[end[run]]
        if longer >= 0:
            outer[0, own] = max(outer[0, own], count[longer])
            inner[0, longer] = max(inner[0, longer], count[own])
        ending[end[run]] = own


def _nesting(tokens: Tokens, phrases: Phrases) -> Columns:
    """As in the C-value: a phrase that mostly comes within one longer phrase is a part of it."""
    count = phrases.count
    outer, inner = np.zeros((2, len(count)), np.float32), np.stack([count, count])
    ending = np.full(len(tokens.tag) + 1, -1, np.int32)
    _nest(phrases.start, phrases.end, phrases.groups.of, count, ending, outer, inner)
    return {
        "lengthened to the left": outer[0] / count,
        "lengthened to the right": outer[1] / count,
        "holds its tail": count / inner[0],
        "holds its head": count / inner[1],
    }


def _set_apart(tokens: Tokens, phrases: Phrases) -> Columns:
    before, after = tokens.folded.take(tokens.start - 1), tokens.folded.take(tokens.end)
    bracket = before == ord("(")
    opening = bracket | (before == ord('"')) | (before == ord("“")) | (before == ord("《"))
    closing = (after == ord(")")) | (after == ord('"')) | (after == ord("”")) | (after == ord("》"))
    capitals = tokens.has(Shape.UPPER) | tokens.has(Shape.MIXED)
    acronym = np.append(bracket & capitals & (tokens.gap == int(Gap.PAUSE)), False)
    enclosed = opening.take(phrases.start) & closing.take(phrases.end - 1)
    return {
        "acronym follows": phrases.groups.sum(acronym.take(phrases.end)) > 0,
        "in quotes or brackets": phrases.groups.sum(enclosed) > 0,
    }
