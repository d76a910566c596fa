"""Documents and results to JSON Lines, CSV and Excel."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any

import orjson

from keywright.errors import InputError
from keywright.records import UNSTATED, Document, Result, Suggestion

_ALWAYS = frozenset({"id", "keywords", "keyword", "score", "spans", "related"})
_PLAIN = frozenset({str, int, bool, type(None), type(UNSTATED)})
_EMPTY: tuple[object, ...] = (None, "", [], {})
_DECIMALS = 6


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    names = [field.name for field in fields(kind) if not field.name.startswith("_")]
    first: tuple[str, ...] = ("id",)
    if kind is Document:
        first = ("id", "title")
        names = [name for name in names if name not in ("path", "etag")]
    return (*(name for name in first if name in names), *(n for n in names if n not in first))


def as_record(item: Any) -> dict[str, Any]:
    """A document, a result or any other dataclass as JSON would hold it, less its empty fields."""
    record: dict[str, Any] = {}
    for name in _field_names(item.__class__):
        value = getattr(item, name)
        if type(value) not in _PLAIN:
            value = _plain(value)
        if value or name in _ALWAYS or value not in _EMPTY:
            record[name] = value
    if isinstance(item, Document):
        if item.published is UNSTATED:
            del record["published"]
        if not item.withdrawn:
            del record["withdrawn"]
        if not item.title:
            record["text"] = item.text
    return record


def _suggestion(suggestion: Suggestion) -> dict[str, Any]:
    """Spelt out, because a large job writes millions of them."""
    record: dict[str, Any] = {
        "keyword": suggestion.keyword,
        "score": round(float(suggestion.score), _DECIMALS),
        "spans": [[int(start), int(end)] for start, end in suggestion.spans],
    }
    if suggestion.known is not None:
        record["known"] = bool(suggestion.known)
    if suggestion.uri:
        record["uri"] = suggestion.uri
    if suggestion.why and (why := as_record(suggestion.why)):
        record["why"] = why
    return record


def _plain(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [_suggestion(item) if type(item) is Suggestion else _plain(item) for item in value]
    if is_dataclass(value):
        return as_record(value)
    if isinstance(value, float):
        return round(float(value), _DECIMALS)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return _plain(value.tolist())
    return value if isinstance(value, str) else [_plain(item) for item in value]


def json_line(item: Any) -> bytes:
    return orjson.dumps(as_record(item), option=orjson.OPT_APPEND_NEWLINE)


def write_json_lines(items: Iterable[Any], stream: IO[bytes]) -> None:
    for item in items:
        stream.write(json_line(item))


def write_results(
    results: Iterable[Result] | Iterable[Document], stream: IO[bytes], format: str = "jsonl"
) -> None:
    """Write as `jsonl`, `csv`, `xlsx` or `xml`. A table has a row for each suggestion."""
    if format == "xml":
        from keywright.formats.plain_items import plain_item, write_plain_items

        pairs = (
            (Document(id=each.id), each) if isinstance(each, Result) else (each, None)
            for each in results
        )
        write_plain_items((plain_item(*pair) for pair in pairs), stream)
        return
    if format == "jsonl":
        write_json_lines(results, stream)
        return
    from keywright.formats import spreadsheets

    if format not in spreadsheets.WRITERS:
        raise InputError(
            f"results cannot be written as {format!r}", hint="Use jsonl, csv, xlsx or xml."
        )
    rows = (row for item in results for row in spreadsheets.rows_of(item, as_record(item)))
    spreadsheets.WRITERS[format](rows, stream)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place in one step, or not at all."""
    if path.exists() and not path.is_file():  # A pipe or a device is written to, not replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", file=str(path), hint="Create it first.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError("it may not be written", file=str(path), hint="Check its permissions.")
    draft = target.with_name(f".keywright-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
