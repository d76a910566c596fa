"""The alphabetic languages: how each is recognised, and how its words are reduced."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import Stemmer

from keywright.arrays import I32, I64, U8, U64, HashTable, find, kernel
from keywright.errors import InputError
from keywright.text.lexicon import numbered, read_arrays
from keywright.text.spelling import american
from keywright.text.tokens import Shape


@dataclass(frozen=True)
class Language:
    """An ISO 639-1 code, with the name of its Snowball stemmer."""

    code: str
    snowball: str
    inflection: tuple[tuple[str, str], ...] = ()
    """Rewrites that make a word's forms equal and nothing else; with none, stems serve."""
    respell: Callable[[str], str] = str
    """Brings national spellings to one, before words are reduced."""

    def stems(self, words: Sequence[str]) -> str:
        """The words' stems, one a line."""
        return "\n".join([*Stemmer.Stemmer(self.snowball, 0).stemWords(words), ""])

    def lemmas(self, words: Sequence[str]) -> str:
        """What all forms of each word have in common, one a line."""
        lines = "\n".join([*words, ""])
        for pattern, replacement in self.inflection:
            lines = re.sub(pattern, replacement, lines)
        return lines


# Singular and plural need only meet, so both `movie` and `movies` become `movy`.
_ENGLISH_FORMS = (
    (r"s\n(?<=\w\w[^\Ws]s\n)(?<!\bnews\n)(?<!\baids\n)(?<!\bhttps\n)", "\n"),
    (r"e\n(?:(?<=\w[cs]he\n)|(?<=\w\w[osxz]e\n))", "\n"),
    (r"s\n(?<=\w\w[aiu]s\n)", "\n"),
    (r"ie\n(?<=\w\wie\n)", "y\n"),
)
_FRENCH_FORMS = ((r"aux\n(?<=\w[^e]aux\n)", "al\n"), (r"[sx]\n(?<=\w{4}\n)", "\n"))
_SPANISH_FORMS = (
    (r"s\n(?<=\w{4}\n)", "\n"),
    (r"e\n(?<=\w\w[dlnr]e\n)", "\n"),
    (r"ón\n", "on\n"),
    (r"ce\n", "z\n"),
)
_PORTUGUESE_FORMS = (
    (r"[õã]es\n", "ão\n"),
    (r"ais\n(?<=\w{5}\n)", "al\n"),
    (r"ns\n", "m\n"),
    (r"s\n(?<=\w{4}\n)", "\n"),
    (r"e\n(?<=\w\w[rz]e\n)", "\n"),
)

LANGUAGES = (
    Language("en", "english", _ENGLISH_FORMS, american),
    Language("de", "german"),
    Language("fr", "french", _FRENCH_FORMS),
    Language("es", "spanish", _SPANISH_FORMS),
    Language("pt", "portuguese", _PORTUGUESE_FORMS),
    Language("it", "italian"),
    Language("nl", "dutch_porter"),
    Language("ar", "arabic"),
    Language("ca", "catalan"),
    Language("cs", "czech"),
    Language("da", "danish"),
    Language("el", "greek"),
    Language("fa", "persian"),
    Language("fi", "finnish"),
    Language("hi", "hindi"),
    Language("hu", "hungarian"),
    Language("id", "indonesian"),
    Language("lt", "lithuanian"),
    Language("nb", "norwegian"),
    Language("pl", "polish"),
    Language("ro", "romanian"),
    Language("ru", "russian"),
    Language("sv", "swedish"),
    Language("ta", "tamil"),
    Language("tr", "turkish"),
)
# Chinese is known by its script. The alphabetic words of a Chinese text are read as English.
_NUMBERS = {language.code: number for number, language in enumerate(LANGUAGES)}
ENGLISH = _NUMBERS["en"]
_NUMBERS |= {"zh": ENGLISH, "no": _NUMBERS["nb"]}

_SAMPLE = 64
"""At most this many words, evenly spread, vote on a document's language."""

_HEAD_START = 30
"""Tenths of a Zipf unit by which another language must beat the expected one."""


@lru_cache(256)
def language_number(code: str) -> int:
    """The position in LANGUAGES for a code such as `de` or `zh-TW`."""
    number = _NUMBERS.get(re.split("[-_]", code.lower())[0])
    if number is None:
        raise InputError(
            f"unknown language {code!r}", hint=f"Use one of {', '.join(sorted(_NUMBERS))}."
        )
    return number


@cache
def _common_words() -> tuple[HashTable, U8]:
    arrays = read_arrays("common")
    return numbered(arrays["words"]), arrays["zipf"]


@kernel
def _vote(
    spelling: U64, shape: U8, offsets: I64, slots: I32, keys: U64, zipf: U8, totals: I32
) -> None:
    for document in range(len(offsets) - 1):
        first, end = offsets[document], offsets[document + 1]
        total = totals[document]
        for word in range(first, end, 1 + (end - first) // _SAMPLE):
            row = find(slots, keys, spelling[word])
            if shape[word] == Shape.HAN.value:
                total[ENGLISH] += _HEAD_START
            elif row >= 0:
                for language in range(len(total)):
                    total[language] += zipf[row, language]


def detect(spelling: U64, shape: U8, offsets: I64, expected: int) -> U8:
    """Each document's language, by naive Bayes over every language's commonest words."""
    words, zipf = _common_words()
    totals = np.zeros((len(offsets) - 1, len(LANGUAGES)), np.int32)
    totals[:, expected] = _HEAD_START
    _vote(spelling, shape, offsets, words.slots, words.keys, zipf, totals)
    return np.asarray(totals.argmax(1), np.uint8)
