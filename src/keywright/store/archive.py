"""The table of documents, read as they stand or as they stood at any revision."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

import orjson

from keywright.records import Document
from keywright.store.bodies import LISTED, Body, listed, parted, unpack
from keywright.store.database import Database
from keywright.store.layers import REMOVAL, Folded, Layer, differ, fold, overlaid
from keywright.store.vocabulary import Vocabulary

_HIDING = """instr(CAST(body AS TEXT), '"published":false')"""


def insert(database: Database, rows: Iterable[tuple[str, int, int | None, bytes]]) -> None:
    """Store what imports said: an id, the revisions of its making and undoing, and a body."""
    database.run_many(
        "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?)",
        ((id, since, undone, *parted(body)) for id, since, undone, body in rows),
    )


def stacks(
    database: Database, revision: int, ids: Collection[str] | None = None, *, texts: bool = True
) -> dict[str, list[Layer]]:
    """By id, the layers made up to a revision, undone ones too: of these documents, or of all.

    Without `texts`, the long ones are left out, which is much quicker.
    """
    text = "text" if texts else "X''"
    which, values = ("IS NOT NULL", ()) if ids is None else (LISTED, (listed(ids),))
    with database.transaction("BEGIN"):
        imports = database.run(
            f"SELECT id, since, undone, body, {text} FROM documents"
            f" WHERE +since <= ?1 AND id {which} ORDER BY number",
            revision,
            *values,
        )
        reviews = database.run(
            "SELECT document, revision, undone, body, X'' FROM history"
            f" WHERE +revision <= ?1 AND document {which} ORDER BY number",
            revision,
            *values,
        )
    found: defaultdict[str, list[Layer]] = defaultdict(list)
    for is_review, rows in ((False, imports), (True, reviews)):
        for id, made, undone, body, apart in rows:
            found[id].append(Layer(made, undone, is_review, body, apart))
    for id in {row[0] for row in reviews}:
        found[id].sort(key=lambda layer: layer.revision)
    return dict(found)


def read(
    database: Database,
    vocabulary: Vocabulary,
    revision: int,
    ids: Collection[str] | None = None,
    *,
    texts: bool = True,
) -> Iterator[Document]:
    """The documents at a revision, or those of them with these ids, under preferred labels.

    The rows are fetched at once and decoded as they are asked for, so writers hardly wait.
    """
    found = stacks(database, revision, ids, texts=texts)
    folded = ((id, fold(found.pop(id), revision)) for id in list(found))
    return (each.document(id, vocabulary) for id, each in folded if each.present)


def find(
    database: Database, vocabulary: Vocabulary, revision: int, ids: Collection[str]
) -> dict[str, Document]:
    """As `read`, by id."""
    return {document.id: document for document in read(database, vocabulary, revision, ids)}


def versions(database: Database, vocabulary: Vocabulary, revision: int, id: str) -> list[Document]:
    """Every version that was ever stored under an id, oldest first, and then those in the queue."""
    stack = stacks(database, revision, [id]).get(id, [])
    del stack[: max((at for at, layer in enumerate(stack) if layer.body == REMOVAL), default=0)]
    found = [fold(stack[: at + 1], layer.revision) for at, layer in enumerate(stack)]
    for earlier, body in database.run("SELECT earlier, body FROM queue WHERE id = ?", id):
        bodies: list[Body] = [*orjson.loads(earlier), unpack(body)]
        found += [Folded(overlaid({}, each)) for each in bodies]
    found = [each for each in found if each.present]
    return [
        each.document(id, vocabulary)
        for at, each in enumerate(found)
        if not at or differ(found[at - 1].body, each.body)
    ]


def changed_since(database: Database, revision: int, *, imports: bool = True) -> list[str]:
    """The ids of the documents with a layer that was made or undone after a revision.

    Without `imports`, an import counts only for the documents that it keeps from the public.
    """
    rows = database.run(
        f"SELECT id FROM documents WHERE since > ?1 AND (?2 OR {_HIDING})"
        " UNION ALL SELECT id FROM documents WHERE undone > ?1"
        " UNION ALL SELECT document FROM history WHERE revision > ?1"
        " UNION ALL SELECT document FROM history WHERE undone > ?1",
        revision,
        imports,
    )
    return list(dict.fromkeys(id for (id,) in rows if id is not None))


def ever_unpublished(database: Database, id: str) -> bool:
    """Whether any import or review, undone or not, kept a document from the public."""
    select = (
        f"SELECT 1 FROM documents WHERE id = ?1 AND {_HIDING}"
        f" UNION ALL SELECT 1 FROM history WHERE document = ?1 AND {_HIDING} LIMIT 1"
    )
    return bool(database.run(select, id))


def held(database: Database, ids: Collection[str]) -> set[str]:
    """Those of the ids of which anything is stored, if only an undone decision or a queued item."""
    return held_where(database, f"{{id}} {LISTED}", None, listed(ids))


def held_where(database: Database, test: str, *values: object, join: str = "") -> set[str]:
    """The stored ids that pass a test in SQL, in which `{id}` stands for one."""
    places = (("documents", "id"), ("history", "document"), ("queue", "id"))
    selects = (
        f"SELECT {table}.{column} FROM {join} {table} WHERE {test.format(id=f'{table}.{column}')}"
        for table, column in places
    )
    return {id for (id,) in database.run(" UNION ".join(selects), *values)}


def queued(database: Database, ids: Collection[str] | None = None) -> dict[str, bytes]:
    """By id, the packed bodies of the queue's items: of those with these ids, or of all."""
    if ids is None:
        return dict(database.run("SELECT id, body FROM queue"))
    return dict(database.run(f"SELECT id, body FROM queue WHERE id {LISTED}", None, listed(ids)))


def requeue(database: Database, id: str, body: bytes, twin: str) -> None:
    """Move an item that has these words to the id that they got, when another text took its own."""
    item, said = unpack(queued(database, [id]).get(id, b"{}")), unpack(body)
    if all(item.get(name) == said.get(name) for name in ("title", "text")):
        database.run("UPDATE OR IGNORE queue SET id = ? WHERE id = ?", twin, id)


def unpublish_queued(database: Database, ids: Collection[str]) -> None:
    """Keep an older copy in the queue from publishing these documents when it is reviewed."""
    database.run(
        "UPDATE queue SET body = CAST(json_set(CAST(body AS TEXT), '$.published', json('false'))"
        f" AS BLOB) WHERE id {LISTED}",
        None,
        listed(ids),
    )
