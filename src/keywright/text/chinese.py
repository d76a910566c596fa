"""Cutting runs of Chinese characters into words."""

from collections.abc import Iterator, Sequence

import numpy as np

from keywright.arrays import I32, I64, U8, Mask, group, starts
from keywright.text.characters import DIGIT, HAN, INVISIBLE, classify, decode, encode
from keywright.text.keys import BASE

_DATE_UNITS, _AFTER_DATE_UNITS = encode("年月日"), encode("代度份级间初底末")


def marks(characters: str) -> Mask:
    """A table by code point. Those past its end are looked up with `clip`, and are unmarked."""
    table = np.zeros(0xA000, np.bool_)
    table[encode(characters)] = True
    return table


_LEADS = marks("的了是在和与及或把被从以于对将让给为该其这那也就都而并由向使我你他她它用")
_TRAILS = marks("的了是在和与及或为有时也就都而并将对被把从能会说要到们")
_BREAKS = marks(" 的了是在和与及或")
_CONJUNCTIONS = marks("和与及或")
_POINTERS, _CLASSIFIERS = frozenset("这那每哪某"), marks("篇段")
_CONTEXT = 4
"""Characters that must agree for a cut in one place to hold in another."""


def segment(kinds: U8, folded: I32, documents: I64, whole: Sequence[str] = ()) -> Mask:
    """For each character, whether a Chinese word starts there, as at the edges of `whole` terms.

    `documents` says where each document starts, and where the last one ends.
    """
    cuts = np.zeros(len(kinds), np.bool_)
    han = kinds == HAN
    if not np.count_nonzero(han):
        return cuts
    import rjieba

    # The segmenter would join the 年 of 2023年 to an unknown word after it.
    units = _date_units(kinds, folded)
    cuts[units], han[units] = True, False
    cuts[units + 1] = True
    # It sees only the runs, each closed by a space, as it would split other scripts.
    visible = np.flatnonzero(kinds != INVISIBLE)
    han = han[visible]
    kept = han | np.append(False, han[:-1])
    places = visible[kept]
    codes = np.where(han[kept], folded[places], ord(" "))
    words = rjieba.cut(decode(codes))
    bounds = starts(np.fromiter(map(len, words), np.int64, len(words)))
    cut = np.zeros(len(codes) + 1, np.bool_)
    cut[bounds] = True
    cut[_stuck_particles(codes, bounds, words)] = True
    cut[_stuck_classifiers(codes, bounds, words)] = True
    cut[_cuts_made_elsewhere(codes, cut, places.searchsorted(documents))] = True
    cuts[places[cut[:-1]]] = True
    if whole:
        cuts[list(_edges(decode(folded), whole))] = True
    return cuts


def is_word(characters: str) -> bool:
    """Whether the segmenter's dictionary has this word, given in Simplified characters."""
    import rjieba

    return bool(rjieba.has_word(characters))


def _stuck_particles(codes: I32, bounds: I64, words: Sequence[str]) -> I64:
    """Cuts that free a function word from a word that the segmenter only guessed.

    It may stand at either end, as in 病|是 and 把|蕾, or be a conjunction within: 链|和|云.
    """
    first, last = bounds[:-1], bounds[1:] - 1
    leads, trails = _LEADS.take(codes[first], mode="clip"), _TRAILS.take(codes[last], mode="clip")
    joining = np.flatnonzero(_CONJUNCTIONS.take(codes, mode="clip"))
    owner = bounds.searchsorted(joining, "right") - 1
    doubtful = leads | trails
    doubtful[owner] = True
    at = np.flatnonzero(doubtful & (last > first))
    at = at[[not is_word(words[word]) for word in at.tolist()]]
    guessed = np.zeros(len(first), np.bool_)
    guessed[at] = True
    joining = joining[guessed[owner]]
    return np.concatenate(
        [first[guessed & leads] + 1, last[guessed & trails], joining, joining + 1]
    )


def _stuck_classifiers(codes: I32, bounds: I64, words: Sequence[str]) -> I64:
    """Cuts that free a classifier which the dictionary lists with its noun: 这|篇|文章."""
    at = np.flatnonzero(_CLASSIFIERS.take(codes[bounds[:-1]], mode="clip")).tolist()
    at = [n for n in at if words[n - 1] in _POINTERS and len(words[n]) > 2]
    return bounds[[n for n in at if is_word(words[n][1:])]] + 1


def _cuts_made_elsewhere(codes: I32, cut: Mask, documents: I64) -> I64:
    """Cuts that part a long word as its document parts the same characters in another place.

    Where a text has 新能源|汽车, its 新能源|汽车出口 is cut after 汽车 too.
    """
    size = len(codes) - _CONTEXT + 1
    if size < 1:
        return documents[:0]
    # Only a word of four characters or more is cut, and two are left on either side.
    inner = np.zeros_like(cut)
    inner[1:-1] = ~(cut[:-2] | cut[1:-1] | cut[2:])
    broken, crosses = np.zeros((2, size), np.bool_)
    for step in range(_CONTEXT):
        broken |= _BREAKS.take(codes[step : step + size], mode="clip")
        crosses |= cut[step : step + size] & (step > 0)
    found = []
    for edge in 0, _CONTEXT:
        at = np.flatnonzero(crosses & ~broken & (cut | inner)[edge : edge + size])
        keys = np.zeros(len(at), np.uint64)
        for step in range(_CONTEXT):
            keys = keys * BASE + codes[at + step].astype(np.uint64)
        same = group(keys, at.searchsorted(documents))
        found.append(at[(same.sum(cut[at + edge]) > 0)[same.of]] + edge)
    return np.concatenate(found)


def _edges(text: str, terms: Sequence[str]) -> Iterator[int]:
    """Where each occurrence of a term starts and ends in the folded text."""
    for term in decode(classify("\n".join(terms))[1]).split("\n"):
        at = -1 if term.isascii() else text.find(term)
        while at >= 0:
            yield from (at, at + len(term))
            at = text.find(term, at + len(term))


def _date_units(kinds: U8, folded: I32) -> I64:
    at = np.flatnonzero((kinds[:-1] == DIGIT) & (kinds[1:] == HAN)) + 1
    unit = (folded[at, None] == _DATE_UNITS).any(1)
    return at.compress(unit & (folded[at + 1, None] != _AFTER_DATE_UNITS).all(1))
