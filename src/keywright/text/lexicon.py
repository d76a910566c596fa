"""What is known of each language's words in general: how common they are, and their usual tag."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from keywright.arrays import F32, U8, U64, Array, Table
from keywright.text.keys import spellings

UNTAGGED = 255


def read_words(name: str) -> tuple[Table, dict[str, Array]]:
    """A shipped word list: its words numbered, and its columns with one last row for no word."""
    with (files("keywright") / "data" / "lexicons" / f"{name}.npz").open("rb") as file:
        columns = dict(np.load(file))
    return Table.of(spellings(columns.pop("words").tobytes().decode())), columns


@dataclass(frozen=True)
class Lexicon:
    words: Table
    zipf: F32
    tags: U8

    def look_up(self, keys: U64) -> tuple[F32, U8]:
        """Each spelling's Zipf frequency, or 0, and its tag, or UNTAGGED."""
        rows = self.words.find(keys)
        return self.zipf[rows], self.tags[rows]


@cache
def lexicon(language: str) -> Lexicon:
    words, columns = read_words(language)
    return Lexicon(words, columns["zipf"] / np.float32(10), columns["tags"])
