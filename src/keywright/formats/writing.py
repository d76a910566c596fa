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
from keywright.records import Document, Result

_ALWAYS = frozenset({"id", "keywords", "keyword", "score", "spans"})
_PLAIN = frozenset({str, int, bool, type(None)})
_DECIMALS = 6


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    names = [field.name for field in fields(kind) if not field.name.startswith("_")]
    return tuple(
        sorted(names, key=lambda name: (name != "id", name != "title" or kind is not Document))
    )


def as_record(item: Any) -> dict[str, Any]:
    """A document, a result or any other dataclass as JSON would hold it, less its empty fields."""
    record = {}
    for name in _field_names(type(item)):
        value = getattr(item, name)
        if name == "score":
            record[name] = round(float(value), _DECIMALS)
        elif name == "spans":
            record[name] = [[int(start), int(end)] for start, end in value]
        elif type(value) in _PLAIN:
            if (value is not None and value != "") or name in _ALWAYS:
                record[name] = value
        elif (value := _plain(value)) not in ([], {}) or name in _ALWAYS:
            record[name] = value
    if isinstance(item, Document) and item.published:
        del record["published"]
    if isinstance(item, Document) and not item.title:
        record["text"] = item.text
    return record


def _plain(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        return as_record(value)
    if isinstance(value, float):
        return round(float(value), _DECIMALS)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return _plain(value.tolist())
    return value if isinstance(value, str) else [_plain(item) for item in value]


def write_json_lines(items: Iterable[Any], stream: IO[bytes]) -> None:
    for item in items:
        stream.write(orjson.dumps(as_record(item), option=orjson.OPT_APPEND_NEWLINE))


def write_results(
    results: Iterable[Result] | Iterable[Document], stream: IO[bytes], format: str = "jsonl"
) -> None:
    """Write as `jsonl`, `csv` or `xlsx`. A table has a row for each suggestion, or document."""
    if format == "jsonl":
        write_json_lines(results, stream)
        return
    from keywright.formats import spreadsheets

    if format not in spreadsheets.WRITERS:
        raise InputError(f"results cannot be written as {format!r}", cure="Use jsonl, csv or xlsx.")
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
        raise InputError("its folder does not exist", file=str(path), cure="Create it first.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError("it may not be written", file=str(path), cure="Check its permissions.")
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
