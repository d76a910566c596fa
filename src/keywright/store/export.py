"""All that a model cannot recompute, as JSON Lines, and the way back.

A header comes first, then concepts, documents as they were imported, and decisions. The last line
gives the number of entries, so that an export that was cut short is never taken for a whole one.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, get_args

import orjson

from keywright.errors import InputError, ModelError
from keywright.records import Concept, Document
from keywright.store import concepts, history
from keywright.store.bodies import Body, body_of, pack
from keywright.store.database import Database

_MARK = "keywright_export"
_FORMAT = 1
_DECISION: dict[str, Any] = {
    "number": int,
    "moment": int,
    "undone": int | None,
    "time": str,
    "editor": str,
    "action": str,
    "id": str | None,
}


def is_export(head: bytes) -> bool:
    """Whether a file that starts with these bytes is an export."""
    return f'"{_MARK}"'.encode() in head


def lines(database: Database) -> Iterator[str]:
    """The export of one revision, each line with its line break."""
    with database.reading() as revision:
        vocabulary = database.run("SELECT body FROM concepts WHERE until IS NULL ORDER BY number")
        documents = database.run(
            "SELECT id, since, body FROM documents WHERE until IS NULL ORDER BY number"
        )
        decisions = database.run("SELECT * FROM history ORDER BY number")
    yield _line({_MARK: _FORMAT, "moment": revision})
    for (body,) in vocabulary:
        yield _line({"concept": orjson.loads(body)})
    for name, since, body in documents:
        yield _line({"document": {"id": name, **orjson.loads(body)}, "moment": since})
    for *row, body in decisions:
        yield _line({"decision": orjson.loads(body), **dict(zip(_DECISION, row, strict=True))})
    yield _line({"entries": len(vocabulary) + len(documents) + len(decisions)})


def restore(database: Database, exported: Iterable[str | bytes], source: str) -> None:
    """Fill an empty model from the lines of an export: with all of them, or with none."""
    revision, rows = _parse(exported, source)
    with database.writing() as now:
        if database.run(
            "SELECT 1 FROM documents UNION ALL SELECT 1 FROM concepts"
            " UNION ALL SELECT 1 FROM history LIMIT 1"
        ):
            raise ModelError(
                "an export can only be restored into an empty model",
                file=str(database.folder),
                hint="Name a new folder.",
            )
        revision = max(revision + 1, now)
        concepts.put(database, revision, rows["concept"])
        database.run_many("INSERT INTO documents VALUES (NULL, ?, ?, NULL, ?)", rows["document"])
        database.run_many("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows["decision"])
        database.run("DELETE FROM fits")  # the restored revisions may lie before an earlier fit's
        database.stamp("revision", revision)
        database.stamp("imported", revision)
        database.stamp("vocabulary", revision)


def _line(entry: Body) -> str:
    return f"{orjson.dumps(entry).decode()}\n"


def _parse(exported: Iterable[str | bytes], source: str) -> tuple[int, dict[str, list[Any]]]:
    rows: dict[str, list[Any]] = {kind: [] for kind in _READERS}
    revision = entries = None
    for number, line in enumerate(exported, 1):
        if not line.strip():
            continue
        try:
            entry = orjson.loads(line)
            if revision is None:
                revision = _header(entry, source)
            elif "entries" in entry:
                entries = entry["entries"]
            else:
                [kind] = entry.keys() & _READERS.keys()
                rows[kind].append(_READERS[kind](entry))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            problem = "this is not a line of a Keywright export"
            raise InputError(problem, file=source, place=f"line {number}") from error
    if revision is None or entries != sum(map(len, rows.values())):
        raise InputError("the export is not complete", file=source, hint="Export the model again.")
    if len({row[0] for row in rows["decision"]}) < len(rows["decision"]):
        raise InputError("the export has a decision's number twice", file=source)
    return revision, rows


def _header(entry: Body, source: str) -> int:
    if entry[_MARK] > _FORMAT:
        raise ModelError(
            "the export is from a newer Keywright",
            file=source,
            hint="Upgrade Keywright to read it.",
        )
    return int(entry["moment"])


def _concept(entry: Body) -> Concept:
    return Concept(**entry["concept"])


def _document(entry: Body) -> tuple[str, int, bytes]:
    document = Document(**entry["document"])
    return str(document.id), int(entry["moment"]), pack(body_of(document))


def _decision(entry: Body) -> tuple[object, ...]:
    said = entry["decision"]
    body_of(Document(**{n: v for n, v in said.items() if n not in ("added", "first", "target")}))
    datetime.fromisoformat(entry["time"])
    if entry["action"] not in get_args(history.Action):
        raise ValueError(entry["action"])
    if not all(isinstance(entry[name], kind) for name, kind in _DECISION.items()):
        raise TypeError(entry)
    return *(entry[name] for name in _DECISION), pack(said)


_READERS = {"concept": _concept, "document": _document, "decision": _decision}
