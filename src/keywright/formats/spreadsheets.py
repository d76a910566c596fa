"""Rows to CSV and Excel, in which users' text stays text."""

import codecs
import csv
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import orjson

from keywright.errors import InputError
from keywright.formats.delimited import FORMULA
from keywright.formats.fields import as_keywords
from keywright.formats.rows import cell_text
from keywright.records import Document, Result

NamedCells = Mapping[str, Any]

_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767


def rows_of(item: Any, record: dict[str, Any]) -> Iterator[NamedCells]:
    """A row for each of a result's suggestions, or one if it has none; one row for all else.

    A result's other lists, such as further reading, follow in rows whose `list` names them.
    Related posts have a row each.
    """
    if (posts := record.pop("related", None)) is not None:
        shared = {key if key == "id" else f"document_{key}": record[key] for key in record}
        yield from ranked_rows(shared, posts, "related") if posts else [shared]
        return
    if not isinstance(item, Result):
        yield _cells(record) | ({"verbatim": True} if _needs_guarding(item) else {})
        return
    suggestions = record.pop("keywords")
    lists = {name: record.pop(name) for name in list(record) if _is_of_records(record[name])}
    shared = _cells(record)
    if not suggestions:
        yield {"id": item.id, "rank": "", "keyword": "", "score": ""} | shared
    yield from ranked_rows(shared, suggestions)
    for name, entries in lists.items():
        yield from ranked_rows({"id": item.id, "list": name}, entries, name)


def ranked_rows(
    shared: NamedCells, entries: list[dict[str, Any]], name: str = ""
) -> Iterator[NamedCells]:
    """A row for each entry of a document's list. An entry's own id is in the column `NAME_id`."""
    for rank, entry in enumerate(entries, 1):
        if "spans" in entry:
            entry["spans"] = [f"{start}..{end}" for start, end in entry["spans"]]
        if "mentions" in entry:
            entry["mentions"] = [mention["comment"] for mention in entry["mentions"]]
        own = {f"{name}_id" if key == "id" else key: cell for key, cell in _cells(entry).items()}
        others = {f"document_{key}" if key in own else key: shared[key] for key in shared}
        yield {"id": shared["id"], "rank": rank} | own | others


def _is_of_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _needs_guarding(item: Any) -> bool:
    """Whether the row has to say that its cells are plain text, to be read back as they are."""
    if not isinstance(item, Document):
        return False
    cells = {"text": item.text, "title": item.title, "category": item.category}
    return any("\r" in cell or cell_text(part, cell) != cell for part, cell in cells.items())


def _cells(record: NamedCells, prefix: str = "") -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for name, value in record.items():
        if name == "why":
            cells |= _cells(value, "why_")
        elif isinstance(value, list | dict) and _would_split_wrongly(name, value):
            cells[name] = orjson.dumps(value).decode()
        else:
            cells[prefix + name] = _joined(value) if isinstance(value, list | dict) else value
    return cells


def _would_split_wrongly(name: str, items: Any) -> bool:
    """Such a list is written as JSON, so that the table can be read back."""
    if name in ("keywords", "rejected"):
        return bool(as_keywords(_joined(items)) != items) or any("," in item for item in items)
    if name == "reactions":
        return not all(re.fullmatch(r"\w[\w -]*", verdict) for verdict in items)
    return name in ("comments", "headings", "uris")


def _joined(value: Any, separator: str = "; ") -> str:
    if isinstance(value, dict):
        return separator.join(f"{name}: {_joined(item, ', ')}" for name, item in value.items())
    if isinstance(value, list):
        return separator.join(_joined(item, ", ") for item in value)
    return str(value)


@contextmanager
def _tabulated(rows: Iterable[NamedCells]) -> Iterator[Iterator[list[Any]]]:
    """The header, then the rows. They wait on disk, since the last may bring a new column."""
    columns: dict[str, None] = {}
    with tempfile.TemporaryFile() as waiting:
        for row in rows:
            columns.update(dict.fromkeys(row))
            waiting.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
        waiting.seek(0)

        def lines() -> Iterator[list[Any]]:
            yield list(columns) or ["id"]
            for row in map(orjson.loads, waiting):
                yield [row.get(column, "") for column in columns]

        yield lines()


def _inert(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def write_csv(rows: Iterable[NamedCells], stream: IO[bytes]) -> None:
    """With a byte-order mark, without which Excel garbles Chinese."""
    # Text is always quoted: where Excel splits at semicolons, `a;=1+1` must stay in one cell.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), quoting=csv.QUOTE_NONNUMERIC)
    with _tabulated(rows) as lines:
        writer.writerows(map(_inert, line) for line in lines)


def write_excel(rows: Iterable[NamedCells], stream: IO[bytes]) -> None:
    """A workbook of one sheet, or as many as the rows need."""
    write_sheets({"": rows}, stream)


def write_sheets(sheets: Mapping[str, Iterable[NamedCells]], stream: IO[bytes]) -> None:
    """A workbook with a sheet for each name."""
    import xlsxwriter

    settings = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with ExitStack() as stack:
        tables = {name: stack.enter_context(_tabulated(rows)) for name, rows in sheets.items()}
        book = stack.enter_context(xlsxwriter.Workbook(stream, settings))
        for name, lines in tables.items():
            _fill(book, name, lines)


def _fill(book: Any, name: str, lines: Iterator[list[Any]]) -> None:
    header, bold = next(lines), book.add_format({"bold": True})
    sheet = _new_sheet(book, name, header, bold)
    for number, line in enumerate(lines):
        at = number % (_EXCEL_ROWS - 1) + 1
        if number and at == 1:
            sheet = _new_sheet(book, "", header, bold)
        for column, cell in enumerate(line):
            if not isinstance(cell, str):
                sheet.write(at, column, cell)
            elif cell:
                sheet.write_string(at, column, _fitted(cell, header[column], line[0]))


def _new_sheet(book: Any, title: str, header: list[str], style: Any) -> Any:
    sheet = book.add_worksheet(title or None)
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(header):
        sheet.set_column(column, column, 9 if name in ("rank", "score", "known") else 28)
        sheet.write_string(0, column, name, style)
    return sheet


def _fitted(cell: str, column: str, document: str) -> str:
    if len(cell) <= _EXCEL_CELL:
        return cell
    if column == "spans":
        return cell[: _EXCEL_CELL - 3].rpartition("; ")[0] + "; …"
    raise InputError(
        f"the {column} of {document!r} is longer than the {_EXCEL_CELL:,} characters of a cell",
        hint="Write JSON Lines or CSV instead of Excel.",
    )


WRITERS = {"csv": write_csv, "xlsx": write_excel}
