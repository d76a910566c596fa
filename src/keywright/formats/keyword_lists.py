"""Keywords as people write them in one cell or on one line."""

import re
from collections.abc import Iterable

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
_URIS = re.compile(r"(?:<?https?://[^\s<>;|,]+>?(?:\s+|$))+")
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
        return distinct(uri.strip("<>") for uri in cell.split())
    if _SEMICOLON.search(cell):
        return distinct(_SEMICOLON.split(cell))
    if _CHINESE_COMMA.search(cell):
        return distinct(_CHINESE_OR_TIGHT_COMMA.split(cell))
    return distinct((_COMMA if "," in cell else _CHINESE_SPACE).split(cell))


def column_separator(cells: Iterable[str]) -> str | None:
    """The separator of a column that keeps to one: there, a lone `Paris, Texas` is one keyword."""
    marks: set[str] = set()
    with_mark = with_comma = with_both = 0
    for cell in cells:
        found = re.findall(r"[;；|｜\n、，]", cell.strip())
        marks.update(found)
        with_mark += bool(found)
        with_both += bool(found) and "," in cell
        with_comma += not found and "," in cell
    if marks in ({";"}, {"|"}) and (with_both or with_mark > with_comma):
        return marks.pop()
    return None


def distinct(keywords: Iterable[str]) -> list[str]:
    """Trimmed, without blanks, and each in its first spelling."""
    kept: dict[str, str] = {}
    for keyword in keywords:
        if key := keyword_key(keyword):
            kept.setdefault(key, " ".join(keyword.split()))
    return list(kept.values())
