"""Stretches of a text that are not prose: addresses, tags, code, stage directions."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_letters, digits

import numpy as np

from keywright.arrays import I32, I64, ranges

_ADDRESS = r"[!#-&*-;=?-Z\\^-z|~]"
_DIRECTIONS = (
    "(?:applause|laughter|laughs|laughing|music|cheers|cheering|audience|video|audio|singing|sings|"
    "inaudible|crosstalk|silence|sighs|gasps|掌声|掌聲|笑声|笑聲|笑|音乐|音樂|鼓掌)(?: [a-z]+){0,2}"
)
# A few words in brackets between two sentences, as in: It works. (Drilling noise) Try it.
_ASIDE = r"(?:(?<=[.!?\"”)—] \()|(?<![^\n]\())(?-i:[A-Z][a-z]+(?: [a-z]+){0,3})\)"
_LONGEST_LEAD = 64

# What a match starts with, the rest of it, and the characters before it that belong to it too.
# A literal start lets the search skip ahead, and bounded repeats keep it linear.
_MARKUP = [
    (opening[0], opening, re.compile(f"{re.escape(opening)}(?ais:{rest})"), lead)
    for opening, rest, lead in [
        ("://", f"{_ADDRESS}*", ascii_letters),
        ("www.", f"{_ADDRESS}+", ""),
        ("@", r"[\w-]+(?:\.[\w-]+)*", ascii_letters + digits + "._+-"),
        ("```", r".*?(?:```|\Z)", ""),
        ("~~~", r"(?<![^\n]~~~)[a-z]*\r?\n.*?\n~~~", ""),
        ("<", r"(pre|script|style)\b[^<>]{0,500}>(?:(?!<\1).)*?</\1>", ""),
        ("<", r"[/!?]?[a-z][\w:-]{0,50}(?:\s[^<>]{0,2000})?/?>|!--[^<>]{0,2000}-->", ""),
        ("&", r"(?:[a-z]{2,8}\d{0,2}|#\d{1,7}|#x[\da-f]{1,6});", ""),
        ("](", r"[^()\s]{1,2000}\)", ""),
        ("{%", r"[^{}]{0,500}%\}", ""),
        ("\\", r"[a-z]+(?:\{[a-z*]{1,20}\})?", ""),
        ("(", rf"{_DIRECTIONS}\)", ""),
        ("(", _ASIDE, ""),
        ("[", rf"{_DIRECTIONS}\]", ""),
        ("（", f"{_DIRECTIONS}）", ""),
    ]
]


# A line of code that no fence marks: a declaration, an assignment, or a call that ends the line.
_SIGNS_OF_CODE = "func ", "def ", "function ", ":=", ");", ") {"
_CODE = re.compile(
    r"\n[ \t]{0,40}(?:(?:func|def|function) [\w (*)]{1,80}\([ -~]{0,200}"
    r"|[\w, ]{1,60}:=[ -~]{1,120}(?![ -~])"
    r"|[ -'*-~]{0,60}\w\([ -~]{0,160}\)(?:;| \{)(?=[ \t]*(?:\r?\n|//|\Z)))",
    re.ASCII,
)


def in_markup(fields: Sequence[str], bounds: I64, start: I32) -> I64:
    """Those of the words that begin at `start` which lie in markup; `bounds` start the fields."""
    edges = start.searchsorted(np.fromiter(_edges(fields, bounds.tolist()), np.int32))
    return ranges(edges[::2], edges[1::2] - edges[::2]) if len(edges) else edges


def _edges(fields: Sequence[str], bounds: list[int]) -> Iterator[int]:
    """The start and then the end of each stretch of markup."""
    for at, text in enumerate(fields):
        for sign, opening, pattern, lead in _MARKUP:
            # One character is found much faster than several.
            if sign not in text or opening not in text:
                continue
            for match in pattern.finditer(text):
                start, end = match.span()
                if lead:
                    before = text[max(start - _LONGEST_LEAD, 0) : start]
                    start -= len(before) - len(before.rstrip(lead))
                yield bounds[at] + start
                yield bounds[at] + end
        if "\n" in text and any(sign in text for sign in _SIGNS_OF_CODE):
            for match in _CODE.finditer(text):
                yield from (bounds[at] + edge for edge in match.span())
