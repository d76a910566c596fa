"""Runs of words that could be keyphrases, gathered by what they say."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    Array,
    Groups,
    Mask,
    group,
    inline,
    kernel,
    padded,
)
from keywright.caching import cached_property
from keywright.text.keys import BASE, PAUSE
from keywright.text.languages import language_number
from keywright.text.tokens import Gap, Shape, Tag, Tokens


def _pairs(words: str) -> tuple[int, ...]:
    """Words of two characters, as numbers that a kernel can compare."""
    return tuple(ord(word[0]) << 16 | ord(word[1]) for word in words.split())


LONGEST = 4
"""Words in a phrase, where a compound is one and a link such as `of` is none."""

MOST_PARTS = 12
"""Words in a phrase, counting each part of a compound."""

_MOST_LETTERS = 48
"""A longer word is a checksum or encoded data."""

_EVERYDAY_ZIPF = np.float32(5.6)
_IN_FIGURES = tuple(map(ord, "-–:,/"))

_SUSPENDS = tuple(map(ord, " ,"))
_ASPECTS, _ARRIVES = tuple(map(ord, "了着")), ord("到")
_MAKING = _pairs("创作 编写 撰写 编著 写成 执导 主演 演唱 创办 创立")
"""Verbs that say who made a thing, or with what."""
_LINKING = _pairs("成为 需要 用于 属于 具有 包括")
_NAME_ZIPF = 3.0

_OPENS, _INSIDE, _CLOSES, _ALONE = 1, 2, 4, 8
_MODIFIER = _OPENS | _INSIDE
_HEAD = _MODIFIER | _CLOSES | _ALONE
_ALPHABETIC_ROLES = {
    Tag.NOUN: _HEAD,
    Tag.NAME: _HEAD,
    Tag.GERUND: _HEAD,
    Tag.ADJECTIVE: _MODIFIER,
    Tag.PARTICIPLE: _MODIFIER,
    Tag.LINK: _INSIDE,
}
# A Chinese verb or adjective also serves as a noun, with no change of form.
_CHINESE_ROLES = dict.fromkeys((tag for tag in Tag if tag <= Tag.VERB), _HEAD) | {Tag.LINK: _INSIDE}
_SCRIPT_ROLES = {Shape.HAN: _CHINESE_ROLES, Shape.UNSEGMENTED: {}}
_ROLES = np.array(
    [_SCRIPT_ROLES.get(shape, _ALPHABETIC_ROLES).get(tag, 0) for shape in Shape for tag in Tag],
    np.uint8,
)

PhraseArrays = tuple[I64, I64, F32, I32, I32, I64]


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
        """(documents + 1) each document's phrases."""
        return self.groups.offsets

    @cached_property
    def first_start(self) -> I64:
        """(phrases) the first word of the first occurrence."""
        return self.start[self.groups.first].astype(np.int64)

    @cached_property
    def first_end(self) -> I64:
        """(phrases) past the last word of the first occurrence."""
        return self.end[self.groups.first].astype(np.int64)

    @cached_property
    def count(self) -> F32:
        """(phrases) the number of occurrences."""
        return self.groups.sum()

    @cached_property
    def later(self) -> I32:
        """(occurrences) the same phrase's next occurrence, or -1."""
        later = np.empty(len(self.start), np.int32)
        _link(self.groups.of, np.full(len(self.key), -1, np.int32), later)
        return later

    @property
    def arrays(self) -> PhraseArrays:
        """As kernels take them: (offsets, first occurrence, count, start, end, phrase of each)."""
        groups = self.groups
        return groups.offsets, groups.first, self.count, self.start, self.end, groups.of

    def totals(self, **columns: Array) -> dict[str, F32]:
        """For each named column of values by word, the sum over each phrase's words."""
        values = np.array(list(columns.values()), np.float32)
        totals = np.empty((len(columns), len(self.key)), np.float32)
        _add_up(values, self.first_start, self.first_end, totals)
        return dict(zip(columns, totals, strict=True))


@kernel
def _add_up(values: F32, start: I64, end: I64, totals: F32) -> None:
    for phrase in range(len(start)):
        for column in range(len(values)):
            totals[column, phrase] = values[column, start[phrase]]
        for word in range(start[phrase] + 1, end[phrase]):
            for column in range(len(values)):
                totals[column, phrase] += values[column, word]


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


def _roles(tokens: Tokens, joined: Mask) -> U8:
    """The places that each word may take in a phrase. `joined` words continue a compound."""
    role = _ROLES.take(tokens.shape * np.uint8(len(Tag)) + tokens.tag)
    german = (tokens.language == language_number("de")).take(tokens.document)
    looks = tokens.folded, tokens.start, tokens.end, tokens.zipf
    _in_context(tokens.tag, tokens.shape, looks, german, padded(joined, False), role)
    return role


@inline
def _predicate(tag: U8, looks: tuple[I32, I32, I32, F32], at: int) -> bool:
    """Whether a Chinese word is plainly its clause's verb: 学会|了, 读|到, 鲁迅|创作|的."""
    folded, start, end, zipf = looks
    first, size, then = folded[start[at]], end[at] - start[at], folded[end[at]]
    alone = at + 1 < len(tag) and end[at + 1] == end[at] + 1
    pair = (first << 16 | folded[start[at] + 1]) * (size == 2)
    verb = (alone and then in _ASPECTS) or (size == 1 and first == _ARRIVES) or pair in _LINKING
    name = tag[at - 1] == Tag.NAME.value or zipf[at - 1] < _NAME_ZIPF
    modifies = at + 1 < len(tag) and start[at + 1] == end[at] and tag[at + 1] <= Tag.NAME.value
    making = pair in _MAKING and name and end[at - 1] >= start[at] - 1 and not modifies
    return bool((verb and tag[at] == Tag.VERB.value) or making)


@kernel
def _in_context(
    tag: U8, shape: U8, looks: tuple[I32, I32, I32, F32], german: Mask, joined: Mask, roles: U8
) -> None:
    folded, start, end, zipf = looks
    for at in range(len(tag)):
        role, before = int(roles[at]), tag[at - 1] if at else Tag.EXCLUDED.value
        usable = tag[at] != Tag.EXCLUDED.value and shape[at] != Shape.UNSEGMENTED.value
        # After a noun, an adjective may open another phrase: any in German, `last` in English.
        fresh = (tag[at] == Tag.ADJECTIVE.value) & (before <= Tag.NAME.value)
        if fresh and shape[at] == Shape.LOWER.value and (german[at] or zipf[at] >= _EVERYDAY_ZIPF):
            role &= ~_INSIDE
        if shape[at] == Shape.HAN.value and role and _predicate(tag, looks, at):
            role = 0
        # A hanging hyphen leaves a word unfinished: Preis- und Lohnpolitik.
        if folded[end[at]] == ord("-") and folded[end[at] + 1] in _SUSPENDS and at + 1 < len(tag):
            listed = tag[at + 1] == Tag.CONJUNCTION.value or folded[end[at] + 1] == ord(",")
            role *= not listed
        if joined[at] or joined[at + 1]:
            # A compound is taken whole or not at all, whatever its parts: end-of-life, COVID-19.
            role |= usable * (_OPENS | _INSIDE | _CLOSES)
            role &= ~(joined[at + 1] * _CLOSES | joined[at] * _OPENS)
        if shape[at] == Shape.NUMBER.value and before == Tag.NAME.value and usable:
            # A number may end a name, as in Apollo 11, unless it is a score, time or amount.
            sign, then = folded[end[at]], folded[end[at] + 1]
            amount = sign == ord("%") or (sign in _IN_FIGURES and ord("0") <= then <= ord("9"))
            if not (amount or joined[at + 1] or shape[at - 1] == Shape.HAN.value):
                role |= _INSIDE | _CLOSES
        letters = end[at] - start[at]
        roles[at] = role & ~((letters == 1) * _ALONE) if letters <= _MOST_LETTERS else 0


@kernel
def _find(
    role: U8, cost: U8, gap: U8, lemma: U64, shift: U64, longest: int, runs: I32, keys: U64
) -> int:
    """The number of runs, of which those are kept that `keys` has room for."""
    count = 0
    for start in range(len(role)):
        if not role[start] & _OPENS:
            continue
        key, words, at, ending = lemma[start], 1, start, _ALONE | _CLOSES
        while words <= longest:
            if role[at] & ending == ending:
                if count < len(keys):
                    runs[0, count], runs[1, count], keys[count] = start, at + 1, key
                count += 1
            at, ending = at + 1, _CLOSES
            if at == min(len(role), start + MOST_PARTS) or not role[at] & _INSIDE:
                break
            key = extended(key, lemma, shift, gap, at)
            words += cost[at]
    return count


def find_phrases(tokens: Tokens, longest: int | None = None) -> Phrases:
    """Every run that has the parts of speech of a term, and `longest` words or fewer.

    By default a run may have LONGEST words and the links between them.
    """
    joined = tokens.joined
    role, cost = _roles(tokens, joined), ~joined
    role &= ~(tokens.parted * np.uint8(_INSIDE))
    if longest is None:
        cost &= ~tokens.has(Tag.LINK)
    words, room = (role, cost.view(np.uint8), tokens.gap, tokens.lemma, tokens.shift), 2 * len(role)
    while True:
        runs, keys = np.empty((2, room), np.int32), np.empty(room, np.uint64)
        count = _find(*words, longest or LONGEST, runs, keys)
        if count <= room:
            return Phrases.of(tokens, runs[0, :count], runs[1, :count], keys[:count])
        room = count
