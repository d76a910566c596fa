"""JSON Lines and JSON: one document, a list of them, or an object that holds such a list."""

from itertools import islice
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats.field_names import check_named, listed, part_of, plain_name
from keywright.formats.fields import Objects, placed
from keywright.formats.json_syntax import Numbered, invalid, line_values, list_values, parse
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sources import Source


def read(source: Source, options: ReadOptions) -> Found:
    objects = Objects(options)
    numbered, unit = records(source, options)
    for number, record in numbered:
        try:
            if isinstance(record, InputError):
                raise record
            yield objects.document(record)
        except InputError as error:
            yield placed(error, source.name, f"{unit} {number}")
    if keys := objects.keys():
        check_named(keys, options, source.name)


def records(source: Source, options: ReadOptions) -> tuple[Numbered, str]:
    """The numbered records, and what their numbers count. The layout counts, not the ending."""
    opening = next(filter(None, map(str.lstrip, source.blocks(options.encoding))), "")
    if opening.startswith("["):
        return list_values(source, options.encoding), "line"
    if _is_line_by_line(opening, source, options):
        return line_values(source.lines(options.encoding)), "line"
    try:
        content = parse(source.text(options.encoding))
    except orjson.JSONDecodeError as error:
        raise invalid(error, source) from None
    return enumerate(_items(content, source, options), 1), "record"


def _is_line_by_line(opening: str, source: Source, options: ReadOptions) -> bool:
    if not opening or (options.input_format or source.ending) in ("jsonl", "ndjson"):
        return opening.partition("\n")[0].strip() != "{"
    lines = list(islice(filter(str.strip, source.lines(options.encoding)), 2))
    return len(lines) == 2 and isinstance(next(line_values(lines))[1], dict)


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
        hint = f"Choose one with --item: {listed(list(lists))}."
        raise source.error("it is not clear which list holds the documents", hint=hint)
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
