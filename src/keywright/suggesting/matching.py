"""Lexical matching: where a text has the archive's keywords, and its own best phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U64,
    Array,
    Mask,
    best_of_each,
    group,
    kernel,
    mix,
    owners,
)
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens

ILL_FORMED = -9.0
"""The log-odds of a run that the phrase finder would not have proposed."""
_LONGEST_NAME = 7

Runs = tuple[I32, I32, U64]
"""Runs of words: where each starts, where it ends, and its key."""
_Places = tuple[I32, I32, I64]
"""The same in the order of the text, with each one's phrase."""


@dataclass(frozen=True)
class Matches:
    """Keywords and new phrases alike, as phrases. A keyword's key is its form."""

    phrases: Phrases
    document: I64
    mentioned: Mask  # as an archive keyword
    log_odds: F32  # from the text alone

    def find(self, document: Array, form: Array) -> I32:
        """Each document's phrase of that form, or -1."""
        keys = mix(
            np.concatenate([self.document, document]), np.concatenate([self.phrases.key, form])
        )
        # The phrases are distinct and come first, so each is the group of its own number.
        same = group(keys).of[len(self.document) :].astype(np.int32)
        same[same >= len(self.document)] = -1
        return same


def match(
    tokens: Tokens, mentions: Runs, phrases: Phrases, log_odds: F32, whole: Mask, limit: int
) -> Matches:
    """The mentions, each document's `limit` best `whole` phrases, and the names in its title."""
    chosen, of = np.zeros(len(log_odds), np.bool_), phrases.groups.of
    at = whole.nonzero()[0]
    chosen[at[best_of_each(log_odds[at], at.searchsorted(phrases.offsets), limit)[1]]] = True
    at = chosen[of].nonzero()[0]
    sources: list[Sequence[Array]] = [
        mentions,
        (phrases.start[at], phrases.end[at], phrases.key[of[at]]),
    ]
    if tokens.any_chinese:
        sources.append(_title_names(tokens))
    start, end, key = map(np.concatenate, zip(*sources, strict=True))
    kept = start.argsort(kind="stable")
    kept = kept[: _first_of_each(start, end, kept)]
    found = Phrases.of(tokens, start[kept], end[kept], key[kept])
    odds = np.full(len(found.key), ILL_FORMED, np.float32)
    _best_odds(
        (phrases.start, phrases.end, of), log_odds, (found.start, found.end, found.groups.of), odds
    )
    mentioned = np.zeros(len(odds), np.bool_)
    mentioned[found.groups.of[kept < len(mentions[0])]] = True
    return Matches(found, owners(found.offsets), mentioned, odds)


@kernel
def _first_of_each(start: I32, end: I32, order: I64) -> int:
    """Of runs over the same words keep the first, so that a synonym counts for its keyword."""
    count = 0
    for run in order:
        other = count - 1
        while other >= 0 and start[order[other]] == start[run] and end[order[other]] != end[run]:
            other -= 1
        if other < 0 or start[order[other]] != start[run]:
            order[count] = run
            count += 1
    return count


@kernel
def _best_odds(scored: _Places, log_odds: F32, found: _Places, odds: F32) -> None:
    """Raise each found phrase's odds to those of any scored one over the same words."""
    (start, end, of), first = scored, 0
    for run, phrase in enumerate(found[2]):
        while first < len(start) and start[first] < found[0][run]:
            first += 1
        for other in range(first, len(start)):
            if start[other] > found[0][run]:
                break
            if end[other] == found[1][run]:
                odds[phrase] = max(odds[phrase], log_odds[of[other]])


def _title_names(tokens: Tokens) -> Runs:
    """Short stretches of a Chinese title, which may name a work whatever their words are."""
    pauses = np.flatnonzero(np.append(tokens.gap, np.uint8(Gap.FIELD)) >= int(Gap.PAUSE))
    start, end = pauses[:-1], pauses[1:]
    short = (tokens.field[start] == TITLE) & (end - start <= _LONGEST_NAME) & (end - start > 1)
    short &= np.add.reduceat(np.append(tokens.has(Shape.HAN), False), pauses)[:-1] > 0
    start, end = start[short], end[short]
    if not len(start):
        return start.astype(np.int32), end.astype(np.int32), tokens.lemma[:0]
    key, telling, fit = np.zeros(len(start), np.uint64), False, True
    for step in range(_LONGEST_NAME):
        at = np.minimum(start + step, end - 1)
        key = np.where(start + step < end, key * tokens.shift[at] + tokens.lemma[at], key)
        telling |= (tokens.shape[at] == int(Shape.HAN)) & (tokens.tag[at] <= int(Tag.VERB))
        fit &= tokens.tag[at] != int(Tag.EXCLUDED)
    named = np.asarray(telling & fit)
    return start[named].astype(np.int32), end[named].astype(np.int32), key[named]
