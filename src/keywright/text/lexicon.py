"""What is known of each language's words in general: how common they are, and how they behave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np

from keywright.arrays import F32, U8, U64, Array, HashTable, Mask
from keywright.text.keys import spellings, string_keys

UNCLASSED = 255
LONGEST_ENDING = 4
_HALF = np.uint64(32)


def read_arrays(name: str) -> dict[str, Array]:
    """The arrays of a shipped lexicon file."""
    with (files("keywright") / "data" / "lexicons" / f"{name}.npz").open("rb") as file:
        return dict(np.load(file))


def numbered(lines: U8) -> HashTable:
    """A shipped list of words, one a line in UTF-8."""
    return HashTable.of(spellings(lines.tobytes().decode()))


@dataclass(frozen=True)
class Lexicon:
    """Words of one class take each part of speech about equally often."""

    words: HashTable
    zipf: F32  # (words + 1) the last row is for a word that is not listed
    classes: U8  # (words + 1) or UNCLASSED
    endings: dict[str, int]  # the class of a word that has none; the empty ending is always there

    def look_up(self, words: Sequence[str]) -> tuple[F32, U8]:
        """Each folded word's Zipf frequency, or 0, and its class."""
        rows = self.words.find(string_keys(words))
        classes = self.classes[rows]
        unclassed = (classes == UNCLASSED).nonzero()[0]
        classes[unclassed] = [self._class_by_ending(words[at]) for at in unclassed.tolist()]
        return self.zipf[rows], classes

    def _class_by_ending(self, word: str) -> int:
        ending = word[1:][-LONGEST_ENDING:]
        while ending not in self.endings:
            ending = ending[1:]
        return self.endings[ending]


@cache
def lexicon(language: str) -> Lexicon:
    """The shipped lexicon for a language code."""
    arrays = read_arrays(language)
    endings = arrays["endings"].tobytes().decode().splitlines()
    return Lexicon(
        numbered(arrays["words"]),
        np.divide(arrays["zipf"], 10, dtype=np.float32),
        arrays["classes"],
        dict(zip(endings, arrays["ending_classes"].tolist(), strict=True)),
    )


@dataclass(frozen=True)
class TermList:
    """A set of phrases, each kept as 32 bits of its key. One other in 50,000 passes for one."""

    table: HashTable

    @staticmethod
    def packed(keys: U64) -> Array:
        """The form in which a list of these keys is shipped."""
        return np.unique((keys >> _HALF).astype(np.uint32))

    @classmethod
    def of(cls, packed: Array) -> Self:
        """The list that was shipped in this form."""
        return cls(HashTable.of(packed.astype(np.uint64)))

    def holds(self, keys: U64) -> Mask:
        """Which of the phrases with these keys are in the list."""
        return self.table.find(keys >> _HALF) >= 0


@cache
def dictionary() -> TermList:
    """The English nouns of two words or more that WordNet lists."""
    return TermList.of(read_arrays("terms")["keys"])
