"""The imported vocabulary, with an index from every name of a concept to the concept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from keywright.errors import InputError
from keywright.records import Concept, keyword_key
from keywright.store.bodies import body_of, pack, unpack
from keywright.store.database import Database

STANDING = "since <= ?1 AND (until IS NULL OR until > ?1)"
"""The versions that hold at the revision given as a statement's first value."""


def read(database: Database, revision: int) -> dict[int, Concept]:
    """All the concepts at a revision, by row number."""
    rows = database.run(f"SELECT number, body FROM concepts WHERE {STANDING}", revision)
    return {number: Concept(**unpack(body)) for number, body in rows}


def exist(database: Database) -> bool:
    return bool(database.run("SELECT 1 FROM concepts LIMIT 1"))


def find(database: Database, revision: int, name: str) -> Concept | None:
    """The concept with this URI, label, translation or synonym, unless two have equal claim."""
    rows = database.run(
        "SELECT rank, body FROM names JOIN concepts ON number = concept"
        f" WHERE key IN (?2, ?3) AND {STANDING} ORDER BY rank LIMIT 2",
        revision,
        name,
        keyword_key(name),
    )
    if not rows or (len(rows) == 2 and rows[0][0] == rows[1][0]):
        return None
    return Concept(**unpack(rows[0][1]))


def put(database: Database, revision: int, concepts: Sequence[Concept]) -> int:
    """Add concepts, or update those with the same URI or label. Gives how many changed."""
    if not concepts:
        return 0
    stored = read(database, revision)
    numbers = {_identity(concept): number for number, concept in stored.items()}
    merged = _merged(stored.values(), concepts)
    gone = [number for name, number in numbers.items() if merged.get(name) != stored[number]]
    database.run_many(
        "UPDATE concepts SET until = ? WHERE number = ?", ((revision, n) for n in gone)
    )
    fresh = [new for name, new in merged.items() if new != stored.get(numbers.get(name, 0))]
    _insert(database, revision, fresh)
    return len(fresh)


def prune(database: Database, revision: int) -> None:
    """Drop the versions that were replaced by that revision."""
    if database.run("DELETE FROM concepts WHERE until <= ? RETURNING 1", revision):
        database.run("DELETE FROM names WHERE concept NOT IN (SELECT number FROM concepts)")


def _identity(concept: Concept) -> str:
    return concept.uri or keyword_key(concept.label)


def _merged(stored: Iterable[Concept], given: Iterable[Concept]) -> dict[str, Concept]:
    """The whole vocabulary by identity once `given` has joined it, with no label used twice."""
    before = {_identity(concept): concept for concept in stored}
    incoming = {_identity(concept): concept for concept in map(_checked, given)}
    merged = {name: concept for name, concept in before.items() if name not in incoming}
    owners = {keyword_key(concept.label): name for name, concept in merged.items()}
    for name, concept in incoming.items():
        rival = merged.get(owners.get(keyword_key(concept.label), ""))
        if rival and not (rival.uri and concept.uri):
            # The same keyword, once with its URI and once without.
            del merged[_identity(rival)]
            named, bare = (rival, concept) if rival.uri else (concept, rival)
            concept = _with_synonyms(named, bare.synonyms)
        elif rival:
            concept = _told_apart(concept)
        if earlier := before.get(name):  # documents may still carry any name that it had
            concept = _with_synonyms(concept, [earlier.label, *earlier.synonyms])
        merged[_identity(concept)] = concept
        owners[keyword_key(concept.label)] = _identity(concept)
    return merged


def _checked(concept: Concept) -> Concept:
    body = unpack(pack(body_of(concept)))
    if not body.get("label", "").strip():
        raise InputError(f"the concept {concept.uri or concept!r} has no label")
    return Concept(**body)


def _with_synonyms(concept: Concept, more: Iterable[str]) -> Concept:
    known = set(map(keyword_key, (concept.label, *concept.synonyms)))
    fresh = [name for name in more if keyword_key(name) not in known]
    return replace(concept, synonyms=(*concept.synonyms, *fresh))


def _told_apart(concept: Concept) -> Concept:
    """A homonym, labelled with the end of its URI, since keywords are known by their labels."""
    ending = re.split("[/#]", concept.uri.rstrip("/#"))[-1]
    return _with_synonyms(replace(concept, label=f"{concept.label} ({ending})"), [concept.label])


def _names(concept: Concept) -> Iterator[tuple[str, int]]:
    """Each key of a concept with the rank of its claim, the strongest first."""
    if concept.uri:
        yield concept.uri, 0
    yield keyword_key(concept.label), 1
    yield from ((keyword_key(name), 2) for name in concept.translations.values())
    yield from ((keyword_key(name), 3) for name in concept.synonyms)


def _insert(database: Database, revision: int, concepts: Sequence[Concept]) -> None:
    if not concepts:
        return
    [(last,)] = database.run("SELECT coalesce(max(number), 0) FROM concepts")
    numbered = list(enumerate(concepts, last + 1))
    database.run_many(
        "INSERT INTO concepts VALUES (?, ?, NULL, ?)",
        ((number, revision, pack(body_of(concept))) for number, concept in numbered),
    )
    database.run_many(
        "INSERT OR IGNORE INTO names VALUES (?, ?, ?)",
        ((key, number, rank) for number, concept in numbered for key, rank in _names(concept)),
    )
    database.stamp("vocabulary", revision)
    database.stamp("imported", revision)
