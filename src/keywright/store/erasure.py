"""Removing documents for good: out of every answer at once, and out of the files with a fit."""

from collections.abc import Collection, Iterable

import orjson

from keywright.errors import ModelError
from keywright.store import archive, history, links
from keywright.store.bodies import LISTED, Body, listed, pack, unpack
from keywright.store.database import Database
from keywright.store.layers import REMOVAL
from keywright.store.vocabulary import Vocabulary


def mark(database: Database, vocabulary: Vocabulary, revision: int, ids: Collection[str]) -> None:
    """Take documents, and keywords that only they have, out of use. The next `erase` deletes them.

    Until then a fitted part can still read what it has to unlearn. A decision that names them
    loses its summary, and so is no longer listed.
    """
    database.run(f"DELETE FROM summaries WHERE document {LISTED}", None, listed(ids))
    if orphans := _orphans(database, vocabulary, revision, ids):
        naming = [(n,) for n, _, body in _edits(database) if orphans & _named(body)]
        database.run_many("DELETE FROM summaries WHERE number = ?", naming)
        update = f"UPDATE keywords SET removed = ?1 WHERE number {LISTED}"
        database.run(update, revision, listed(orphans))
        database.stamp("vocabulary", revision)
    archive.insert(database, ((id, revision, None, REMOVAL) for id in ids))
    database.run(f"DELETE FROM queue WHERE id {LISTED}", None, listed(ids))
    database.stamp("marked", revision)


def is_due(database: Database) -> bool:
    """Whether a removed document is still in the folder's files."""
    select = "SELECT 1 FROM documents WHERE since = ? AND body = ?"
    return bool(database.run(select, database.revision("marked"), REMOVAL))


def _edits(database: Database) -> list[tuple[int, str, Body]]:
    """The number, action and body of every edit of the vocabulary, undone or not."""
    rows = database.run(
        "SELECT number, action, body FROM history WHERE document IS NULL AND action != 'import'"
    )
    return [(number, action, orjson.loads(body)) for number, action, body in rows]


def _named(edit: Body) -> set[int]:
    return {*edit["keywords"], edit.get("into", 0)}


def _orphans(
    database: Database, vocabulary: Vocabulary, revision: int, ids: Collection[str]
) -> set[int]:
    """The numbers of the keywords that nothing but these documents has a use for."""
    numbers = [n for (n,) in database.run("SELECT number FROM keywords WHERE removed IS NULL")]

    def named(ids: Collection[str] | None, but: Collection[str] = ()) -> set[str]:
        stacks = archive.stacks(database, revision, ids, texts=False)
        queued = archive.queued(database, ids)
        packed = [layer.body for id in stacks.keys() - {*but} for layer in stacks[id]]
        packed += [queued[id] for id in queued.keys() - {*but}]
        names = {n for body in map(unpack, packed) for n in _keywords(body)}
        names.update(vocabulary.references(n for n in list(names) if isinstance(n, str)))
        return {vocabulary.key(vocabulary.own_label(name)) for name in names}

    theirs = named(ids)
    keys = {n: key for n in numbers if (key := vocabulary.key(vocabulary.own_label(n))) in theirs}
    others = named(None, but=ids) if keys else set()
    orphans = {
        number
        for number, key in keys.items()
        if not (key in others or vocabulary.imported.find(key) or vocabulary.is_blocked(key))
    }
    merges = [body for _, action, body in history.edits(database, revision) if action == "merge"]
    # What a keyword in use was merged into is in use too.
    while needed := orphans & {m["into"] for m in merges if not orphans >= set(m["keywords"])}:
        orphans -= needed
    return orphans


def _keywords(body: Body) -> Iterable[str | int]:
    return (*body.get("keywords", ()), *body.get("rejected", ()))


def erase(database: Database, revision: int, fitted: int) -> None:
    """Delete what was marked by revision `fitted`, which every part has now been fitted without."""
    select = "SELECT id, since FROM documents WHERE since <= ? AND body = ?"
    removals = database.run(select, fitted, REMOVAL)
    if not removals:
        return
    database.run_many("DELETE FROM documents WHERE id = ? AND since <= ?", removals)
    database.run_many("DELETE FROM history WHERE document = ? AND revision <= ?", removals)
    database.run(
        "DELETE FROM history WHERE document IS NULL AND action = 'import'"
        " AND NOT EXISTS (SELECT 1 FROM documents WHERE since = revision)"
    )
    _erase_keywords(database, fitted)
    database.run("DELETE FROM summaries WHERE number NOT IN (SELECT number FROM history)")
    links.renew(database, revision)
    database.stamp("removed", revision)
    database.stamp("erased", revision)


def _erase_keywords(database: Database, fitted: int) -> None:
    """Strike the removed keywords from the edits, and delete an edit that is left with none."""
    gone = {n for (n,) in database.run("SELECT number FROM keywords WHERE removed <= ?", fitted)}
    for number, action, body in _edits(database) if gone else ():
        pairs = zip(body["keywords"], body["shown"]["keywords"], strict=True)
        kept = [(keyword, name) for keyword, name in pairs if keyword not in gone]
        if not kept or (action != "rename" and body.get("into") in gone):
            database.run("DELETE FROM history WHERE number = ?", number)
        elif gone & _named(body):
            body["keywords"], body["shown"]["keywords"] = zip(*kept, strict=True)
            database.run("UPDATE history SET body = ? WHERE number = ?", pack(body), number)
            history.summarise(database, [number])
    database.run("DELETE FROM keywords WHERE removed <= ?", fitted)


def scrub(database: Database) -> None:
    """Rewrite the file after an erasure, since copies of a row linger in the slack of pages."""
    erased = database.revision("erased")
    if erased > database.revision("scrubbed"):
        try:
            database.run("VACUUM")
            database.stamp("scrubbed", erased)
        except ModelError as error:
            raise ModelError(
                "documents were removed, but the file could not be rewritten without their traces",
                file=error.file,
                hint="Free as much space as the model takes, and run `keywright train`.",
            ) from error
