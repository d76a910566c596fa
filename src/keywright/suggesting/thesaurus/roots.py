"""The units by which words are matched loosely: stems, roots, and Chinese characters and pairs.

A root is a word less its last few letters. Truncation needs no rules, and makes up for what a
stemmer misses in an inflected language (`kaupunki`, `kaupungeissa`). A root that is found within a
longer word makes that a compound of it (`koirat`, `metsästyskoira`).
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    HashTable,
    Sparse,
    find,
    greatest,
    group,
    inline,
    kernel,
)
from keywright.text import TITLE, Gap, Shape, Tag, Tokens
from keywright.text.keys import spell

SHORTEST, _LONGEST = 4, 40  # letters of a root, and of a word that is searched for roots
_ENDING, _FIRST_PART = 5, 3  # letters that an inflection adds at most, and a compound at least
INFLECTED, COMPOUNDED, CHARACTER = 0.8, 0.55, 0.4
"""What a word is worth as another form of a root, as a compound of it, and by one character."""
_WINDOW = 4  # words


@inline
def _key(folded: I32, start: int, end: int) -> Any:
    key = np.uint64(0)
    for at in range(start, end):
        key = spell(key, folded[at])
    return key


@kernel
def _own_units(folded: I32, start: I32, end: I32, shape: U8, gap: U8, stem: U64, root: U64) -> None:
    for at in range(len(start)):
        size = end[at] - start[at]
        if shape[at] == Shape.HAN.value:
            root[at] = stem[at]
            if at + 1 < len(start) and shape[at + 1] == shape[at] and gap[at + 1] == Gap.NONE.value:
                stem[at] = _key(folded, start[at], end[at] + 1)
            elif at and shape[at - 1] == shape[at] and gap[at] == Gap.NONE.value:
                stem[at] = _key(folded, start[at] - 1, end[at])
        elif size >= SHORTEST and shape[at] <= Shape.CAPITAL.value:
            kept = max(SHORTEST, size - min(3, (size + 1) // 3))
            root[at] = _key(folded, start[at], start[at] + kept)
        else:
            root[at] = stem[at]


def own_units(labels: Tokens) -> tuple[U64, U64]:
    """Each word's stem and root. For a Chinese character, its pair and itself."""
    stem, root = labels.stem.copy(), np.empty_like(labels.stem)
    _own_units(labels.folded, labels.start, labels.end, labels.shape, labels.gap, stem, root)
    return stem, root


@kernel
def _parts(folded: I32, start: I32, end: I32, slots: I32, keys: U64, parts: I32) -> None:
    for at in range(len(start)):
        head = tail = 0
        for first in range(start[at], min(end[at], start[at] + _LONGEST) - SHORTEST + 1):
            opens = first == start[at]
            if opens or first >= start[at] + SHORTEST:
                key = _key(folded, first, first + SHORTEST - 1)
                for last in range(first + SHORTEST - 1, end[at] - opens * _ENDING):
                    key = spell(key, folded[last])
                    unit = find(slots, keys, key) if last - first < _LONGEST else -1
                    if unit >= 0 and opens and last - first > head:
                        parts[at, 0], head = unit, last - first
                    elif unit >= 0 and not opens and last - first > tail:
                        parts[at, 1], tail = unit, last - first


def compound_parts(labels: Tokens, words: I64, units: HashTable) -> I32:
    """(words, 2) the longest root that opens each word and the longest within it, or -1."""
    parts = np.full((len(words), 2), -1, np.int32)
    _parts(labels.folded, labels.start[words], labels.end[words], units.slots, units.keys, parts)
    return parts


@inline
def _note(found: tuple[I32, I32, F32], count: int, word: int, unit: int, worth: float) -> int:
    words, units, worths = found
    if unit >= 0 and count < len(words):
        words[count], units[count], worths[count] = word, unit, worth
    return count + (unit >= 0)


@kernel
def _find_units(
    folded: I32, start: I32, end: I32, shape: U8, tag: U8, stem: U64, slots: I32, keys: U64,
    found: tuple[I32, I32, F32],
) -> int:  # fmt: skip
    count = 0
    for at in range(len(start)):
        if shape[at] == Shape.HAN.value:
            for first in range(start[at], end[at]):
                single, pair = _key(folded, first, first + 1), _key(folded, first, first + 2)
                count = _note(found, count, at, find(slots, keys, single), CHARACTER)
                count = _note(found, count, at, find(slots, keys, pair), 1.0)
        elif tag[at] <= Tag.NUMBER.value:
            count = _note(found, count, at, find(slots, keys, stem[at]), 1.0)
            stop = min(end[at], start[at] + _LONGEST)
            for first in range(start[at], stop - SHORTEST + 1):
                opens = first == start[at]
                if opens or first >= start[at] + _FIRST_PART:
                    key = _key(folded, first, first + SHORTEST - 1)
                    for last in range(first + SHORTEST - 1, stop):
                        key = spell(key, folded[last])
                        worth = INFLECTED if opens and stop - last <= _ENDING + 1 else COMPOUNDED
                        count = _note(found, count, at, find(slots, keys, key), worth)
    return count


@dataclass(frozen=True)
class Held:
    """The units that each document holds. The arrays have an entry for each of `units`."""

    units: Sparse  # weighted by the worth of the best word that has it
    count: F32  # the sum of the words' worths
    title: F32  # the best worth in the title
    earliness: F32
    sentences: U64  # a bit for each sentence that has it
    windows: U64  # the same for overlapping runs of a few words

    @classmethod
    def of(cls, tokens: Tokens, table: HashTable) -> Self:
        """Those of the `table` in a batch of documents."""
        looks = tokens.folded, tokens.start, tokens.end, tokens.shape, tokens.tag, tokens.stem
        room = 4 * len(tokens.tag)
        while True:
            found = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
            if (size := _find_units(*looks, table.slots, table.keys, found)) <= room:
                break
            room = size
        word, unit, worth = found[0][:size], found[1][:size], found[2][:size]
        units = group(unit.astype(np.uint64), word.searchsorted(tokens.offsets.astype(np.int32)))
        opening = tokens.offsets[tokens.document]
        place = np.arange(len(opening)) - opening
        sentence = (tokens.gap >= int(Gap.SENTENCE)).cumsum()
        windows = _bit(place // _WINDOW) | _bit(place // _WINDOW + 1)
        masks = np.zeros((2, len(units.first)), np.uint64)
        for mask, bits in zip(masks, (_bit(sentence - sentence[opening]), windows), strict=True):
            np.bitwise_or.at(mask, units.of, bits[word])
        best, title = (
            greatest(each, units.of, len(units.first))
            for each in (worth, worth * (tokens.field[word] == TITLE))
        )
        earliness = (1 / (1 + 0.05 * place[word[units.first]])).astype(np.float32)
        held = Sparse(units.offsets, unit[units.first], best)
        return cls(held, units.sum(worth), title, earliness, masks[0], masks[1])


def _bit(number: I64) -> U64:
    return np.uint64(1) << (number & 63).astype(np.uint64)
