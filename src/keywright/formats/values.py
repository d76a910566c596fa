"""The values of cells and JSON keys, as the parts of a document need them.

A function here raises TypeError, with what it wanted, for a value of another kind.
"""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

import orjson

from keywright.formats.dates import iso_date
from keywright.formats.keyword_lists import quoted_list

_HTML = re.compile(r"</(?:p|div|li|h[1-6]|a|span|strong|em|b|i|td)>|<br ?/?>|<!-- wp:", re.I)
DAY_AND_MONTH = re.compile(r"\s*(\d\d?)([-/.])(\d\d?)\2(\d{4})\b")
_EXCEL_DAY = re.compile(r"([2-6]\d{4})(?:\.\d+)?")
_TIMESTAMP = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")


def without_markup(text: str) -> str:
    """The prose of a cell into which a content system has exported HTML."""
    if not _HTML.search(text):
        return without_references(text)
    from keywright.formats.html_text import html_text

    return html_text(text)


def without_references(text: str) -> str:
    """The text with `&` for `&amp;` and so on. The HTML parser is loaded only for such a text."""
    if "&" not in text:
        return text
    from keywright.formats.html_text import unescaped

    return unescaped(text)


def comments_in(text: str) -> list[str]:
    """A comment a line, or a comment a paragraph where blank lines are the rule."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    blocks = list(filter(None, map(str.strip, re.split(r"\n\s*\n", text))))
    return blocks if len(blocks) > max(2, len(lines) // 3) else lines


def as_text(value: Any) -> str:
    """A text, a number or a blank as text."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):  # A workbook has no integers, and a data frame's blank is NaN.
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, Mapping) and isinstance(value.get("rendered"), str):
        from keywright.formats.html_text import html_text

        return html_text(value["rendered"])  # As WordPress's API gives a title or a body.
    if isinstance(value, bool | bytes | Mapping | list | tuple):
        raise TypeError("text")
    return "" if value is None else str(value)


def as_label(value: Any, keys: Sequence[str] = ("keyword", "label", "name", "term", "uri")) -> str:
    """A text, or what an object has under the first of these keys that it fills."""
    if isinstance(value, Mapping):
        if not any(key in value for key in keys):
            raise TypeError(f"text, or objects with {keys[0]!r}")
        value = next((value[key] for key in keys if value.get(key)), "")
    return as_text(value)


def as_items(value: Any) -> Sequence[Any]:
    """The items of a list, or of a cell that has one on each line or is a list in JSON."""
    if isinstance(value, int | float):
        return []  # A count of comments, or whether they are allowed.
    if isinstance(value, str):
        if not value.strip() or value.strip().isdecimal():
            return []
        items = _from_json(value) if value.startswith("[{") else quoted_list(value.strip())
        return items if isinstance(items, list) else comments_in(value)
    if not isinstance(value, list | tuple):
        raise TypeError("a list of texts")
    return value


def as_date(value: Any) -> str:
    """A date in any usual form, a Unix time or Excel's day number, in ISO 8601; or else empty."""
    text = str(value).strip()
    if found := _TIMESTAMP.fullmatch(text):
        value = datetime.fromtimestamp(int(found[1]), UTC)
    elif found := _EXCEL_DAY.fullmatch(text):
        value = date(1899, 12, 30) + timedelta(int(found[1]))
    elif found := DAY_AND_MONTH.match(text):
        month, day = sorted((int(found[1]), int(found[3])))
        if day > 12 or day == month:
            value = f"{found[4]}-{month}-{day}"
        elif found[2] == ".":  # Only those who put the day first write dots.
            value = f"{found[4]}-{found[3]}-{found[1]}"
    return iso_date(value)


def as_counts(value: Any) -> dict[str, float]:
    """Counts by name, from an object or from a cell such as `Funny: 12; Sad: 1`."""
    wanted = 'counts by name, such as {"Funny": 12}'
    if isinstance(value, str) and not isinstance(value := _from_json(value), Mapping):
        pair = r"""([^\s:=;,{}"'][^:=;,{}"']{0,80})["']?\s*[:=]\s*(\d+\.?\d*)"""
        pairs = re.findall(pair, str(value))
        if not pairs and str(value).strip("{} "):
            raise TypeError(wanted)
        return {name.strip(): float(count) for name, count in pairs}
    if not isinstance(value, Mapping) or not all(
        isinstance(count, int | float) and 0 <= count < math.inf for count in value.values()
    ):
        raise TypeError(wanted)
    return dict(value)


def as_uris(value: Any) -> dict[str, str]:
    """URIs by keyword, from an object or from a cell that holds one in JSON."""
    value = _from_json(value) if isinstance(value, str) else value
    if not isinstance(value, Mapping):
        return {}  # Somebody else's `uris`, such as a list of links.
    return {keyword: as_text(uri) for keyword, uri in value.items()}


def _from_json(cell: str) -> Any:
    try:
        return orjson.loads(cell)
    except orjson.JSONDecodeError:
        return cell
