"""The URIs that keywords came with, for those that no imported vocabulary has. The first holds.

The table is derived from the documents, so that a suggestion need not read them to find one.
"""

from collections.abc import Iterable

from keywright.records import keyword_key
from keywright.store.bodies import LISTED, listed, unpack
from keywright.store.database import Database

_LINKING = """instr(CAST(body AS TEXT), '"uris":')"""


def exist(database: Database) -> bool:
    """Whether any keyword came with a URI."""
    return bool(database.run("SELECT 1 FROM links LIMIT 1"))


def find(database: Database, label: str) -> str:
    """The URI that a keyword first came with; empty if it came with none."""
    rows = database.run("SELECT uri FROM links WHERE key = ?", keyword_key(label))
    return str(rows[0][0]) if rows else ""


def collect(database: Database, revision: int, since: int) -> None:
    """Take in the URIs of the imports and reviews from a revision on, inside `writing`."""
    standing = f"undone IS NULL AND {_LINKING}"
    rows = database.run(
        f"SELECT since, body FROM documents WHERE since >= ?1 AND {standing} UNION ALL"
        f" SELECT revision, body FROM history WHERE revision >= ?1 AND {standing} ORDER BY 1",
        since,
    )
    pairs = (pair for _, body in rows for pair in unpack(body).get("uris", {}).items())
    insert = "INSERT OR IGNORE INTO links VALUES (?, ?)"
    if sum(database.change(insert, keyword_key(label), uri) for label, uri in dict.fromkeys(pairs)):
        database.stamp("vocabulary", revision)


def renew(database: Database, revision: int, undone: Iterable[int] | None = None) -> None:
    """Derive the table afresh: after an erasure, or if an `undone` revision had any URIs."""
    select = (
        f"SELECT 1 FROM documents WHERE since {LISTED} AND {_LINKING}"
        f" UNION ALL SELECT 1 FROM history WHERE revision {LISTED} AND {_LINKING} LIMIT 1"
    )
    if undone is None or database.run(select, None, listed(undone)):
        database.run("DELETE FROM links")
        database.stamp("vocabulary", revision)
        collect(database, revision, 0)
