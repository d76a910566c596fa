"""Phrases as they are shown."""

import re
from itertools import pairwise

import numpy as np

from keywright.arrays import I32, I64, U8, Array, kernel, padded
from keywright.records import Span
from keywright.text.phrases import PhraseArrays, Phrases
from keywright.text.tokens import TEXT, Gap, Tokens

_HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# What only served the layout: a wrapped line after a hyphen or in Chinese, and invisible marks.
_LAYOUT = re.compile(rf"(?<=[-\u2010\u2011])\s+|(?<=[{_HAN}])\s+(?=[{_HAN}])|[\xad\u2060\ufeff]")


@kernel
def _plainest(first: I64, later: I32, start: I32, gap: U8, field: I32, shown: I64) -> None:
    for row in range(len(first)):
        run = shown[row] = first[row]
        while run >= 0:
            if field[start[run]] >= TEXT and gap[start[run]] < Gap.SENTENCE.value:
                shown[row] = run
                break
            run = later[run]


def wordings(tokens: Tokens, phrases: Phrases, chosen: Array) -> list[str]:
    """How each chosen phrase is written, if possible where no title or full stop adds capitals."""
    shown = np.empty(len(chosen), np.int64)
    first = phrases.groups.first[chosen]
    _plainest(first, phrases.later, phrases.start, tokens.gap, tokens.field, shown)
    return [
        wording if wording.isprintable() and "  " not in wording else _tidied(wording)
        for wording in tokens.written(phrases.start[shown], phrases.end[shown])
    ]


def _tidied(wording: str) -> str:
    return " ".join(_LAYOUT.sub("", wording).split())


@kernel
def _list_spans(
    phrases: PhraseArrays, later: I32, chosen: I64, words: tuple[I32, I32, I32], document: I64,
    text_start: I64, bounds: I64, found: I64,
) -> None:  # fmt: skip
    (_, first_run, _, first, past, _), (field, start, end), size = phrases, words, 0
    for row, phrase in enumerate(chosen):
        run = first_run[phrase] if phrase >= 0 else -1
        while run >= 0:
            if field[first[run]] == TEXT:
                origin = text_start[document[first[run]]]
                found[0, size] = start[first[run]] - origin
                found[1, size] = end[past[run] - 1] - origin
                size += 1
            run = later[run]
        bounds[row + 1] = size


def spans(tokens: Tokens, phrases: Phrases, chosen: Array) -> list[tuple[Span, ...]]:
    """Where each chosen phrase stands in its document's text. Nowhere, where `chosen` is -1."""
    room, chosen = (
        int(padded(phrases.count, 0)[chosen].sum(dtype=np.int64)),
        chosen.astype(np.int64),
    )
    bounds, found = np.zeros(len(chosen) + 1, np.int64), np.empty((2, room), np.int64)
    words = (tokens.field, tokens.start, tokens.end), tokens.document, tokens.text_start
    _list_spans(phrases.arrays, phrases.later, chosen, *words, bounds, found)
    pairs = tuple(zip(*found[:, : bounds[-1]].tolist(), strict=True))
    return [pairs[first:end] for first, end in pairwise(bounds.tolist())]
