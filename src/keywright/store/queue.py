"""Documents that wait for an editor.

An item counts as reviewed while a decision on its document, made after it was queued, stands. So a
review is a single write, and undoing it from anywhere puts the item back in line.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import orjson

from keywright.records import Document
from keywright.store import identity
from keywright.store.bodies import LISTED, Body, listed, pack, unpack
from keywright.store.database import Database
from keywright.store.identity import Arrival
from keywright.store.layers import differ, overlaid
from keywright.store.listing import Item, QueueListing, QueueSelection, State, describe

_AT_A_TIME = 100  # documents that are read in one transaction


class Queue:
    """The queue's documents. `QueueListing` has their order and their states."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listing = QueueListing(database)

    def close(self) -> None:
        """Close the connection that it was given."""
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
                    last[id] = (arrival.id, certainty)
            numbers = {
                id: self._put(revision, source, id, versions[id], *last[id]) for id in versions
            }
        return [numbers.pop(id, None) for id in ids]

    def _put(
        self,
        revision: int,
        source: str,
        id: str,
        versions: list[Body],
        given_id: str,
        certainty: float,
    ) -> int | None:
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
            restore = "UPDATE listing SET cleared = 0, moved = ? WHERE number = ? AND cleared"
            return number if self._database.change(restore, revision, number) else None
        earlier = pack([*orjson.loads(earlier), *replaced])
        number = self._database.insert(
            "REPLACE INTO queue VALUES (?, ?, ?, ?, ?, ?)",
            *(number, id, revision, given_id, pack(body), earlier),
        )
        return self._database.insert(
            "REPLACE INTO listing VALUES (?, 0, 0, ?, ?, ?, ?, ?, ?)",
            *(number, revision, certainty, source, *describe(body, source, given_id)),
        )

    def find(self, number: int) -> tuple[Item, Document] | None:
        """An item with its document, if there is one of that number."""
        return next(iter(self.find_all([number])), None)

    def find_all(
        self, numbers: Iterable[int], queued_by: int | None = None
    ) -> list[tuple[Item, Document]]:
        """The items that exist, less any whose present version came after `queued_by`."""
        with self._database.reading() as revision:
            items = self._listing.items(numbers)
            select = f"SELECT number, body FROM queue WHERE since <= ?1 AND number {LISTED}"
            wanted = listed(item.number for item in items)
            latest = revision if queued_by is None else queued_by
            bodies = dict(self._database.run(select, latest, wanted))
        found = (item for item in items if item.number in bodies)
        return [(item, Document(id=item.id, **unpack(bodies[item.number]))) for item in found]

    def documents(self, state: State) -> Iterator[tuple[Item, Document]]:
        """In order of arrival, read a few at a time so that no writer waits for the whole queue."""
        numbers = self._listing.numbers(QueueSelection(state))
        for at in range(0, len(numbers), _AT_A_TIME):
            yield from self.find_all(numbers[at : at + _AT_A_TIME])

    def decisions(self, number: int) -> list[int]:
        """The numbers of the decisions that make an item reviewed, the latest last."""
        rows = self._database.run(
            "SELECT history.number FROM queue JOIN history ON document = queue.id"
            " WHERE queue.number = ? AND undone IS NULL AND revision > since ORDER BY 1",
            number,
        )
        return [decision for (decision,) in rows]

    def discard(self, number: int) -> None:
        """Erase one item for good."""
        self._erase("number = ?", [number])

    def erase(self, selection: QueueSelection) -> None:
        """Erase the selected items for good."""
        self._erase(*selection.where())

    def _erase(self, which: str, values: Sequence[object]) -> None:
        """The rows are overwritten now, and the next fit scrubs the file of any stray copies."""
        with self._database.writing() as revision:
            chosen = f"SELECT number FROM listing WHERE {which}"
            self._database.run(f"DELETE FROM queue WHERE number IN ({chosen})", *values)
            self._database.stamp("erased", revision)


def _clearing(said: Body) -> Body:
    """What an item is to empty in the archive when it is reviewed."""
    return {"cleared": said["cleared"]} if "cleared" in said else {}
