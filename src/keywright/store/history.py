"""Decisions, in the order they were made: reviews, edits of the vocabulary, and imports."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from itertools import islice
from typing import Any, Literal

from keywright.errors import ConflictError, InputError
from keywright.store.bodies import LISTED, Body, listed, pack, unpack
from keywright.store.database import Database, timestamp
from keywright.store.searching import search_key, search_words

Action = Literal["review", "rename", "merge", "block", "unblock", "decline", "import"]

_COLUMNS = "number, undone, time, editor, action, document, body"
_STANDING = "number NOT IN (SELECT number FROM history WHERE undone IS NOT NULL)"
_SAID = ("keywords", "rejected", "added", "given", "category", "withdrawn", "counts")


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry of the history: a review, an edit of the vocabulary, or an import."""

    number: int
    time: datetime
    action: Action
    editor: str = ""
    document: str = ""
    """The id of the reviewed document in the archive."""
    keywords: Sequence[str] = ()
    """Those accepted or added in a review, and otherwise those that the edit is about."""
    rejected: Sequence[str] = ()
    added: Sequence[str] = ()
    """Those of `keywords` that the editor typed in."""
    category: str = ""
    target: str = ""
    """The name that a rename or merge leads to, or that a declined merge would have."""
    revised: bool = False
    """Whether the review also replaced the title or text of a stored document."""
    undone: bool = False
    given: Sequence[str] = ()
    """Those of `keywords` and `rejected` that the document had already."""
    title: str = ""
    """The document's title at the time, or the opening of its text."""
    source: str = ""
    """The name of the file that the documents came in."""
    chapter: str = ""
    withdrawn: bool = False
    """Whether the review took its document out of the archive."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """Of an import: how many documents were `added`, `updated`, `kept_apart` and `withdrawn`."""
    hidden: bool = False
    """Whether all that it is about was left out, as it is not published."""


@dataclass(frozen=True, slots=True)
class Acceptance:
    """The suggestions accepted and rejected on a day, and the keywords typed in."""

    day: date
    accepted: int
    rejected: int
    added: int


def _decision(row: Sequence[Any]) -> Decision:
    """`shown` holds what the editor saw, with names where the body has keywords' numbers."""
    number, undone, time, editor, action, document, packed = row
    body = unpack(packed)
    said: Body = {name: body[name] for name in _SAID if name in body}
    said |= unpack(pack(body["shown"]))
    said["revised"] = ("whole" in body or "first" not in body) and bool({"text", "title"} & {*body})
    when = datetime.fromisoformat(time)
    return Decision(number, when, action, editor, document or "", undone=bool(undone), **said)


def record(
    database: Database, revision: int, action: Action, document: str | None, body: Body, editor: str
) -> Decision:
    """Add a decision, inside `writing`."""
    insert = "INSERT INTO history VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?)"
    number = database.insert(insert, revision, timestamp(), editor, action, document, pack(body))
    _stamp(database, revision, action)
    return summarise(database, [number])[0]


def _stamp(database: Database, revision: int, action: Action) -> None:
    if action not in ("review", "import"):
        database.stamp("vocabulary", revision)


def summarise(database: Database, numbers: Iterable[int]) -> list[Decision]:
    """Bring the rows by which these decisions are counted and searched up to date."""
    decisions = find(database, numbers)
    insert = "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    database.run_many(insert, map(_summary, decisions))
    return decisions


def _summary(d: Decision) -> tuple[object, ...]:
    accepted, rejected = (
        sum(name not in d.given for name in names) for names in (d.keywords, d.rejected)
    )
    texts = (d.title, d.chapter, d.source, d.document, d.editor, d.category, d.target)
    words = "\n".join(map(search_key, filter(None, (*texts, *d.keywords, *d.rejected))))
    who = (d.number, d.time.isoformat(), d.editor, d.action, d.document or None)
    return *who, accepted - len(d.added), rejected, len(d.added), words


def find(database: Database, numbers: Iterable[int]) -> list[Decision]:
    """The decisions with these numbers, the newest first."""
    select = f"SELECT {_COLUMNS} FROM history WHERE number {LISTED} ORDER BY number DESC"
    return list(map(_decision, database.run(select, None, listed(numbers))))


def latest(
    database: Database,
    *,
    limit: int | None = None,
    document: str | None = None,
    editor: str | None = None,
    action: Action | None = None,
    search: str = "",
    before: int | None = None,
    standing: bool = False,
    hidden: Callable[[Decision], bool] | None = None,
) -> list[Decision]:
    """The newest decisions that pass every filter; with `standing`, none that was undone.

    A search finds none that is `hidden`.
    """
    touching = (
        "number IN (SELECT number FROM history WHERE document = ?1 UNION ALL"
        " SELECT number FROM history WHERE action = 'import'"
        " AND revision IN (SELECT since FROM documents WHERE id = ?1))"
    )
    wanted = {touching: document, "editor = ?": editor, "action = ?": action, "number < ?": before}
    tests = [(test, value) for test, value in wanted.items() if value is not None]
    tests += [("instr(words, ?)", word) for word in search_words(search)]
    where = " AND ".join([*(test for test, _ in tests), _STANDING if standing else "1"])
    sifted = hidden if search.strip() else None
    rows = database.run(
        f"SELECT number FROM summaries WHERE {where} ORDER BY number DESC LIMIT ?",
        *(value for _, value in tests),
        -1 if limit is None or sifted else limit,
    )
    if not sifted:
        return find(database, (number for (number,) in rows))
    return list(islice((d for row in rows for d in find(database, row) if not sifted(d)), limit))


def editors(database: Database) -> list[str]:
    """The names under which decisions were made."""
    rows = database.run("SELECT DISTINCT editor FROM summaries WHERE editor != '' ORDER BY 1")
    return [editor for (editor,) in rows]


def undo(database: Database, revision: int, number: int) -> tuple[Decision, int]:
    """Mark a decision as undone. Gives it with the revision at which it was made."""
    select = "SELECT revision, undone FROM history JOIN summaries USING (number) WHERE number = ?"
    rows = database.run(select, number) if 0 < number < 2**63 else []
    if not rows:
        raise InputError(f"there is no decision {number}", hint="See `keywright history`.")
    [(made, undone)] = rows
    if undone:
        raise ConflictError(f"decision {number} is undone already")
    database.run("UPDATE history SET undone = ? WHERE number = ?", revision, number)
    [decision] = find(database, [number])
    _stamp(database, revision, decision.action)
    return decision, made


def edits(database: Database, revision: int) -> list[tuple[int, Action, Body]]:
    """The number, action and body of each edit of the vocabulary that stood at a revision."""
    rows = database.run(
        "SELECT number, action, body FROM history WHERE document IS NULL AND action != 'import'"
        " AND revision <= ?1 AND (undone IS NULL OR undone > ?1) ORDER BY number",
        revision,
    )
    return [(number, action, unpack(body)) for number, action, body in rows]


def reviewed_since(database: Database, revision: int) -> int:
    """How many documents have a standing review that was made after a revision."""
    select = "SELECT count(DISTINCT document) FROM history WHERE revision > ? AND undone IS NULL"
    return int(database.run(select, revision)[0][0])


def changed_since(database: Database, revision: int, action: Action) -> bool:
    """Whether such a decision made after a revision stands, or one made before it was undone."""
    return bool(
        database.run(
            "SELECT 1 FROM history WHERE document IS NULL AND action = ?2"
            " AND (revision > ?1 AND undone IS NULL OR revision <= ?1 AND undone > ?1) LIMIT 1",
            revision,
            action,
        )
    )


def count(database: Database) -> int:
    """How many decisions stand."""
    [(standing,)] = database.run(f"SELECT count(*) FROM summaries WHERE {_STANDING}")
    return int(standing)


def acceptance(database: Database, zone: tzinfo) -> list[Acceptance]:
    """The standing reviews, by their days in a time zone."""
    rows = database.run(  # every zone's midnight falls on a quarter of an hour
        "SELECT min(time), sum(accepted), sum(rejected), sum(added) FROM summaries"
        f" WHERE action = 'review' AND {_STANDING}"
        " GROUP BY substr(time, 1, 13), substr(time, 15, 2) / 15"
    )
    days = defaultdict(list)
    for time, *counts in rows:
        days[datetime.fromisoformat(time).astimezone(zone).date()].append(counts)
    return [Acceptance(day, *map(sum, zip(*days[day], strict=True))) for day in sorted(days)]
