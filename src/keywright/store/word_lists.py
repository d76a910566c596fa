"""The house's own terms and stop words, which are kept in the model and act on every query."""

from collections.abc import Iterable
from typing import Literal

import orjson

from keywright.errors import InputError
from keywright.store.bodies import pack
from keywright.store.database import Database

WordList = Literal["terms", "stop_words"]


def read(database: Database, name: WordList) -> tuple[str, ...]:
    """A list, which is empty until it is set."""
    rows = database.run("SELECT value FROM settings WHERE name = ?", name)
    return tuple(orjson.loads(rows[0][0])) if rows else ()


def put(database: Database, revision: int, name: WordList, words: Iterable[str]) -> None:
    """Replace a list, inside `writing`."""
    given = list(words)
    if isinstance(words, str) or not all(isinstance(word, str) for word in given):
        raise InputError(f"`{name}` must be a list of texts, not {words!r:.60}")
    database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, pack(given))
    database.stamp("vocabulary", revision)
