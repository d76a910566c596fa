"""The queue as editors see it: which items are in which state, and in what order.

Its rows are narrow and hold no text, so a search or a Clear of many thousands reads and writes
little. Triggers in `schema` keep `decided` and `moved` in step with the history.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from keywright.store.bodies import Body, caption, chapter, listed, unpack
from keywright.store.database import Database
from keywright.store.searching import search_key, search_words

State = Literal["waiting", "reviewed", "cleared"]
Order = Literal["arrival", "uncertainty", "certainty", "last_reviewed"]

_STATE = "CASE WHEN cleared THEN 'cleared' WHEN decided THEN 'reviewed' ELSE 'waiting' END"
_KEYS = {
    "arrival": "0",
    "uncertainty": "certainty",
    "certainty": "-certainty",
    "last_reviewed": "-decided",
}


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
    chapter: str
    """The headings above it in its book."""
    certainty: float
    reviewed: bool
    cleared: bool
    """Whether it was cleared from the queue, from where it can be restored."""


@dataclass(frozen=True, slots=True)
class QueueSelection:
    """Some of the items, in an order."""

    state: State = "waiting"
    order: Order = "arrival"
    search: str = ""
    """Each word of it is in an item's caption, chapter, source or given id."""
    source: str | None = None
    seen: int | None = None
    """A revision. Items that came or changed their state after it are left out."""

    def where(self) -> tuple[str, list[object]]:
        """The SQL test for a row of `listing`, and its values."""
        wanted = {f"{_STATE} = ?": self.state, "source = ?": self.source, "moved <= ?": self.seen}
        tests = [(test, value) for test, value in wanted.items() if value is not None]
        tests += [("instr(words, ?)", word) for word in search_words(self.search)]
        return " AND ".join(test for test, _ in tests), [value for _, value in tests]

    @property
    def key(self) -> str:
        """The SQL value by which the items are sorted, before their numbers."""
        return f"({_KEYS[self.order]} + 0.0)"


def describe(body: Body, source: str, given_id: str) -> tuple[str, str, str]:
    """The caption, chapter and search words of an item."""
    shown, above = caption(body.get("title", ""), body.get("text", "")), chapter(body)
    return shown, above, search_key(f"{shown} {above} {source} {given_id}")


def describe_all(database: Database) -> None:
    """Fill in what `describe` gives, for the items of an older format."""
    rows = database.run("SELECT number, source, given_id FROM queue JOIN listing USING (number)")
    for number, source, given_id in rows:
        [(body,)] = database.run("SELECT body FROM queue WHERE number = ?", number)
        update = "UPDATE listing SET caption = ?, chapter = ?, words = ? WHERE number = ?"
        database.run(update, *describe(unpack(body), source, given_id), number)


class QueueListing:
    """Lists, counts, clears and restores the items of a queue."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def sources(self) -> dict[State, Counter[str]]:
        """For each state, how many items came from each source."""
        counts: dict[State, Counter[str]] = {state: Counter() for state in get_args(State)}
        select = f"SELECT {_STATE}, source, count(*) FROM listing GROUP BY 2, 1"
        for state, source, count in self._database.run(select):
            counts[state][source] = count
        return counts

    def count(self, selection: QueueSelection) -> int:
        """How many items are selected."""
        where, values = selection.where()
        return int(self._database.run(f"SELECT count(*) FROM listing WHERE {where}", *values)[0][0])

    def numbers(self, selection: QueueSelection, limit: int = -1, offset: int = 0) -> list[int]:
        """The numbers of the selected items, in their order."""
        where, values = selection.where()
        rows = self._database.run(
            f"SELECT number FROM listing WHERE {where}"
            f" ORDER BY {selection.key}, number LIMIT ? OFFSET ?",
            *(*values, limit, offset),
        )
        return [number for (number,) in rows]

    def items(self, numbers: Iterable[int]) -> list[Item]:
        """Those of the items that exist, in the order given."""
        rows = self._database.run(
            "SELECT number, queue.id, given_id, source, caption, chapter, certainty, decided,"
            " cleared FROM json_each(?) CROSS JOIN listing ON listing.number = value"
            " JOIN queue USING (number) ORDER BY key",
            listed(numbers),
        )
        return list(map(_item, rows))

    def position(self, selection: QueueSelection, number: int) -> int:
        """How many of the selected items come before the place of this one."""
        where, values = selection.where()
        select = f"SELECT count(*) FROM listing WHERE {where} AND {_beyond(selection, '<')}"
        return int(self._database.run(select, *values, number)[0][0])

    def beside(
        self, selection: QueueSelection, number: int, backwards: bool, taken: Collection[int]
    ) -> int | None:
        """The selected item after or before the place of this one, or else the first of all.

        Those that are `taken` are passed over.
        """
        where, values = selection.where()
        free = f"{where} AND number NOT IN (SELECT value FROM json_each(?))"
        sign, way = ("<", "DESC") if backwards else (">", "")
        select = "SELECT number FROM listing WHERE {0} ORDER BY {1} {2}, number {2} LIMIT 1"
        rows = self._database.run(
            select.format(f"{free} AND {_beyond(selection, sign)}", selection.key, way),
            *(*values, listed(taken), number),
        ) or self._database.run(select.format(free, selection.key, ""), *values, listed(taken))
        return int(rows[0][0]) if rows else None

    def rate(self, certainties: Iterable[tuple[float, int]]) -> None:
        """Store new certainties, each given with its item's number."""
        rows = list(certainties)
        with self._database.writing():
            self._database.run_many("UPDATE listing SET certainty = ? WHERE number = ?", rows)

    def clear(
        self, selection: QueueSelection, among: Iterable[int] | None = None
    ) -> tuple[int, int]:
        """Set items aside. Gives how many, and the revision by which to `restore` them."""
        where, values = selection.where()
        if among is not None:
            where += " AND number IN (SELECT value FROM json_each(?))"
            values.append(listed(among))
        with self._database.writing() as revision:
            update = f"UPDATE listing SET cleared = ?, moved = ? WHERE NOT cleared AND {where}"
            return self._database.change(update, revision, revision, *values), revision

    def restore(self, selection: QueueSelection, clearing: int = 0, number: int = 0) -> int:
        """Bring back the selected cleared items: all, those of one `clear`, or one. Counts them."""
        where, values = selection.where()
        with self._database.writing() as revision:
            return self._database.change(
                f"UPDATE listing SET cleared = 0, moved = ? WHERE {where}"
                " AND ? IN (0, cleared) AND ? IN (0, number)",
                *(revision, *values, clearing, number),
            )


def _beyond(selection: QueueSelection, sign: str) -> str:
    """The SQL test for lying before or after an item, whose number is its one value."""
    place = f"{selection.key}, number"
    return f"({place}) {sign} (SELECT {place} FROM listing WHERE number = ?)"


def _item(row: Sequence[Any]) -> Item:
    number, id, given_id, source, shown, above, certainty, decided, cleared = row
    return Item(number, id, given_id, source, shown, above, certainty, decided > 0, cleared > 0)
