"""Phrases as they are shown."""

import numpy as np

from keywright.arrays import Array, starts
from keywright.records import Span
from keywright.text.phrases import Phrases
from keywright.text.tokens import TEXT, Tokens


def wordings(tokens: Tokens, phrases: Phrases, chosen: Array) -> list[str]:
    """How each chosen phrase is written."""
    written = tokens.written(phrases.first_start[chosen], phrases.first_end[chosen])
    return [" ".join(wording.split()) for wording in written]


def spans(tokens: Tokens, phrases: Phrases, chosen: Array) -> list[tuple[Span, ...]]:
    """Where each chosen phrase stands in its document's text. Nowhere, where `chosen` is -1."""
    rank = np.full(len(phrases.key) + 1, -1)
    rank[chosen] = np.arange(len(chosen))
    owner = rank[phrases.groups.of]
    at = np.flatnonzero((owner >= 0) & (tokens.field[phrases.start] == TEXT))
    at = at[owner[at].argsort(kind="stable")]
    found = tuple(zip(*tokens.spans(phrases.start[at], phrases.end[at]).T.tolist(), strict=True))
    bounds = starts(np.bincount(owner[at], minlength=len(chosen))).tolist()
    return [found[a:b] for a, b in zip(bounds, bounds[1:])]
