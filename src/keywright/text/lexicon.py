"""What is known of each language's words in general: how common they are, and how they behave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from keywright.arrays import F32, U8, Array, HashTable
from keywright.text.keys import spellings, string_keys

UNCLASSED = 255
LONGEST_ENDING = 4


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
        unclassed = np.flatnonzero(classes == UNCLASSED)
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
