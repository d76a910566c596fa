"""All that a model cannot recompute, as JSON Lines, and the way back.

A header comes first, then concepts, keywords' numbers, what each import said of each document, the
decisions and the queue. The last line gives the number of entries, so that an export that was cut
short is never taken for a whole one.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, get_args

import orjson

from keywright.errors import InputError, ModelError
from keywright.records import Concept, Document
from keywright.store import archive, concepts, erasure, history, links, migration, word_lists
from keywright.store.bodies import Body, body_of, joined, pack
from keywright.store.database import Database
from keywright.store.layers import MARKS, NOTES

_MARK = "keywright_export"
_FORMAT = 2
_DECISION: dict[str, Any] = {
    "number": int,
    "moment": int,
    "undone": int | None,
    "time": str,
    "editor": str,
    "action": str,
    "id": str | None,
}
_NO_FIELDS = {*MARKS, *NOTES, "target", "into", "counts"}
_COPIED = {"keyword": "keywords", "item": "queue", "listed": "listing"}
"""The kinds of entry that are rows of a table, column by column."""
_TABLES = ("documents", "concepts", "history", *_COPIED.values())


def is_export(head: bytes) -> bool:
    """Whether a file that starts with these bytes is an export."""
    return f'"{_MARK}"'.encode() in head


def lines(database: Database) -> Iterator[str]:
    """The export of one revision, each line with its line break.

    Give it a connection of its own: removed documents that await a fit are erased from a copy.
    """
    if erasure.is_due(database):
        with database.copied(), database.writing() as revision:
            erasure.erase(database, revision, revision)
    with database.reading() as revision:
        vocabulary = database.run("SELECT body FROM concepts WHERE until IS NULL ORDER BY number")
        documents = database.run(
            "SELECT id, since, undone, body, text FROM documents ORDER BY number"
        )
        decisions = database.run("SELECT * FROM history ORDER BY number")
        lists = {name: word_lists.read(database, name) for name in get_args(word_lists.WordList)}
        copied = {
            kind: (
                _columns(database, table),
                database.run(f"SELECT * FROM {table} ORDER BY number"),
            )
            for kind, table in _COPIED.items()
        }
    yield _line({_MARK: _FORMAT, "moment": revision} | lists)
    for (body,) in vocabulary:
        yield _line({"concept": orjson.loads(body)})
    for id, since, undone, body, text in documents:
        entry = {"document": {"id": id, **joined(body, text)}, "moment": since}
        yield _line(entry | {"undone": undone} if undone else entry)
    for *row, body in decisions:
        yield _line({"decision": orjson.loads(body), **dict(zip(_DECISION, row, strict=True))})
    for kind, (columns, rows) in copied.items():
        for row in rows:
            values = (orjson.loads(v) if isinstance(v, bytes) else v for v in row)
            yield _line({kind: dict(zip(columns, values, strict=True))})
    tables = (vocabulary, documents, decisions, *(rows for _, rows in copied.values()))
    yield _line({"entries": sum(map(len, tables))})


def restore(database: Database, exported: Iterable[str | bytes], source: str) -> None:
    """Fill an empty model from the lines of an export: with all of them, or with none."""
    header, rows = _parse(exported, source)
    with database.writing() as now:
        if any(database.run(f"SELECT 1 FROM {table} LIMIT 1") for table in _TABLES):
            raise ModelError(
                "an export can only be restored into an empty model",
                file=str(database.folder),
                hint="Name a new folder.",
            )
        revision = max(header["moment"] + 1, now)
        for clock in ("revision", "imported", "concepts", "vocabulary"):
            database.stamp(clock, revision)
        database.run("DELETE FROM fits")  # the restored revisions may lie before an earlier fit's
        concepts.put(database, revision, rows["concept"])
        try:
            _insert(database, rows, header[_MARK])
            links.collect(database, revision, 0)
            for name in get_args(word_lists.WordList):
                word_lists.put(database, revision, name, header.get(name, ()))
        except (sqlite3.Error, KeyError, TypeError, ValueError) as error:
            raise InputError("the export's entries do not fit together", file=source) from error


def _insert(database: Database, rows: dict[str, list[Any]], format: int) -> None:
    archive.insert(database, rows["document"])
    database.run_many("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows["decision"])
    for kind, table in _COPIED.items():
        known = _columns(database, table)
        for row in rows[kind]:
            names = [name for name in known if name in row]
            values = (pack(v) if isinstance(v, dict | list) else v for v in map(row.get, names))
            marks = ", ".join("?" * len(names))
            database.insert(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", *values)
    if format == 1:
        migration.number_keywords(database)
    else:
        history.summarise(database, (row[0] for row in rows["decision"]))


def _columns(database: Database, table: str) -> list[str]:
    return [name for (name,) in database.run("SELECT name FROM pragma_table_info(?)", table)]


def _line(entry: Body) -> str:
    return f"{orjson.dumps(entry).decode()}\n"


def _parse(exported: Iterable[str | bytes], source: str) -> tuple[Body, dict[str, list[Any]]]:
    rows: dict[str, list[Any]] = {kind: [] for kind in _READERS}
    header = entries = None
    for number, line in enumerate(exported, 1):
        if not line.strip():
            continue
        try:
            entry = orjson.loads(line)
            if header is None:
                header = _header(entry, source)
            elif "entries" in entry:
                entries = entry["entries"]
            else:
                [kind] = entry.keys() & _READERS.keys()
                rows[kind].append(_READERS[kind](entry))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            problem = "this is not a line of a Keywright export"
            raise InputError(problem, file=source, place=f"line {number}") from error
    if header is None or entries != sum(map(len, rows.values())):
        raise InputError("the export is not complete", file=source, hint="Export the model again.")
    if len({row[0] for row in rows["decision"]}) < len(rows["decision"]):
        raise InputError("the export has a decision's number twice", file=source)
    return header, rows


def _header(entry: Body, source: str) -> Body:
    if entry[_MARK] > _FORMAT:
        raise ModelError(
            "the export is from a newer Keywright",
            file=source,
            hint="Upgrade Keywright to read it.",
        )
    return entry | {"moment": int(entry["moment"])}


def _checked(said: Body) -> Body:
    """A body whose fields are those of a document, though a keyword may be given by its number."""
    fields = {name: value for name, value in said.items() if name not in _NO_FIELDS}
    for name in fields.keys() & {"keywords", "rejected"}:
        if isinstance(fields[name], list):
            fields[name] = [each for each in fields[name] if type(each) is not int]
    body_of(Document(**fields))
    return said


def _concept(entry: Body) -> Concept:
    return Concept(**entry["concept"])


def _document(entry: Body) -> tuple[object, ...]:
    said, undone = _checked(entry["document"]), entry.get("undone")
    return str(said.pop("id")), int(entry["moment"]), undone and int(undone), pack(said)


def _decision(entry: Body) -> tuple[object, ...]:
    datetime.fromisoformat(entry["time"])
    if entry["action"] not in get_args(history.Action):
        raise ValueError(entry["action"])
    if not all(isinstance(entry[name], kind) for name, kind in _DECISION.items()):
        raise TypeError(entry)
    return *(entry[name] for name in _DECISION), pack(_checked(entry["decision"]))


def _item(entry: Body) -> Body:
    return dict(entry["item"]) | {"body": _checked(entry["item"]["body"])}


_READERS: dict[str, Callable[[Body], object]] = {
    "concept": _concept,
    "keyword": lambda entry: dict(entry["keyword"]),
    "document": _document,
    "decision": _decision,
    "item": _item,
    "listed": lambda entry: dict(entry["listed"]),
}
