"""Records as they are stored: JSON objects of the fields that are not at their defaults."""

import json
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.records import UNSTATED, Concept, Document, content_id, wrong_type
from keywright.store.database import damaged

Body = dict[str, Any]

LISTED = "IN (SELECT value FROM json_each(?2))"

_CAPTION = 120  # characters
_WORTH_COMPRESSING = 150  # characters
_SURELY_SHORT = 1_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def _defaults(blank: Document | Concept) -> Body:
    names = (field.name for field in fields(blank))
    return {name: getattr(blank, name) for name in names if name != "id"}


_DEFAULTS: dict[type, Body] = {Document: _defaults(Document()), Concept: _defaults(Concept(""))}
_CLEARABLE = _DEFAULTS[Document].keys() - {"published", "cleared", "withdrawn", "path"}


def body_of(record: Document | Concept) -> Body:
    """What a record says, less its id. It is checked here because it is kept for good."""
    body: Body = {}
    for name, default in _DEFAULTS[Document if isinstance(record, Document) else Concept].items():
        value = getattr(record, name)
        if value is not default and value is not None:
            value = _plain(name, value, default)
            if value != default or default is UNSTATED:
                body[name] = value
    if unknown := set(body.get("cleared", ())) - _CLEARABLE:
        hint = f"Name any of {', '.join(sorted(_CLEARABLE))}."
        raise InputError(f"{min(unknown)!r} is no field that can be cleared", hint=hint)
    if "withdrawn" in body:
        body["published"] = False
    if "comments" in body:
        from keywright.formats.comment_cleaning import cleaned  # slow to import

        body["comments"] = tuple(
            map(str, cleaned(body["comments"], body.get("title", ""), body.get("text", "")))
        )
    return body


def _plain(name: str, value: Any, default: object) -> object:
    """The value as the type of its default."""
    if isinstance(default, tuple):
        if not isinstance(value, str) and hasattr(value, "__iter__"):
            items = tuple(value)
            if all(isinstance(item, str) for item in items):
                return items
        raise wrong_type(name, value, default)
    if isinstance(default, dict) and isinstance(value, Mapping):
        return dict(value)
    if not isinstance(value, bool if default is UNSTATED else type(default)):
        raise wrong_type(name, value, default)
    return value


def pack(body: object) -> bytes:
    """A body, or any other value, as JSON."""
    try:
        return orjson.dumps(body, default=float)
    except TypeError:  # half a surrogate pair, as left by cutting a text inside an emoji
        text = json.dumps(body, ensure_ascii=False, separators=(",", ":"), default=float)
        return _SURROGATE.sub("\ufffd", text).encode()


def unpack(packed: bytes) -> Body:
    """The body that was packed, with tuples for its lists."""
    try:
        body: Body = orjson.loads(packed)
    except orjson.JSONDecodeError:
        raise damaged("") from None
    for name, value in body.items():
        if type(value) is list:
            body[name] = tuple(value)
    return body


def parted(packed: bytes) -> tuple[bytes, bytes]:
    """A packed body without its text, and that text compressed. A short one stays in the body."""
    body = unpack(packed)
    if len(body.get("text", "")) < _WORTH_COMPRESSING:
        return packed, b""
    text = zlib.compress(body.pop("text").encode())
    return bytes(memoryview(pack(body))), text


def joined(packed: bytes, text: bytes) -> Body:
    """The body that was `parted`."""
    if not text:
        return unpack(packed)
    try:
        return {"text": zlib.decompress(text).decode()} | unpack(packed)
    except zlib.error:
        raise damaged("") from None


def as_name(name: object) -> str:
    """An editor's or a file's name as it is stored. None is no name."""
    if not isinstance(name, str | None):
        raise InputError(f"a name must be a str, not {name!r:.60}")
    return name or ""


def listed(values: Iterable[object]) -> str:
    """The second value of a statement that tests with `LISTED`."""
    return pack(list(values)).decode()


def caption(title: str, text: str) -> str:
    """What stands for a document in a list: its title, or else the opening of its text."""
    return " ".join((title or text[: 4 * _CAPTION]).split())[:_CAPTION]


def chapter(body: Body) -> str:
    """The headings above a section of a book, without its own."""
    headings = body.get("headings", ())
    return " › ".join(headings[:-1] if body.get("title") in headings[-1:] else headings)


def document_id(document: Document) -> str:
    """Its own id, or one from its title and text, so that retagging it is an update."""
    return content_id(document) if document.id in ("", None) else str(document.id)


def check_length(document: Document) -> None:
    """A text too long to analyse must not be stored, where it would make every fit fail."""
    length = len(document.title or "") + len(document.text or "")
    length += sum(map(len, document.comments or ()))
    if length > _SURELY_SHORT:
        from keywright.text.analysis import LONGEST_DOCUMENT  # Numba, which is slow to import

        if length > LONGEST_DOCUMENT:
            problem = f"document {document_id(document)!r} has over {LONGEST_DOCUMENT:,} characters"
            raise InputError(problem, hint="Cut it into sections.")
