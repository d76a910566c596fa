"""JSON: one document, a list of them, or an object that holds such a list."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import orjson

from keywright.formats import json_lines
from keywright.formats.field_names import listed, part_of, plain_name
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sources import Source


def read(source: Source, options: ReadOptions) -> Found:
    return json_lines.documents(*records(source, options), source, options)


def records(source: Source, options: ReadOptions) -> tuple[Iterable[tuple[int, Any]], str]:
    """The numbered records, and what their numbers count."""
    if _is_json_lines(source, options):
        return json_lines.records(source, options), "line"
    text = source.text(options.encoding)
    try:
        content = json_lines.parse(text) if text.strip() else []
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise source.error(f"it is not valid JSON ({error.msg})", place, "Correct it.") from None
    return enumerate(_items(content, source, options), 1), "record"


def _is_json_lines(source: Source, options: ReadOptions) -> bool:
    lines = list(islice(filter(str.strip, source.lines(options.encoding)), 2))
    try:
        return len(lines) == 2 and isinstance(json_lines.parse(lines[0]), dict)
    except orjson.JSONDecodeError:
        return False


def _items(content: Any, source: Source, options: ReadOptions) -> list[Any]:
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    lists = _lists_in(content)
    if options.item and options.item in lists:
        return lists[options.item]
    named = {plain_name(name) for name in options.named_fields().get("text", ())}
    if any(part_of(key) == "text" or plain_name(key) in named for key in content):
        return [content]
    usual = [key for key in lists if key in ("documents", "posts", "items", "articles")]
    if len(usual) == 1 and not options.item:
        return lists[usual[0]]
    if any(part_of(key) in ("title", "summary") for key in content):
        return [content]
    if len(lists) > 1 or (lists and options.item):
        cure = f"Choose one with --item: {listed(list(lists))}."
        raise source.error("it is not clear which list holds the documents", cure=cure)
    if lists:
        return next(iter(lists.values()))
    if content and all(isinstance(value, dict) for value in content.values()):
        return [{"id": key} | value for key, value in content.items()]
    return [content]


def _lists_in(content: dict[str, Any]) -> dict[str, list[Any]]:
    """The lists of objects in an export's wrapping, by key."""
    found: dict[str, list[Any]] = {}
    for key, value in content.items():
        if isinstance(value, dict):
            found = _lists_in(value) | found
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            found[key] = value
    return found
