"""Runs of words that could be keyphrases, gathered by what they say."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from keywright.arrays import F32, I32, I64, U8, U64, Groups, group, inline, kernel
from keywright.text.keys import BASE, PAUSE
from keywright.text.tokens import Gap, Shape, Tag, Tokens

LONGEST = 4
"""Words in a phrase, where a hyphenated compound is one."""

_MOST_PARTS = 12


@dataclass(frozen=True)
class Phrases:
    """Each document's distinct phrases, with their occurrences in the order of the text."""

    start: I32  # (occurrences) the first word
    end: I32  # (occurrences) past the last word
    groups: Groups  # occurrences to phrases, and phrases to documents
    key: U64  # (phrases) shared by variants

    @classmethod
    def of(cls, tokens: Tokens, start: I32, end: I32, key: U64) -> Self:
        """Gather occurrences, given in order of `start`, by their keys."""
        groups = group(key, start.searchsorted(tokens.offsets.astype(np.int32)))
        return cls(start, end, groups, key[groups.first])

    @property
    def offsets(self) -> I64:
        return self.groups.offsets

    @cached_property
    def first_start(self) -> I64:
        return self.start[self.groups.first].astype(np.int64)

    @cached_property
    def first_end(self) -> I64:
        return self.end[self.groups.first].astype(np.int64)

    @cached_property
    def count(self) -> F32:
        return self.groups.sum()

    @cached_property
    def later(self) -> I32:
        """(occurrences) the same phrase's next occurrence, or -1."""
        later = np.empty(len(self.start), np.int32)
        _link(self.groups.of, np.full(len(self.key), -1, np.int32), later)
        return later


@kernel
def _link(of: I64, soonest: I32, later: I32) -> None:
    for occurrence in range(len(of) - 1, -1, -1):
        later[occurrence] = soonest[of[occurrence]]
        soonest[of[occurrence]] = occurrence


@inline
def extended(key: Any, lemma: U64, shift: U64, gap: U8, at: int) -> Any:
    """The key of a phrase of one word or more, after it takes in the word `at`."""
    if gap[at] >= Gap.PAUSE.value:
        key = key * BASE + PAUSE
    return key * shift[at] + lemma[at]


@kernel
def _running_keys(lemma: U64, shift: U64, gap: U8, keys: U64) -> None:
    for at in range(len(keys)):
        opens = gap[at] == Gap.FIELD.value
        keys[at] = lemma[at] if opens else extended(keys[at - 1], lemma, shift, gap, at)


def running_keys(tokens: Tokens) -> U64:
    """For each word, the key of its field up to and including it."""
    keys = np.empty(len(tokens.lemma), np.uint64)
    _running_keys(tokens.lemma, tokens.shift, tokens.gap, keys)
    return keys


@kernel
def _find(
    tag: U8,
    shape: U8,
    gap: U8,
    size: I32,
    lemma: U64,
    shift: U64,
    longest: int,
    runs: I32,
    keys: U64,
) -> int:
    count = 0
    for start in range(len(tag)):
        han = shape[start] == Shape.HAN.value
        compound = start + 1 < len(tag) and gap[start + 1] == Gap.HYPHEN.value
        opens = tag[start] <= (Tag.VERB.value if han else Tag.PARTICIPLE.value) or compound
        if not opens or gap[start] == Gap.HYPHEN.value:
            continue
        key, words = lemma[start], 1
        for at in range(start, min(start + _MOST_PARTS, len(tag))):
            han = shape[at] == Shape.HAN.value
            joined = gap[at] == Gap.HYPHEN.value
            continues = at + 1 < len(tag) and gap[at + 1] == Gap.HYPHEN.value
            if at > start:
                words += not joined
                key = extended(key, lemma, shift, gap, at)
                if gap[at] >= Gap.PAUSE.value or words > longest:
                    break
            inner = tag[at] <= (Tag.VERB.value if han else Tag.PARTICIPLE.value)
            if tag[at] == Tag.MARKUP.value or not (
                inner or joined or continues or tag[at] == Tag.LINK.value
            ):
                break
            closes = inner if han else tag[at] <= Tag.GERUND.value or (joined and tag[at] <= 7)
            if closes and not continues and (at > start or size[at] > 1):
                if count < len(keys):
                    runs[0, count], runs[1, count], keys[count] = start, at + 1, key
                count += 1
    return count


def find_phrases(tokens: Tokens, longest: int = LONGEST) -> Phrases:
    """Every run of up to `longest` words that has the parts of speech of a term."""
    words = tokens.tag, tokens.shape, tokens.gap, tokens.end - tokens.start
    room = 2 * len(tokens.tag)
    while True:
        runs, keys = np.empty((2, room), np.int32), np.empty(room, np.uint64)
        count = _find(*words, tokens.lemma, tokens.shift, longest, runs, keys)
        if count <= room:
            return Phrases.of(tokens, runs[0, :count], runs[1, :count], keys[:count])
        room = count
