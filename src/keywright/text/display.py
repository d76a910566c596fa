"""Phrases as they are shown."""

import re
from itertools import pairwise

import numpy as np

from keywright.arrays import I32, I64, U8, Array, kernel, starts
from keywright.records import Span
from keywright.text.phrases import Phrases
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


def spans(tokens: Tokens, phrases: Phrases, chosen: Array) -> list[tuple[Span, ...]]:
    """Where each chosen phrase stands in its document's text. Nowhere, where `chosen` is -1."""
    rank = np.full(len(phrases.key) + 1, -1)
    rank[chosen] = np.arange(len(chosen))
    owner = rank[phrases.groups.of]
    at = np.flatnonzero((owner >= 0) & (tokens.field[phrases.start] == TEXT))
    at = at[owner[at].argsort(kind="stable")]
    found = tuple(zip(*tokens.spans(phrases.start[at], phrases.end[at]).T.tolist(), strict=True))
    bounds = starts(np.bincount(owner[at], minlength=len(chosen))).tolist()
    return [found[first:end] for first, end in pairwise(bounds)]
