"""Bringing an archive file, or the rows restored from an older export, to today's format."""

import os
from heapq import merge

from keywright.store import archive, history, listing
from keywright.store.bodies import Body, caption, joined, pack, unpack
from keywright.store.concepts import ImportedConcepts
from keywright.store.database import FILE, Database
from keywright.store.schema import FORMAT, MIGRATIONS
from keywright.store.vocabulary import Vocabulary


def migrate(database: Database) -> None:
    """Take every step that is due, all or none. A read-only file is migrated in memory."""
    if database.format() == 0:
        database.run("PRAGMA auto_vacuum = FULL")
    else:
        database.verify()
        paths = (database.folder, database.folder / FILE)
        own = os.access in os.supports_effective_ids
        if not all(os.access(path, os.W_OK, effective_ids=own) for path in paths):
            with database.copied():
                return _take_steps(database)
    return _take_steps(database)


def _take_steps(database: Database) -> None:
    with database.transaction("BEGIN IMMEDIATE"):
        version = database.format()  # another process may have been first
        for step in (step for number, step in MIGRATIONS.items() if number > version):
            for statement in step:
                database.run(statement)
        if version == 2:
            _compress_texts(database)
            number_keywords(database)
            listing.describe_all(database)
        database.run(f"PRAGMA user_version = {FORMAT}")


def _compress_texts(database: Database) -> None:
    """The rows are stored anew, as ones that merely shrank would leave their pages half empty."""
    rows = database.run("SELECT id, since, undone, body FROM documents ORDER BY number")
    database.run("DELETE FROM documents")
    archive.insert(database, rows)


def number_keywords(database: Database) -> None:
    """Rewrite the rows of format 2, which name keywords by the labels of their time.

    They are read in order under the edits that stand, so every document and keyword stays as it is.
    """
    vocabulary = Vocabulary(database, 0, ImportedConcepts(database, database.revision()))
    select = "SELECT revision, number, action, undone, document FROM history ORDER BY number"
    decisions = database.run(select)
    renamed = min((row[0] for row in decisions if row[2] == "rename"), default=None)
    select = "SELECT since, number, 'import', NULL, id FROM documents WHERE since > ? ORDER BY 1"
    for _, number, action, undone, id in merge(
        decisions, database.run(select, renamed), key=lambda row: row[0]
    ):
        table = "documents" if action == "import" else "history"
        body = unpack(database.run(f"SELECT body FROM {table} WHERE number = ?", number)[0][0])
        if id is None:
            body = _edit(vocabulary, action, body)
            if not undone:
                vocabulary.apply(number, action, body)
        else:
            names = {name: body[name] for name in ("keywords", "rejected") if name in body}
            body |= {name: vocabulary.references(names[name]) for name in names}
            if action == "review":
                body["shown"] = names | {"title": _title(database, id, body)}
        database.run(f"UPDATE {table} SET body = ? WHERE number = ?", pack(body), number)
    history.summarise(database, (row[1] for row in decisions))


def _edit(vocabulary: Vocabulary, action: history.Action, shown: Body) -> Body:
    body: Body = {"keywords": list(map(vocabulary.number, shown["keywords"])), "shown": shown}
    if action == "merge":
        body["into"] = vocabulary.number(shown["target"])
    return body


def _title(database: Database, id: str, said: Body) -> str:
    rows = database.run(
        "SELECT body, text FROM documents WHERE id = ?1"
        " UNION ALL SELECT body, X'' FROM history WHERE document = ?1 LIMIT 1",
        id,
    )
    body = joined(*rows[0]) | said
    return caption(body.get("title", ""), body.get("text", ""))
