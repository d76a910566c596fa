"""Each word's stem, lemma, frequency and class, worked out once in a process."""

import threading
import unicodedata
from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I32, U8, U64, Array, HashTable, group, grown, ranges, starts
from keywright.text.characters import INVISIBLE, decode
from keywright.text.keys import as_unit, spellings
from keywright.text.languages import LANGUAGES
from keywright.text.lexicon import lexicon
from keywright.text.pos_tagger import tagger_number
from keywright.text.tokeniser import Words
from keywright.text.tokens import Shape

_UNSPACED = len(LANGUAGES)
"""Stands for the language of a word in Chinese or another script without spaces."""

_MOST_WORDS = 500_000
"""Past this many the glossary starts afresh, so that a long run keeps to constant memory."""

_ENTRY = np.dtype(
    [("stem", "u8"), ("lemma", "u8"), ("zipf", "f4"), ("tagger", "u1"), ("word_class", "u1")],
    align=True,
)


@dataclass(frozen=True)
class Entries:
    """One entry a word."""

    stem: U64
    lemma: U64
    zipf: F32
    tagger: U8
    word_class: U8


class Glossary:
    """A cache of the entries of all words met, which threads share."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._words = HashTable()
        self._entries: Array = np.zeros(0, _ENTRY)

    def look_up(
        self, words: Words, kinds: U8, folded: I32, language: U8, rules: int | None
    ) -> Entries:
        """Each word is read in its `language`, and reduced by the `rules` of another if given."""
        language = np.where(words.shape >= int(Shape.HAN), _UNSPACED, language)
        reading = language.astype(np.uint64) << 48 | (0 if rules is None else rules + 1) << 40
        keys = words.spelling + reading
        with self._lock:
            if self._words.size > _MOST_WORDS:
                self._words = HashTable()
            rows = self._words.find(keys)
            missing = (rows < 0).nonzero()[0]
            if len(missing):
                new = missing[group(keys[missing]).first]
                spelled = _spelled(kinds, folded, words.start[new], words.end[new])
                self._append(_describe(spelled, words.spelling[new], language[new], rules))
                rows[missing] = self._words.add(keys[missing])
            found = self._entries.take(rows)
        return Entries(*(found[name].copy() for name in _ENTRY.names or ()))

    def _append(self, entries: Array) -> None:
        size = self._words.size
        self._entries = grown(self._entries, size + len(entries))
        self._entries[size : size + len(entries)] = entries


def _spelled(kinds: U8, folded: I32, start: I32, end: I32) -> list[str]:
    """The words, fully folded."""
    sizes = end - start + 1
    at, ends = ranges(start, sizes), starts(sizes)[1:] - 1
    codes, shown = folded[at], kinds[at] != INVISIBLE
    codes[ends], shown[ends] = ord("\n"), True
    return unicodedata.normalize("NFKC", decode(codes[shown])).casefold().split("\n")


def _describe(spelled: list[str], spelling: U64, language: U8, rules: int | None) -> Array:
    entries = np.zeros(len(spelling), _ENTRY)
    entries["stem"] = entries["lemma"] = spelling
    for number in np.bincount(language).nonzero()[0].tolist():
        at = (language == number).nonzero()[0]
        words = [spelled[word] for word in at.tolist()]
        code = "zh" if number == _UNSPACED else LANGUAGES[number].code
        entries["zipf"][at], entries["word_class"][at] = lexicon(code).look_up(words)
        entries["tagger"][at] = tagger_number(code)
        if number != _UNSPACED:
            reducer = LANGUAGES[number if rules is None else rules]
            words = reducer.respell("\n".join(words)).split("\n")
            stems = reducer.stems(words)
            lemmas = reducer.lemmas(words) if reducer.inflection else stems
            keys = as_unit(spellings(stems + lemmas))
            entries["stem"][at], entries["lemma"][at] = keys[: len(at)], keys[len(at) :]
    return entries
