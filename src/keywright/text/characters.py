"""Each character's kind and folded form, one for one, so that offsets stay true."""

import codecs
import sys
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np

from keywright.arrays import I32, U8, Array
from keywright.formats.radicals import without_radicals

# Kinds. Those from LOWER to DIGIT make up alphabetic words.
UNSEEN, SPACE, NEWLINE, STOP, SYMBOL, INVISIBLE, LOWER, UPPER, MARK, DIGIT, HAN, UNSEGMENTED = (
    range(12)
)

_NEWLINES = "\n\v\f\x85\u2028\u2029"
_STOPS = "。!?؟।…"
_SAME = dict.fromkeys("\u2010\u2011\u2012\u2212", "-") | dict.fromkeys("’ʼ", "'") | {"・": "·"}
_HAN = ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH", "IDEOGRAPHIC NUMBER ZERO")
_UNSEGMENTED = ("HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN", "HANGUL")

# Filled as characters turn up: a text uses a few hundred of the million.
_KINDS = np.zeros(sys.maxunicode + 1, np.uint8)
_FOLDED = np.zeros(sys.maxunicode + 1, np.int32)


def encode(text: str) -> I32:
    """The text's code points."""
    return np.frombuffer(codecs.utf_32_le_encode(text, "surrogatepass")[0], np.int32)


def decode(codes: Array) -> str:
    """The text with these code points."""
    return codecs.utf_32_le_decode(
        codes.astype(np.int32, copy=False).tobytes(), "surrogatepass", True
    )[0]


def classify(text: str) -> tuple[U8, I32]:
    """Each character's kind and folded code point."""
    codes = encode(text).astype(np.intp)
    kinds = _KINDS.take(codes)
    if np.count_nonzero(kinds) < len(kinds):
        for code in np.flatnonzero(np.bincount(codes[kinds == UNSEEN])).tolist():
            # The kind is set last, as other threads take it to mean that both are known.
            _FOLDED[code], _KINDS[code] = _describe(chr(code))
        kinds = _KINDS.take(codes)
    return kinds, _FOLDED.take(codes)


def _describe(character: str) -> tuple[int, int]:
    plain = _one(unicodedata.normalize("NFKC", without_radicals(character)), character)
    plain = _SAME.get(plain, plain)
    kind = _kind(plain)
    folded = _simplifier()(plain) if kind == HAN else plain.casefold()
    return ord(_one(folded, plain)), kind


def _one(folded: str, character: str) -> str:
    return folded if len(folded) == 1 else character


def _kind(character: str) -> int:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if character in _NEWLINES:
        return NEWLINE
    if character in _STOPS:
        return STOP
    if character.isspace() or character == "\u200b":
        return SPACE
    if category == "Cf" or name.startswith("VARIATION SELECTOR"):
        return INVISIBLE
    if name.startswith(_HAN):
        return HAN
    if category[0] in "LM" and name.startswith(_UNSEGMENTED):
        return UNSEGMENTED
    if category[0] == "L":
        return UPPER if category in ("Lu", "Lt") else LOWER
    return {"Mn": MARK, "Mc": MARK, "Nd": DIGIT}.get(category, SYMBOL)


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert
