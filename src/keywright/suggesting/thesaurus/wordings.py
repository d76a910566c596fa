"""Every way in which a vocabulary words its concepts, each with its language and its kind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Self

import numpy as np

from keywright.arrays import I32, I64, U8
from keywright.errors import InputError
from keywright.records import Concept
from keywright.suggesting.keywords import QUALIFIER
from keywright.text import LANGUAGES, Tokens, analyse_labels
from keywright.text.languages import language_number

ANY, OTHER = 62, 63
"""As a wording's language: none is stated or its script tells, and one that has no rules here."""

_DEFINITION = 300  # characters
# `Fishing. Hunting`, but not `St. Louis` or `Dept. of State`.
_PARTS = re.compile(r"(?<=\w{4})\. (?=[^\Wa-z])|; |[；、]")
_CLAUSES = re.compile(r", | ?-- ?| [-–/&] |: | (?:and|or|und|ja|och|og|et|y|e|en|i|и) ")
_NUMBERED_NAME = re.compile(r"([^\W\da-z]\w{2,}[ -](?:[IVX]{2,4}|\d{1,2}))[ -]\w")


class WordingKind(IntEnum):
    """Those up to PART name their concept. The others only speak for it."""

    PREFERRED = 0
    SYNONYM = 1
    PART = 2  # `Hunting` of `Fishing. Hunting`, and `Apollo 11` of `Apollo 11 mission`
    CLAUSE = 3  # `preventive care` of `Health promotion and preventive care`
    QUALIFIER = 4  # `planet` of `Mercury (planet)`
    DEFINITION = 5


@dataclass(frozen=True)
class Wordings:
    """Parallel lists with an entry a wording."""

    text: list[str]
    keyword: I32
    language: U8  # a position in LANGUAGES, ANY or OTHER
    kind: U8

    @classmethod
    def of(cls, concepts: Sequence[Concept], keywords: I32) -> Self:
        """The wordings of the concepts that can be assigned. `keywords` has their numbers."""
        text: list[str] = []
        marks: list[int] = []
        for concept, keyword in zip(concepts, keywords.tolist(), strict=True):
            own: dict[tuple[str, int], WordingKind] = {}
            for wording, language, kind in _wordings(concept) if concept.assignable else ():
                own.setdefault((wording, language), kind)
            for (wording, language), kind in own.items():
                text.append(wording)
                marks += keyword, language, kind
        keyword, *small = np.array(marks, np.int32).reshape(-1, 3).T
        return cls(text, keyword.copy(), *(column.astype(np.uint8) for column in small))

    def analysed(self, at: I64, language: str) -> Tokens:
        """The wordings `at`, a document each, by the rules of a language."""
        return analyse_labels([self.text[number] for number in at.tolist()], language)

    def by_language(self, usual: str) -> list[tuple[I64, Tokens]]:
        """All of them in groups, each analysed by its own rules, or else by the `usual` ones."""
        rules = np.where(self.language < ANY, self.language, language_number(usual))
        groups = ((np.flatnonzero(rules == number), number) for number in np.unique(rules))
        return [(at, self.analysed(at, LANGUAGES[number].code)) for at, number in groups]


@cache
def language_of(tag: str) -> int:
    """The language of a wording, from its tag."""
    if not tag or tag.lower().startswith("zh"):
        return ANY
    try:
        return language_number(tag)
    except InputError:
        return OTHER


def _wordings(concept: Concept) -> Iterator[tuple[str, int, WordingKind]]:
    own = concept.language
    preferred = [(own, concept.label), *concept.translations.items()]
    others = [(own, concept.synonyms), *concept.foreign_synonyms.items()]
    names = [(tag, name, WordingKind.PREFERRED) for tag, name in preferred]
    names += [(tag, name, WordingKind.SYNONYM) for tag, synonyms in others for name in synonyms]
    for tag, name, kind in names:
        language = language_of(tag)
        if concept.notation:
            name = name.removeprefix(f"{concept.notation} ")
        while qualifier := QUALIFIER.search(name):
            name = name[: qualifier.start()]
            yield qualifier[0].strip(" ()<>（）"), language, WordingKind.QUALIFIER
        yield name, language, kind
        if numbered := _NUMBERED_NAME.match(name):
            yield numbered[1], ANY, WordingKind.PART
        for part in _PARTS.split(name):
            if part != name:
                yield part, language, WordingKind.PART
            if len(clauses := _CLAUSES.split(part)) > 1:
                yield from ((clause, language, WordingKind.CLAUSE) for clause in clauses)
    for tag, definition in concept.definitions.items():
        yield definition[:_DEFINITION], language_of(tag), WordingKind.DEFINITION
