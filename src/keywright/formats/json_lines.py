"""JSON Lines: a document a line."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats.field_names import check_named
from keywright.formats.fields import Objects, placed
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sources import Source

# What other programs write and JSON forbids: half of a surrogate pair, and NaN for a blank.
_STRING_OR_NAN = re.compile(r'"(?:[^"\\]|\\.)*+"?|(NaN)')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")


def parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        text = _STRING_OR_NAN.sub(lambda found: "null" if found[1] else found[0], text)
        return orjson.loads(_ESCAPE.sub(lambda found: "\\ufffd" if found[1] else found[0], text))


def records(source: Source, options: ReadOptions) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines(options.encoding), 1):
        try:
            yield number, parse(line)
        except orjson.JSONDecodeError as error:
            if content := line.strip().lstrip("\ufeff"):
                yield number, _reparsed(content, error)


def _reparsed(line: str, error: orjson.JSONDecodeError) -> Any:
    """Joining files leaves byte-order marks at the starts of lines."""
    try:
        return parse(line)
    except orjson.JSONDecodeError:
        return InputError(f"it is not valid JSON ({error.msg}, at column {error.colno})")


def documents(
    numbered: Iterable[tuple[int, Any]], unit: str, source: Source, options: ReadOptions
) -> Found:
    objects = Objects(options)
    for number, record in numbered:
        try:
            if isinstance(record, InputError):
                raise record
            yield objects.document(record)
        except InputError as error:
            yield placed(error, source.name, f"{unit} {number}")
    if keys := objects.keys():
        check_named(keys, options, source.name)


def read(source: Source, options: ReadOptions) -> Found:
    return documents(records(source, options), "line", source, options)
