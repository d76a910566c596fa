"""Cutting runs of Chinese characters into words."""

import re
from collections.abc import Sequence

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
    kept = han | np.roll(han, 1)
    places = visible[kept]
    words = rjieba.cut(decode(np.where(han[kept], folded[places], ord(" "))))
    cuts[places[starts(np.fromiter(map(len, words), np.int64, len(words)))[:-1]]] = True
    text = decode(folded) if whole else ""
    for term in whole:
        for match in re.finditer(re.escape(decode(classify(term)[1])), text):
            cuts[list(match.span())] = True
    return cuts


def _date_units(kinds: U8, folded: I32) -> I64:
    at = np.flatnonzero((kinds[:-1] == DIGIT) & (kinds[1:] == HAN)) + 1
    return at[np.isin(folded[at], _DATE_UNITS) & ~np.isin(folded[at + 1], _AFTER_DATE_UNITS)]
