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
    HashTable,
    Mask,
    best_of_each,
    greatest,
    group,
    mix,
    owners,
)
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens

ILL_FORMED = -9.0
"""The log-odds of a run that the phrase finder would not have proposed."""
_LONGEST_NAME = 7

Runs = tuple[I32, I32, U64]
"""Runs of words: where each starts, where it ends, and its key."""


@dataclass(frozen=True)
class Matches:
    """Keywords and new phrases alike, as phrases. A keyword's key is its form."""

    phrases: Phrases
    document: I64
    mentioned: Mask  # as an archive keyword
    log_odds: F32  # from the text alone

    def find(self, document: Array, form: Array) -> I32:
        """Each document's phrase of that form, or -1."""
        return HashTable.of(mix(self.document, self.phrases.key)).find(mix(document, form))


def match(
    tokens: Tokens, mentions: Runs, phrases: Phrases, log_odds: F32, whole: Mask, limit: int
) -> Matches:
    """The mentions, each document's `limit` best `whole` phrases, and the names in its title."""
    chosen, of = np.zeros(len(log_odds), np.bool_), phrases.groups.of
    at = np.flatnonzero(whole)
    chosen[at[best_of_each(log_odds[at], at.searchsorted(phrases.offsets), limit)[1]]] = True
    at = np.flatnonzero(chosen[of])
    best = phrases.start[at], phrases.end[at], phrases.key[of[at]]
    sources: list[Sequence[Array]] = [mentions, best, _title_names(tokens)]
    start, end, key = (np.concatenate(columns) for columns in zip(*sources, strict=True))

    # Of runs over the same words the first is kept, so a synonym counts for its keyword.
    kept = group(mix(start, end)).first
    kept = kept[start[kept].argsort(kind="stable")]
    found = Phrases.of(tokens, start[kept], end[kept], key[kept])
    run = HashTable.of(mix(found.start, found.end)).find(mix(phrases.start, phrases.end))
    odds = greatest(
        log_odds[of[run >= 0]], found.groups.of[run[run >= 0]], len(found.key), ILL_FORMED
    )
    return Matches(
        found, owners(found.offsets), found.groups.sum(kept < len(mentions[0])) > 0, odds
    )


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
