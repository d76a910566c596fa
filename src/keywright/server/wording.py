"""The server's messages in the client's language, less any advice on the command line.

Messages are made in English where their cause is met. `wording.zh.toml` has each sentence, with
`{}` for its values, beside the Chinese; one that it lacks stays in English.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from keywright.errors import KeywrightError
from keywright.formats.report import LeftOut

CATALOGUE = Path(__file__).with_name("wording.zh.toml")

_FOR_THE_TERMINAL = re.compile(r"(?<![\w'\"-])--[a-z{]|`(?:keywright|remove|train|xmllint)\b")
_ALTERNATIVE = re.compile(r", or (?!.*, or ).*")
_SENTENCE_END = re.compile(r"(?<=[^.A-Z]\.) (?=[A-Z])")
_THING_IN_PLACE = re.compile(r"""(['"].*['"]) in (.*)""", re.S)
_LONGEST = 2000  # characters of a sentence that is looked up


def advice_in(hint: str) -> list[str]:
    """A hint's sentences, less those, or their alternatives, that name commands and options."""
    sentences = (
        _ALTERNATIVE.sub(".", sentence) if _FOR_THE_TERMINAL.search(sentence) else sentence
        for sentence in filter(None, _SENTENCE_END.split(hint))
    )
    return [sentence for sentence in sentences if not _FOR_THE_TERMINAL.search(sentence)]


@dataclass(frozen=True, slots=True)
class Wording:
    """Words the messages for one client."""

    chinese: bool = False

    @classmethod
    def accepted(cls, languages: str) -> Self:
        """By the first language of an `Accept-Language` header."""
        return cls(languages.lower().startswith("zh"))

    def say(self, sentence: str) -> str:
        """A sentence, or the name of a step, in the client's language."""
        return _translated(sentence) if self.chinese else sentence

    def error(self, error: KeywrightError, *, named: bool = True) -> str:
        """An error with its place, and with its file if that is to be `named`."""
        file, advice = error.file * named, advice_in(error.hint)
        if not self.chinese:
            where = ", ".join(filter(None, (file, error.place)))
            said = f"{where}: {error.problem}" if where else _capitalised(error.problem)
            return " ".join([f"{said}.", *advice])
        where = "，".join(filter(None, (file, _placed(error.place))))
        said = f"{self.say(error.problem)}。{''.join(map(self.say, advice))}"
        return f"{where}：{said}" if where else said

    def left_out(self, entry: LeftOut) -> str:
        """What a reader left out, how much of it and where."""
        if not self.chinese:
            return str(replace(entry, hint=" ".join(advice_in(entry.hint))))
        names = _named(entry.named) + "……" * (entry.count > len(entry.named) > 1)
        things = f"{entry.count:,} {self.say(entry.kind)}"
        advice = "".join(map(self.say, advice_in(entry.hint)))
        return f"已略去 {things}（{self.say(entry.why)}）：{names}。{advice}"


def _capitalised(problem: str) -> str:
    return problem[:1].upper() + problem[1:]


def _named(names: Iterable[str]) -> str:
    """Places, each once before the names of what was found there."""
    found: dict[str, list[str]] = {}
    for name in names:
        thing = _THING_IN_PLACE.fullmatch(name)
        found.setdefault(thing[2] if thing else name, []).extend([thing[1]] if thing else [])
    return "；".join(
        f"{_placed(place)} 中的 {'、'.join(things)}" if things else _placed(place)
        for place, things in found.items()
    )


def _placed(place: str) -> str:
    return "，".join(map(_translated, place.split(", ")))


def _translated(sentence: str) -> str:
    """The values go in as they are, unless one is itself a phrase of the catalogue."""
    phrases, templates = _catalogue()
    if sentence in phrases or len(sentence) > _LONGEST:
        return phrases.get(sentence, sentence)
    for pattern, chinese in templates:
        if found := pattern.fullmatch(sentence):
            return chinese.format(*(phrases.get(value, value) for value in found.groups()))
    return sentence


@cache
def _catalogue() -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    """The fixed phrases; and those with values as patterns, the one with most words first."""
    entries: dict[str, str] = tomllib.loads(CATALOGUE.read_text("utf-8"))
    templates = sorted((each for each in entries if "{}" in each), key=len, reverse=True)
    patterns = [
        (re.compile("(.*?)".join(map(re.escape, english.split("{}"))), re.S), entries[english])
        for english in templates
    ]
    return {english: zh for english, zh in entries.items() if "{}" not in english}, patterns
