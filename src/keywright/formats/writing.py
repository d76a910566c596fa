"""Documents and results to JSON Lines, CSV and Excel."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson

from keywright.errors import InputError
from keywright.records import Document, Result, as_record


def json_line(item: Any) -> bytes:
    """A document or a result as one line of JSON Lines."""
    return orjson.dumps(as_record(item), option=orjson.OPT_APPEND_NEWLINE)


def write_json_lines(items: Iterable[Any], stream: IO[bytes]) -> None:
    """Write a line for each document or result."""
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
