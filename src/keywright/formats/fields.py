"""A record of named values, such as a row or a JSON object, to a document."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats.field_names import layout_of, listed
from keywright.formats.keyword_lists import distinct, quoted_list, split_keywords
from keywright.formats.options import ReadOptions
from keywright.records import Document

UNPUBLISHED = {"draft", "pending", "private", "future", "trash", "unpublished", "草稿", "未发布"}
_NO = {"false", "no", "0", "否"}
_HTML = re.compile(r"</(?:p|div|li|h[1-6]|a|span|strong|em|b|i|td)>|<br ?/?>|<!-- wp:", re.I)


def without_markup(text: str) -> str:
    """The prose of a cell into which a content system has exported HTML."""
    if not _HTML.search(text):
        return text
    from keywright.formats.html_text import html_text

    return html_text(text)


def comments_in(text: str) -> list[str]:
    """A comment a line, or a comment a paragraph where blank lines are the rule."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    blocks = list(filter(None, map(str.strip, re.split(r"\n\s*\n", text))))
    return blocks if len(blocks) > max(2, len(lines) // 3) else lines


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):  # A workbook has no integers, and a data frame's blank is NaN.
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, Mapping) and isinstance(value.get("rendered"), str):
        from keywright.formats.html_text import html_text

        return html_text(value["rendered"])  # As WordPress's API gives a title or a body.
    if isinstance(value, bool | Mapping | list | tuple):
        raise TypeError("text")
    return "" if value is None else str(value)


def _trimmed(value: Any) -> str:
    return as_text(value).strip()


def _prose(value: Any) -> str:
    return "\n\n".join(map(as_text, value)) if isinstance(value, list) else as_text(value)


def _label(value: Any, keys: Sequence[str] = ("keyword", "label", "name", "term", "uri")) -> str:
    if isinstance(value, Mapping):
        if not any(key in value for key in keys):
            raise TypeError(f"text, or objects with {keys[0]!r}")
        value = next((value[key] for key in keys if value.get(key)), "")
    return as_text(value)


def as_keywords(value: Any, separator: str | None = None) -> list[str]:
    if not isinstance(value, list | tuple):
        return split_keywords(as_text(value), separator)
    return [
        keyword
        for item in value
        if (keyword := (item if isinstance(item, str) else _label(item)).strip())
    ]


def as_category(value: Any) -> str:
    if isinstance(value, list):
        return as_category(value[0]) if value else ""
    return _label(value).strip()


def _texts(value: Any) -> list[str]:
    if isinstance(value, int | float):
        return []  # A count of comments, or whether they are allowed.
    if isinstance(value, str):
        if not value.strip() or value.strip().isdecimal():
            return []
        items = quoted_list(value.strip())
        return comments_in(value) if items is None else items
    if not isinstance(value, list | tuple):
        raise TypeError("a list of texts")
    keys = ("text", "body", "content", "message", "comment")
    return [item if isinstance(item, str) else _label(item, keys) for item in value]


def _reactions(value: Any) -> dict[str, float]:
    wanted = 'counts by name, such as {"Funny": 12}'
    if isinstance(value, str):
        pairs = re.findall(r"""([^\s:=;,{}"'][^:=;,{}"']{0,80})["']?\s*[:=]\s*(\d+\.?\d*)""", value)
        if not pairs and value.strip("{} "):
            raise TypeError(wanted)
        return {name.strip(): float(count) for name, count in pairs}
    if not isinstance(value, Mapping) or not all(
        isinstance(count, int | float) and 0 <= count < math.inf for count in value.values()
    ):
        raise TypeError(wanted)
    return dict(value)


def is_no(value: Any) -> bool:
    return value == 0 or str(value).strip().lower() in _NO


_CONVERTERS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "id": ("id", _trimmed),
    "title": ("title", _trimmed),
    "text": ("text", _prose),
    "category": ("category", as_category),
    "comments": ("comments", _texts),
    "reactions": ("reactions", _reactions),
    "url": ("url", _trimmed),
    "headings": ("headings", _texts),
    "published": ("published", lambda value: not is_no(value)),
    "draft": ("published", lambda value: value == "" or is_no(value)),
    "status": ("published", lambda value: str(value).strip().lower() not in UNPUBLISHED),
}
# How the values of two columns that hold the same part are put together.
_JOINERS: dict[str, Callable[[Any, Any], Any]] = {
    "text": lambda first, second: "\n\n".join(filter(None, (first, second))),
    "title": lambda first, second: " ".join(filter(None, (first, second))),
    "id": lambda first, second: f"{first}/{second}",
    "category": lambda first, second: "/".join(filter(None, (first, second))),
    "keywords": lambda first, second: distinct(first + second),
    "comments": lambda first, second: first + second,
    "published": lambda first, second: first and second,
}


class Fields:
    """Makes documents from records that have these names, which are looked up only once."""

    def __init__(self, names: Sequence[str], options: ReadOptions) -> None:
        self.names = names
        self.layout = layout_of(names, options)
        self.has_text = options.suffices(self.layout)
        keywords = partial(as_keywords, separator=options.separator)
        converters = _CONVERTERS | {part: (part, keywords) for part in ("keywords", "rejected")}
        self._steps = [
            (at, converters[part]) for part, positions in self.layout.items() for at in positions
        ]

    def no_text(self, file: str = "", place: str = "") -> InputError:
        return InputError(
            f"there is no text or title among {listed(self.names) or 'its fields'}",
            file=file,
            place=place,
            hint="Call it 'text', or name it with --text-field.",
        )

    def document(self, values: Sequence[Any]) -> Document:
        parts: dict[str, Any] = {}
        for at, (part, convert) in self._steps:
            if values[at] is None:
                continue
            try:
                value = convert(values[at])
            except TypeError as wanted:
                raise InputError(f"{self.names[at]!r} must hold {wanted}") from None
            parts[part] = _JOINERS[part](parts[part], value) if part in parts else value
        return Document(**parts)


class Objects:
    """Makes documents from JSON objects, whose keys may differ from one to the next."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._by_keys: dict[tuple[str, ...], Fields] = {}

    def keys(self) -> list[str]:
        """Every key seen so far."""
        return list(dict.fromkeys(key for keys in self._by_keys for key in keys))

    def document(self, record: Any) -> Document:
        if not isinstance(record, dict):
            if isinstance(record, str):
                return Document(record)
            raise InputError("a document must be an object", hint='Write {"text": "…"}.')
        if isinstance(record.get("metadata"), dict):  # Where Annif keeps a title.
            record = record["metadata"] | record
        keys = tuple(record)
        fields = self._by_keys.get(keys)
        if fields is None:
            fields = self._by_keys[keys] = Fields(keys, self._options)
        if not fields.has_text:
            raise fields.no_text()
        return fields.document(tuple(record.values()))


def to_document(record: Any) -> Document:
    """Check a JSON object and make a document of it. It keeps the id that it has, or none."""
    document = Objects(ReadOptions()).document(record)
    try:
        orjson.dumps(document)
    except orjson.JSONEncodeError:
        hint = "Send whole characters: half of a surrogate pair is not one."
        raise InputError("the document is not valid Unicode", hint=hint) from None
    return document


def placed(error: InputError, file: str, place: str) -> InputError:
    """The error of one record, with where the record is."""
    hint = error.hint or "Correct it, or pass over bad records with --skip-bad."
    return InputError(error.problem, file=file, place=place, hint=hint)
