"""Changes to a file's text, which leave every other byte as it was."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from keywright.formats.decoding import NAME_THE_ENCODING, encoding_of
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.sources import Source
from keywright.records import Document

_CONTEXT = 3


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Put `text` in place of what lies from `start` to `end`."""

    start: int
    end: int
    text: str


def insertion(at: int, text: str) -> Edit:
    return Edit(at, at, text)


@dataclass(frozen=True, slots=True)
class Place:
    """A document, and how to give it more keywords in its file."""

    document: Document
    add: Callable[[Sequence[str]], Edit | None]


def exact_text(content: bytes, encoding: str | None, source: Source) -> tuple[str, str]:
    """The text with its byte-order mark and line endings, and the encoding that restores it."""
    name = codecs.lookup(encoding or encoding_of(content, source.name)).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        name += "-le" if content.startswith(b"\xff\xfe") else "-be"
    try:
        if (text := content.decode(name)).encode(name) == content:
            return text, name
    except UnicodeError:
        pass
    raise source.error(f"it cannot be rewritten exactly as {name}", hint=NAME_THE_ENCODING)


def line_ending(text: str) -> str:
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"


def list_ending(
    listing: str, keywords: Sequence[str], separator: str | None, like: str = ""
) -> str:
    """What to put after a list such as `a; b`, so that it reads back with the keywords too.

    A list too short to show a separator takes that of `like`. A keyword that would not read
    back whole wherever it stood, because it holds a separator, is left out.
    """
    tiers = (";；|｜", "、，", ",")
    marks = (re.search(f"[{signs}] ?", text) for text in (listing, like) for signs in tiers)
    mark = separator or next((found[0] for found in marks if found), "; ")
    had, ending = split_keywords(listing, separator), ""
    for keyword in keywords:
        before = listing + ending
        more = keyword if not before or before.endswith(mark.strip() or mark) else mark + keyword
        whole = split_keywords(keyword, separator) == [keyword]
        if whole and split_keywords(before + more, separator) == [*had, keyword]:
            had, ending = [*had, keyword], ending + more
    return ending


def applied(text: str, edits: Sequence[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the edits, which are in order, made to it."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, text[start:end]])


def unified_diff(name: str, text: str, edits: Sequence[Edit]) -> Iterator[str]:
    """The lines of a diff that `patch -p0` takes. Only lines near an edit are compared."""
    lines = _lines(text) or [""]
    starts = [0, *accumulate(map(len, lines))]
    yield from (f"--- {name}\n", f"+++ {name}\n")
    shift = 0
    for first, last, near in _hunks(edits, starts):
        old = lines[first:last] if text else []
        new = _lines(applied(text, near, starts[first], starts[last]))
        for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT):
            (_, a, _, c, _), (_, _, b, _, d) = group[0], group[-1]
            yield f"@@ -{first + a + (b > a)},{b - a} +{first + shift + c + 1},{d - c} @@\n"
            yield from _marked(old, new, group)
        shift += len(new) - len(old)


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _hunks(edits: Sequence[Edit], starts: list[int]) -> list[tuple[int, int, list[Edit]]]:
    hunks: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first = max(0, bisect_right(starts, edit.start) - 2 - _CONTEXT)
        last = min(len(starts) - 1, bisect_right(starts, edit.end) + 1 + _CONTEXT)
        near: list[Edit] = []
        if hunks and first <= hunks[-1][1]:
            first, _, near = hunks.pop()
        near.append(edit)
        hunks.append((first, last, near))
    return hunks


def _marked(
    old: list[str], new: list[str], group: Sequence[tuple[str, int, int, int, int]]
) -> Iterator[str]:
    for kind, a, b, c, d in group:
        signed = (
            [f" {line}" for line in old[a:b]]
            if kind == "equal"
            else [f"-{line}" for line in old[a:b]] + [f"+{line}" for line in new[c:d]]
        )
        for line in signed:
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
