"""Keywords as people write them in one cell or on one line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keywright.records import keyword_key

_SEMICOLON = re.compile(r"[;；|｜\n]")
_CHINESE_COMMA = re.compile(r"[、，]")
# Not inside brackets or a number, nor before what only ever ends a name.
_COMMA = re.compile(
    r"(?!(?<=\d),\d{3}\b),(?![^()]{0,80}\))(?!\s*(?:D\.C\.|Inc\.|Ltd\.|Jr\.|Sr\.)\s*(?:,|$))"
)
_CHINESE_OR_TIGHT_COMMA = re.compile(r"[、，]|,(?![ \d])")
# Chinese words hold no spaces, so one between two words parts them. `北 京` is only spaced out.
_CHINESE_SPACE = re.compile(r"(?<=[\u4e00-\u9fff]{2})\s+(?=[\u4e00-\u9fff]{2})")
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_QUOTED_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED})\s*(?:,\s*)?)*\]")
# A comma within a URI is part of it, unless another URI follows.
_URIS = re.compile(r"(?:<?(?:https?://|urn:)(?:[^\s<>;|,]|,(?!\s|<?https?:|urn:|$))++>?(?:\s+|$))+")
_BRACKETED = re.compile(r"(?:<[^<>]+>\s*)+")


def quoted_list(cell: str) -> list[str] | None:
    """The items of `["a", "b"]` or `['a', 'b']`, as scripts and data frames write lists."""
    if not _QUOTED_LIST.fullmatch(cell):
        return None
    import ast
    import json

    try:
        return [
            json.loads(item, strict=False) if item[0] == '"' else ast.literal_eval(item)
            for item in re.findall(_QUOTED, cell)
        ]
    except (ValueError, SyntaxError):
        return None


def split_keywords(cell: str, separator: str | None = None) -> list[str]:
    """Split at the strongest separator present, so `Washington, D.C.; Paris` gives two."""
    cell = cell.strip()
    if (items := quoted_list(cell)) is not None:
        return distinct(items)
    if separator:
        return distinct(cell.split(separator))
    if _BRACKETED.fullmatch(cell):
        return distinct(re.findall(r"<([^<>]+)>", cell))
    if _URIS.fullmatch(cell):
        return split_uris(cell)
    if "||" in cell:  # As DSpace has them, where a heading may hold any other mark.
        return distinct(cell.split("||"))
    if _SEMICOLON.search(cell):
        return distinct(_SEMICOLON.split(cell))
    if _CHINESE_COMMA.search(cell):
        return distinct(_CHINESE_OR_TIGHT_COMMA.split(cell))
    return distinct((_COMMA if "," in cell else _CHINESE_SPACE).split(cell))


def split_uris(cell: str) -> list[str]:
    """URIs as Annif writes them: between white space, with or without angle brackets."""
    return list(dict.fromkeys(filter(None, (uri.strip("<>") for uri in cell.split()))))


@dataclass(frozen=True, slots=True)
class ListStyle:
    """How the cells of one column list their keywords."""

    mark: str = ""
    """The separator that the column keeps to, if that is no comma."""
    inner_commas: bool = False
    """Whether commas were seen beside that mark, and so within keywords."""

    @classmethod
    def of(cls, cells: Iterable[str]) -> "ListStyle":
        """The style that a sample of the column's cells shows."""
        marks: set[str] = set()
        with_mark = with_comma = with_both = 0
        for cell in cells:
            if "||" in cell:
                return cls("||", inner_commas=True)
            found = re.findall(r"[;；|｜\n、，]", cell.strip())
            marks.update(found)
            with_mark += bool(found)
            with_both += bool(found) and "," in cell
            with_comma += not found and "," in cell
        if marks in ({";"}, {"|"}) and (with_both or 2 * with_mark >= with_comma):
            return cls(marks.pop(), bool(with_both))
        return cls()

    def split(self, cell: str) -> list[str]:
        """A cell's keywords. Among semicolons `Paris, Texas` is one, and `sun, wind, tea` three."""
        keywords = split_keywords(cell, self.mark or None)
        if self.mark and self.mark not in cell and "," in cell and len(keywords) == 1:
            parts = split_keywords(cell)
            return keywords if self._is_one(parts) else parts
        return keywords

    def _is_one(self, parts: list[str]) -> bool:
        """Whether what commas part is a name with its place or dates, or an inverted heading."""
        if len(parts) < 2 or self.mark == "||" or re.match(r"\d{3,4}-|and |& ", parts[-1]):
            return True
        capital, pair = parts[0][0].isupper(), len(parts) == 2
        return (capital or pair) if self.inner_commas else (capital and pair)


def labelled(subjects: Iterable[tuple[str, str]]) -> tuple[list[str], dict[str, str]]:
    """A document's `keywords` and `uris`, from each subject's label and URI, of which one may lack.

    Of two homonyms, the second is known by its URI.
    """
    keywords: dict[str, str] = {}
    uris: dict[str, str] = {}
    for label, uri in subjects:
        label, uri = " ".join(label.split()), uri.strip().strip("<>")
        first = keywords.setdefault(keyword_key(label or uri), label or uri)
        if label and uri and label != uri and uris.setdefault(first, uri) != uri:
            keywords[uri] = uri
    return list(filter(None, keywords.values())), uris


def distinct(keywords: Iterable[str]) -> list[str]:
    """Trimmed, without blanks, and each in its first spelling."""
    kept: dict[str, str] = {}
    for keyword in keywords:
        if key := keyword_key(keyword):
            kept.setdefault(key, " ".join(keyword.split()))
    return list(kept.values())
