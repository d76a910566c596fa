"""JSON text to values: a line at a time, or streamed by ijson."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats.limits import DEEPEST_JSON, check_piece
from keywright.formats.sources import Source

Numbered = Iterator[tuple[int, Any]]
"""Values with their line numbers. One that cannot be parsed is given as an InputError."""

# What other programs write and JSON forbids: half of a surrogate pair, and NaN for a blank.
_STRING_OR_NAN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(NaN)')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")
_UP_TO_OPEN_STRING = re.compile(r'(?s)(?:[^"]++|"(?:[^"\\]++|\\.)*+")*+')

KeyPath = tuple[str, ...]
"""The keys that lead from the outermost object to a value."""


def parse(text: str) -> Any:
    """The value of a whole JSON text."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        # Joining files leaves byte-order marks at the starts of lines.
        return orjson.loads(_mended(text.lstrip("\ufeff")))


def _mended(text: str) -> str:
    if "NaN" in text:
        text = _STRING_OR_NAN.sub(lambda found: "null" if found[1] else found[0], text)
    if "\\ud" in text or "\\uD" in text:
        text = _ESCAPE.sub(lambda found: "\\ufffd" if found[1] else found[0], text)
    return text


def line_values(lines: Iterable[str]) -> Numbered:
    """The value on each line that is not blank."""
    for number, line in enumerate(lines, 1):
        try:
            yield number, parse(line)
        except orjson.JSONDecodeError as error:
            if line.lstrip("\ufeff").strip():
                problem = f"it is not valid JSON ({error.msg}, at column {error.colno})"
                yield number, InputError(problem)


def outline(source: Source, encoding: str | None) -> Any:
    """The file's value with each list cut to its first item, and each text emptied."""
    return next(_values(_events(source, encoding), None))[1]


def values_at(source: Source, encoding: str | None, path: KeyPath | None) -> Numbered:
    """The items of the list at `path`, one at a time; with no path, the file's one value."""
    return _values(_events(source, encoding), path, whole=True)


def _values(
    events: Iterator[tuple[int, str, Any]], path: KeyPath | None, whole: bool = False
) -> Numbered:
    """ijson's own builders name every level by its whole path, which deep nesting makes vast."""
    holders: list[Any] = [[]]
    keys: list[str | None] = [None]
    level = 0 if path is None else len(path) + 1
    wanted = [None] if path is None else [None, *path, None]
    inside, first, found = False, 0, []
    for line, event, value in events:
        if event == "map_key":
            keys[-1] = value
            continue
        if event in ("end_map", "end_array"):
            keys.pop()
            value = holders.pop()
        else:
            if len(holders) == level + 1:
                inside, first = keys == wanted, line
            if event in ("start_map", "start_array"):
                if len(holders) > DEEPEST_JSON:
                    raise RecursionError
                holders.append({} if event == "start_map" else [])
                keys.append(None)
                continue
            if event == "number" and not isinstance(value, int):
                value = float(value)
            elif not whole:
                value = ""
        if not inside or len(holders) <= level:
            continue
        if len(holders) > level + 1:
            if keys[-1] is not None:
                holders[-1][keys[-1]] = value
            elif whole or not holders[-1]:
                holders[-1].append(value)
        elif level:
            yield first, value
        else:
            found.append((first, value))  # Held until the rest of the file has proved sound.
    yield from found


def _events(source: Source, encoding: str | None) -> Iterator[tuple[int, str, Any]]:
    """ijson's events, each with its line."""
    import ijson

    events, line = ijson.sendable_list(), 1
    parser = ijson.basic_parse_coro(events)
    try:
        for piece in _pieces(source, encoding):
            for text in _mended(piece).encode().splitlines(keepends=True):
                parser.send(text)
                yield from ((line, event, value) for event, value in events)
                events.clear()
                line += text.endswith(b"\n")
        parser.close()
    except (ijson.JSONError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        yield from ((line, event, value) for event, value in events)
        said = (
            error.args[0].decode(errors="replace") if type(error.args[0]) is bytes else str(error)
        )
        cause = said.partition("\n")[0].rpartition("error: ")[2].rstrip(".")
        raise source.error(
            f"it is not valid JSON ({cause})", f"line {line}", "Correct it."
        ) from None
    yield from ((line, event, value) for event, value in events)


def _pieces(source: Source, encoding: str | None) -> Iterator[str]:
    """The text, cut only outside strings and words, so that each piece can be mended alone."""
    held, tried = "", 0
    for block in source.blocks(encoding):
        held += block
        check_piece(len(held), source.name)
        if len(held) >= 2 * tried:  # The retries on one long string stay linear in all.
            closed = _UP_TO_OPEN_STRING.match(held)
            piece = held[: closed.end() if closed else 0].rstrip("Na")
            yield piece
            held = held[len(piece) :]
            tried = len(held)
    yield held
