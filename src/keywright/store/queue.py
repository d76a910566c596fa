"""Documents that wait for an editor.

An item counts as reviewed while a decision on its document, made after it was queued, stands. So a
review is a single write, and undoing it from anywhere puts the item back in line.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from keywright.records import Document, content_id
from keywright.store import archive
from keywright.store.bodies import body_of, document_id, pack, unpack
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary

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
_CAPTION = 120  # characters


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
        """Queue all or none. Gives each one's number, or None if it is there already, unchanged."""
        with self._database.writing() as revision:
            vocabulary = Vocabulary(self._database, revision)
            ids = [document_id(document) for document in documents]
            archived = archive.find(self._database, vocabulary, revision, ids)
            return [
                self._put(
                    replace(document, id=name), archived.get(name), certainty, source, revision
                )
                for document, name, certainty in zip(documents, ids, certainties, strict=True)
            ]

    def _put(
        self,
        given: Document,
        archived: Document | None,
        certainty: float,
        source: str,
        revision: int,
    ) -> int | None:
        # Two files may both number their rows from 1, and neither may overwrite the other.
        rows = self._database.run("SELECT body FROM queue WHERE id = ?", given.id)
        holder = Document(**unpack(rows[0][0])) if rows else archived
        taken = holder is not None and not _same_article(holder, given)
        name = f"{given.id}~{content_id(given)[:8]}" if taken else given.id
        caption = " ".join((given.title or given.text[: 4 * _CAPTION]).split())[:_CAPTION]
        rows = self._database.run(
            "INSERT INTO queue VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE"
            " SET since = ?2, certainty = ?3, source = ?5, caption = ?6, body = ?7"
            " WHERE body != ?7 RETURNING number",
            *(name, revision, certainty, given.id, source, caption, pack(body_of(given))),
        )
        return int(rows[0][0]) if rows else None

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


def _same_article(one: Document, other: Document) -> bool:
    """An article may be edited or retitled, but with both changed it is taken for another."""
    return any(a and a == b for a, b in ((one.title, other.title), (one.text, other.text)))
