"""JSON text to values, a line or a list's item at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats.limits import check_piece
from keywright.formats.sources import Source

Numbered = Iterator[tuple[int, Any]]
"""Values with their line numbers. One that cannot be parsed is given as an InputError."""

# What other programs write and JSON forbids: half of a surrogate pair, and NaN for a blank.
_STRING_OR_NAN = re.compile(r'"(?:[^"\\]|\\.)*+"?|(NaN)')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        # Joining files leaves byte-order marks at the starts of lines.
        text = text.lstrip("\ufeff")
        text = _STRING_OR_NAN.sub(lambda found: "null" if found[1] else found[0], text)
        return orjson.loads(_ESCAPE.sub(lambda found: "\\ufffd" if found[1] else found[0], text))


def invalid(error: json.JSONDecodeError, source: Source, lines_above: int = 0) -> InputError:
    place = f"line {lines_above + error.lineno}"
    return source.error(f"it is not valid JSON ({error.msg})", place, "Correct it.")


def line_values(lines: Iterable[str]) -> Numbered:
    for number, line in enumerate(lines, 1):
        try:
            yield number, parse(line)
        except orjson.JSONDecodeError as error:
            if line.lstrip("\ufeff").strip():
                problem = f"it is not valid JSON ({error.msg}, at column {error.colno})"
                yield number, InputError(problem)


def list_values(source: Source, encoding: str | None) -> Numbered:
    """The items of a file that is one list. Only the standard parser can say where one ends."""
    blocks, decoder = source.blocks(encoding), json.JSONDecoder(parse_int=float)
    text, at, line = "", 0, 1
    while not text.strip():
        text += next(blocks)
    at = text.index("[") + 1
    line += text.count("\n", 0, at)
    while True:
        gap = _BETWEEN_ITEMS.match(text, at)
        start = gap.end() if gap else at
        if text.startswith("]", start):
            break
        try:
            end = decoder.raw_decode(text, start)[1]
            value = parse(text[start:end])
        except json.JSONDecodeError as error:
            cut_short = error.pos > len(text) - 10 or "Unterminated" in error.msg
            more = _at_least(len(text) - at, blocks) if cut_short and error.doc is text else ""
            if not more:
                above = text.count("\n", 0, at) if error.doc is text else 0
                raise invalid(error, source, line - 1 - above) from None
            text, at = text[at:] + more, 0
            check_piece(len(text), source.name)
            continue
        yield line + text.count("\n", at, start), value
        line, at = line + text.count("\n", at, end), end
    if text[start + 1 :].strip() or any(map(str.strip, blocks)):
        raise source.error("there is more after the list ends", f"line {line}", "Keep to one list.")


def _at_least(length: int, blocks: Iterator[str]) -> str:
    """Doubling what is held keeps the retries on one long item linear in all."""
    taken = []
    for block in blocks:
        taken.append(block)
        length -= len(block)
        if length < 0:
            break
    return "".join(taken)
