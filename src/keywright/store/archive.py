"""The documents: each is what was last imported under its id, with the editors' reviews on top."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from keywright.errors import InputError, ModelError
from keywright.records import Document
from keywright.store import history
from keywright.store.bodies import Body, body_of, check_length, document_id, pack, unpack
from keywright.store.concepts import STANDING
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary

_VERDICTS = ("keywords", "rejected", "added", "category", "first")
_LEAST_CLASHES = 3
_LISTED = "IN (SELECT value FROM json_each(?2))"


@dataclass(frozen=True, slots=True)
class Delivery:
    """Documents ready to be stored, so that bad input is met before anything is written."""

    bodies: dict[str, bytes]
    repeated: int

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Delivery":
        """Of two with one id the later wins, but one text given twice with no id pools its tags."""
        bodies: dict[str, bytes] = {}
        repeated: list[tuple[str, bytes, bytes]] = []
        for document in documents:
            name, body = document_id(document), body_of(document)
            check_length(document)
            if name in bodies:
                repeated.append((name, bodies[name], pack(body)))
                if document.id:
                    body = unpack(_update(bodies[name], pack(body)))
                else:
                    earlier = unpack(bodies[name])
                    pooled = (*earlier.get("keywords", ()), *body.get("keywords", ()))
                    body = earlier | body | {"keywords": tuple(dict.fromkeys(pooled))}
            # Copied, as the packer's buffer is far larger than a short document.
            bodies[name] = bytes(memoryview(pack(body)))
        _check_row_numbers(repeated)
        return cls(bodies, len(repeated))


def _check_row_numbers(versions: Sequence[tuple[str, bytes, bytes]]) -> None:
    """Refuse a table that is numbered like another, whose documents it would replace unseen."""
    numbered = [version for version in versions if version[0].isdecimal()]
    pairs = ((name, unpack(old), unpack(new)) for name, old, new in numbered if old != new)
    clashes = [
        f"{name} is both {old['title']!r:.60} and {new['title']!r:.60}"
        for name, old, new in pairs
        if "title" in old and "title" in new and not _alike(old, new)
    ]
    if len(clashes) >= _LEAST_CLASHES and 2 * len(clashes) > len(numbered):
        raise InputError(
            f"{len(clashes):,} ids each stand for two different documents: {clashes[0]}",
            hint="If they are row numbers, name another column with --id-field. "
            "To replace stored documents with others, `remove` them first.",
        )


def _alike(old: Body, new: Body) -> bool:
    return any(field in old and old[field] == new.get(field) for field in ("title", "text"))


class _Review(NamedTuple):
    revision: int
    standing: bool
    body: bytes


def put(database: Database, revision: int, delivery: Delivery) -> tuple[int, int]:
    """Store a delivery. Gives how many of its documents are new, and how many changed."""
    rows = _select(database, "id, number, body", revision, delivery.bodies)
    _check_row_numbers([(name, body, delivery.bodies[name]) for name, _, body in rows])
    bodies = delivery.bodies | {
        name: _update(body, delivery.bodies[name]) for name, _, body in rows
    }
    changed = [(revision, number) for name, number, body in rows if body != bodies[name]]
    same = {name for name, _, body in rows if body == bodies[name]}
    database.run_many("UPDATE documents SET until = ? WHERE number = ?", changed)
    database.run_many(
        "INSERT INTO documents VALUES (NULL, ?, ?, NULL, ?)",
        ((name, revision, body) for name, body in bodies.items() if name not in same),
    )
    if len(same) < len(delivery.bodies):
        database.stamp("imported", revision)
    reviewed = database.run("SELECT DISTINCT document FROM history WHERE undone IS NULL")
    known = {row[0] for row in chain(rows, reviewed)} & delivery.bodies.keys()
    return len(delivery.bodies) - len(known), len(known) - len(same)


def _update(stored: bytes, given: bytes) -> bytes:
    """A copy that has no keywords, as from an export without that column, erases none."""
    if stored == given:
        return given
    old, new = unpack(stored), unpack(given)
    if "keywords" in new or "keywords" not in old or not _alike(old, new):
        return given
    return pack(body_of(Document(**new, keywords=old["keywords"])))


def read(
    database: Database, vocabulary: Vocabulary, revision: int, ids: Collection[str] | None = None
) -> Iterator[Document]:
    """The documents at a revision, or those of them with these ids, under preferred labels.

    The rows are fetched at once and decoded as they are asked for, so writers hardly wait.
    """
    with database.reading():
        rows = _select(database, "id, since, body", revision, ids)
        reviews = _reviews(database, revision, ids)
    return _documents(rows, reviews, vocabulary)


def find(
    database: Database, vocabulary: Vocabulary, revision: int, ids: Collection[str]
) -> dict[str, Document]:
    return {document.id: document for document in read(database, vocabulary, revision, ids)}


def review(
    database: Database,
    vocabulary: Vocabulary,
    revision: int,
    document: Document,
    editor: str,
    added: Collection[str],
) -> history.Decision:
    """Record a decision on a document, with whatever it says of the document that is new."""
    name, said = document_id(document), body_of(document)
    stored = find(database, vocabulary, revision, [name]).get(name)
    if stored is None and not (document.text or document.title):
        raise InputError(
            f"the archive has no document {name!r}" if document.id else "a document is empty",
            hint="Give its title or text with the decision.",
        )
    accepted, rejected = (vocabulary.labels(said.get(n, ())) for n in ("keywords", "rejected"))
    if both := accepted.keys() & rejected.keys():
        raise InputError(f"{accepted[min(both)]!r} is both accepted and rejected for {name!r}")
    known = body_of(stored) if stored else {}
    check_length(Document(id=name, **known | said))
    body = {field: value for field, value in said.items() if value != known.get(field)}
    body |= {field: said[field] for field in _VERDICTS if field in said}
    if typed := [keyword for keyword in said.get("keywords", ()) if keyword in added]:
        body["added"] = typed
    if stored is None:
        body["first"] = True
    return history.record(database, revision, "review", name, body, editor)


def held(database: Database, ids: Collection[str]) -> set[str]:
    """Those of the ids of which anything is stored, if only an undone decision or a queued item."""
    rows = database.run(
        f"SELECT id FROM documents WHERE id {_LISTED}"
        f" UNION SELECT document FROM history WHERE document {_LISTED}"
        f" UNION SELECT id FROM queue WHERE id {_LISTED}",
        None,
        _listed(ids),
    )
    return {name for (name,) in rows}


def ids_like(database: Database, pattern: str) -> list[str]:
    rows = database.run(
        "SELECT id FROM documents WHERE id LIKE ?1"
        " UNION SELECT document FROM history WHERE document LIKE ?1",
        pattern,
    )
    return [name for (name,) in rows]


def erase(database: Database, revision: int, ids: Collection[str]) -> None:
    """Delete every version of these documents, every decision on them, and their queued items."""
    database.stamp("erased", revision)
    database.run(f"DELETE FROM documents WHERE id {_LISTED}", None, _listed(ids))
    database.run(f"DELETE FROM history WHERE document {_LISTED}", None, _listed(ids))
    database.run(f"DELETE FROM queue WHERE id {_LISTED}", None, _listed(ids))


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


def prune(database: Database, revision: int) -> None:
    """Drop the versions that were replaced by that revision."""
    database.run("DELETE FROM documents WHERE until <= ?", revision)


def _listed(ids: Collection[str]) -> str:
    return pack(list(ids)).decode()


def _select(
    database: Database, columns: str, revision: int, ids: Collection[str] | None
) -> list[Any]:
    statement = f"SELECT {columns} FROM documents WHERE {STANDING}"
    if ids is None:
        return database.run(f"{statement} ORDER BY number", revision)
    return database.run(f"{statement} AND id {_LISTED}", revision, _listed(ids))


def _reviews(
    database: Database, revision: int, ids: Collection[str] | None
) -> dict[str, list[_Review]]:
    which, values = ("IS NOT NULL", ()) if ids is None else (_LISTED, (_listed(ids),))
    rows = database.run(
        "SELECT document, revision, undone IS NULL OR undone > ?1, body FROM history"
        f" WHERE +revision <= ?1 AND document {which} ORDER BY number",
        revision,
        *values,
    )
    reviews = defaultdict(list)
    for name, *rest in rows:
        reviews[name].append(_Review(*rest))
    return reviews


def _documents(
    rows: Sequence[Any], reviews: dict[str, list[_Review]], vocabulary: Vocabulary
) -> Iterator[Document]:
    for name, since, packed in rows:
        yield _document(name, unpack(packed), since, reviews.pop(name, ()), vocabulary)
    for name, made in reviews.items():
        if any(review.standing for review in made):
            # The review that brought the document may be undone while a later one needs its text.
            said = (unpack(review.body) for review in reversed(made))
            first = next(body for body in said if "first" in body)
            yield _document(name, _content(first), 0, made, vocabulary)


def _content(said: Body) -> Body:
    return {field: value for field, value in said.items() if field not in _VERDICTS}


def _document(
    name: str, body: Body, since: int, reviews: Sequence[_Review], vocabulary: Vocabulary
) -> Document:
    """Verdicts outlive a later import of the document; a text that came with them does not."""
    keywords = vocabulary.labels(body.get("keywords", ()))
    rejected = vocabulary.labels(body["rejected"]) if "rejected" in body else {}
    for review in reviews:
        if not review.standing:
            continue
        said = unpack(review.body)
        if review.revision > since:
            body |= _content(said)
        if "category" in said:
            body["category"] = said["category"]
        for field, into, out in (
            ("keywords", keywords, rejected),
            ("rejected", rejected, keywords),
        ):
            for key, label in vocabulary.labels(said.get(field, ())).items():
                into.setdefault(key, label)
                out.pop(key, None)
    body["keywords"] = tuple(keywords.values())
    body["rejected"] = tuple(label for key, label in rejected.items() if key not in keywords)
    return Document(id=name, **body)
