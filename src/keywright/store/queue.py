"""Documents that wait for an editor.

An item counts as reviewed while a decision on its document, made after it was queued, stands. So a
review is a single write, and undoing it from anywhere puts the item back in line.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import orjson

from keywright.records import Document
from keywright.store import identity
from keywright.store.bodies import Body, caption, pack, unpack
from keywright.store.database import Database
from keywright.store.identity import Arrival
from keywright.store.layers import differ, overlaid

State = Literal["waiting", "reviewed"]
Order = Literal["arrival", "uncertainty", "last_reviewed"]

_DECISIONS = "FROM history WHERE document = queue.id AND undone IS NULL AND revision > queue.since"
_REVIEWED = f"EXISTS (SELECT 1 {_DECISIONS})"
_STATES = {"waiting": f"NOT {_REVIEWED}", "reviewed": _REVIEWED}
_ORDERS = {
    "arrival": "number",
    "uncertainty": "certainty, number",
    "last_reviewed": f"(SELECT max(history.number) {_DECISIONS}) DESC, number",
}
_ITEM = f"number, id, given_id, source, caption, certainty, {_REVIEWED}"


@dataclass(frozen=True, slots=True)
class Item:
    """A place in the review queue."""

    number: int
    id: str
    """Its id in the archive: the given one, with a suffix if another document has that."""
    given_id: str
    source: str
    """The name of the file that it came in."""
    caption: str
    certainty: float
    reviewed: bool


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def close(self) -> None:
        self._database.close()

    def add(
        self, documents: Sequence[Document], certainties: Sequence[float], source: str
    ) -> list[int | None]:
        """Queue all or none. Gives each one's number, or None if it is there already, unchanged.

        A document that was withdrawn at its source is not queued.
        """
        arrivals = list(map(Arrival.of, documents))
        with self._database.writing() as revision:
            ids = [place.id for place in identity.place(self._database, revision, arrivals)]
            versions: defaultdict[str, list[Body]] = defaultdict(list)
            last = {}
            for id, arrival, certainty in zip(ids, arrivals, certainties, strict=True):
                if "withdrawn" not in (body := unpack(arrival.body)):
                    versions[id].append(body)
                    last[id] = (revision, certainty, arrival.id, source)
            numbers = {id: self._put(id, versions[id], *last[id]) for id in versions}
        return [numbers.pop(id, None) for id in ids]

    def _put(self, id: str, versions: list[Body], *columns: object) -> int | None:
        """Queue the last of a document's versions, over what it had, and keep the earlier ones."""
        rows = self._database.run("SELECT number, body, earlier FROM queue WHERE id = ?", id)
        number, stored, earlier = rows[0] if rows else (None, None, b"[]")
        bodies = [unpack(stored)] if stored else []
        for said in versions:
            bodies.append(overlaid(bodies[-1], said) | _clearing(said) if bodies else said)
        *replaced, body = bodies
        if stored and not differ(replaced[0], body):
            if replaced[0] != body:  # its file has moved
                self._database.run("UPDATE queue SET body = ? WHERE id = ?", pack(body), id)
            return None
        shown = caption(body.get("title", ""), body.get("text", ""))
        return self._database.insert(
            "REPLACE INTO queue (number, id, since, certainty, given_id, source, caption, body,"
            " earlier) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(number, id, *columns, shown, pack(body), pack([*orjson.loads(earlier), *replaced])),
        )

    def count(self, state: State) -> int:
        [(count,)] = self._database.run(f"SELECT count(*) FROM queue WHERE {_STATES[state]}")
        return int(count)

    def items(self, state: State, order: Order, limit: int = -1, offset: int = 0) -> list[Item]:
        rows = self._database.run(
            f"SELECT {_ITEM} FROM queue WHERE {_STATES[state]}"
            f" ORDER BY {_ORDERS[order]} LIMIT ? OFFSET ?",
            limit,
            offset,
        )
        return [_item(row) for row in rows]

    def position(self, state: State, order: Order, number: int) -> int:
        """How many items come before this one; 0 if it is not among them."""
        rows = self._database.run(
            f"SELECT place - 1 FROM (SELECT number, row_number() OVER (ORDER BY {_ORDERS[order]})"
            f" AS place FROM queue WHERE {_STATES[state]}) WHERE number = ?",
            number,
        )
        return int(rows[0][0]) if rows else 0

    def find(self, number: int) -> tuple[Item, Document] | None:
        rows = self._database.run(f"SELECT body, {_ITEM} FROM queue WHERE number = ?", number)
        if not rows:
            return None
        item = _item(rows[0][1:])
        return item, Document(id=item.id, **unpack(rows[0][0]))

    def documents(self, state: State) -> Iterator[tuple[Item, Document]]:
        """In order of arrival, read one at a time so that no writer waits for the whole queue."""
        return filter(None, (self.find(item.number) for item in self.items(state, "arrival")))

    def decisions(self, number: int) -> list[int]:
        """The numbers of the decisions that make an item reviewed."""
        rows = self._database.run(
            "SELECT history.number FROM queue JOIN history ON document = queue.id"
            " WHERE queue.number = ? AND undone IS NULL AND revision > since",
            number,
        )
        return [decision for (decision,) in rows]

    def rate(self, certainties: Iterable[tuple[float, int]]) -> None:
        """Store new certainties, each given with its item's number."""
        rows = list(certainties)
        with self._database.writing():
            self._database.run_many("UPDATE queue SET certainty = ? WHERE number = ?", rows)

    def discard(self, number: int) -> None:
        self._erase("number = ?", number)

    def clear(self, state: State) -> None:
        self._erase(_STATES[state])

    def _erase(self, which: str, *values: object) -> None:
        """The rows are overwritten now, and the next fit scrubs the file of any stray copies."""
        with self._database.writing() as revision:
            self._database.run(f"DELETE FROM queue WHERE {which}", *values)
            self._database.stamp("erased", revision)


def _item(row: Sequence[Any]) -> Item:
    number, name, given_id, source, caption, certainty, reviewed = row
    return Item(number, name, given_id, source, caption, certainty, bool(reviewed))


def _clearing(said: Body) -> Body:
    """What an item is to empty in the archive when it is reviewed."""
    return {"cleared": said["cleared"]} if "cleared" in said else {}
