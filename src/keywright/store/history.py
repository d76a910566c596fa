"""Editors' decisions, on documents and on the vocabulary, in the order they were made."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from keywright.errors import InputError
from keywright.store.bodies import Body, pack, unpack
from keywright.store.database import Database, timestamp

Action = Literal["review", "rename", "merge", "block", "unblock"]

_COLUMNS = "number, revision, undone, time, editor, action, document, body"


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry of the history: the review of a document, or an edit of the vocabulary."""

    number: int
    time: datetime
    action: Action
    editor: str = ""
    document: str = ""
    """The id of the reviewed document."""
    keywords: Sequence[str] = ()
    """Those accepted or added in a review, and otherwise those that the edit is about."""
    rejected: Sequence[str] = ()
    added: Sequence[str] = ()
    """Those of `keywords` that the editor typed in."""
    category: str = ""
    target: str = ""
    """The name that a rename or merge leads to."""
    revised: bool = False
    """Whether the review also replaced the title or text of a stored document."""
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Acceptance:
    """The suggestions accepted and rejected on a day (UTC), and the keywords typed in."""

    day: date
    accepted: int
    rejected: int
    added: int


def _decision(row: Sequence[Any]) -> Decision:
    number, _, undone, time, editor, action, document, packed = row
    body = unpack(packed)
    said: Body = {
        n: body[n] for n in ("keywords", "rejected", "added", "category", "target") if n in body
    }
    said["revised"] = "first" not in body and ("text" in body or "title" in body)
    when = datetime.fromisoformat(time)
    return Decision(number, when, action, editor, document or "", undone=bool(undone), **said)


def record(
    database: Database, revision: int, action: Action, document: str | None, body: Body, editor: str
) -> Decision:
    [row] = database.run(
        f"INSERT INTO history VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?) RETURNING {_COLUMNS}",
        revision,
        timestamp(),
        editor,
        action,
        document,
        pack(body),
    )
    if document is None:
        database.stamp("vocabulary", revision)
    return _decision(row)


def latest(
    database: Database,
    *,
    limit: int | None = None,
    document: str | None = None,
    editor: str | None = None,
    standing: bool = False,
) -> list[Decision]:
    """Decisions, the newest first; with `standing`, only those that were not undone."""
    wanted = {"document = ?": document, "editor = ?": editor}
    tests = {test: value for test, value in wanted.items() if value is not None}
    where = " AND ".join([*tests, "undone IS NULL" if standing else "1"])
    rows = database.run(
        f"SELECT {_COLUMNS} FROM history WHERE {where} ORDER BY number DESC LIMIT ?",
        *tests.values(),
        -1 if limit is None else limit,
    )
    return [_decision(row) for row in rows]


def undo(database: Database, revision: int, number: int) -> tuple[Decision, int]:
    """Mark a decision as undone. Gives it with the revision at which it was made."""
    known = 0 < number < 2**63 and database.run("SELECT 1 FROM history WHERE number = ?", number)
    if not known:
        raise InputError(f"there is no decision {number}", hint="See `keywright history`.")
    rows = database.run(
        f"UPDATE history SET undone = ? WHERE number = ? AND undone IS NULL RETURNING {_COLUMNS}",
        revision,
        number,
    )
    if not rows:
        raise InputError(f"decision {number} is undone already")
    decision = _decision(rows[0])
    if decision.action != "review":
        database.stamp("vocabulary", revision)
    return decision, rows[0][1]


def edits(database: Database, revision: int) -> list[tuple[int, Decision]]:
    """The edits of the vocabulary that stood at a revision, each with its own revision."""
    rows = database.run(
        f"SELECT {_COLUMNS} FROM history WHERE document IS NULL"
        " AND revision <= ?1 AND (undone IS NULL OR undone > ?1) ORDER BY number",
        revision,
    )
    return [(row[1], _decision(row)) for row in rows]


_SINCE = (
    "number IN (SELECT number FROM history WHERE revision > ?1"
    " UNION ALL SELECT number FROM history WHERE undone > ?1)"
)


def reviewed_since(database: Database, revision: int) -> list[str]:
    """The ids of the documents on which a decision was made or undone after a revision."""
    rows = database.run(f"SELECT document FROM history WHERE {_SINCE} ORDER BY number", revision)
    return list(dict.fromkeys(document for (document,) in rows if document is not None))


def merged_since(database: Database, revision: int) -> bool:
    """Whether a merge made after a revision stands, or one made before it was undone."""
    return bool(
        database.run(
            "SELECT 1 FROM history WHERE document IS NULL AND action = 'merge'"
            " AND (revision > ?1 AND undone IS NULL OR revision <= ?1 AND undone > ?1) LIMIT 1",
            revision,
        )
    )


def count(database: Database) -> int:
    """How many decisions stand."""
    [(standing,)] = database.run(
        "SELECT (SELECT count(*) FROM history)"
        " - (SELECT count(*) FROM history WHERE undone IS NOT NULL)"
    )
    return int(standing)


def acceptance(database: Database) -> list[Acceptance]:
    """The standing reviews, day by day."""
    keywords, rejected, added = (
        f"total(json_array_length(CAST(body AS TEXT), '$.{name}'))"
        for name in ("keywords", "rejected", "added")
    )
    rows = database.run(
        f"SELECT substr(time, 1, 10), {keywords} - {added}, {rejected}, {added} FROM history"
        " WHERE action = 'review' AND undone IS NULL GROUP BY 1 ORDER BY 1"
    )
    return [Acceptance(date.fromisoformat(day), *map(int, counts)) for day, *counts in rows]
