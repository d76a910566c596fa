"""Cutting runs of Chinese characters into words."""

from collections.abc import Iterator, Sequence

import numpy as np

from keywright.arrays import I32, I64, U8, Mask, starts
from keywright.text.characters import DIGIT, HAN, INVISIBLE, classify, decode, encode

_DATE_UNITS, _AFTER_DATE_UNITS = encode("年月日"), encode("代度份级间初底末")


def segment(kinds: U8, folded: I32, whole: Sequence[str] = ()) -> Mask:
    """For each character, whether a Chinese word starts there, as at the edges of `whole` terms."""
    cuts = np.zeros(len(kinds), np.bool_)
    han = kinds == HAN
    if not han.any():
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
    words = rjieba.cut(decode(np.where(han[kept], folded[places], ord(" "))))
    cuts[places[starts(np.fromiter(map(len, words), np.int64, len(words)))[:-1]]] = True
    if whole:
        cuts[list(_edges(decode(folded), whole))] = True
    return cuts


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
