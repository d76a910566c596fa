"""The imported vocabulary, with an index from every name of a concept to the concept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from keywright.caching import cached_property
from keywright.errors import InputError
from keywright.records import Concept, keyword_key
from keywright.store.bodies import body_of, pack, unpack
from keywright.store.database import Database

STANDING = "since <= ?1 AND (until IS NULL OR until > ?1)"
"""The versions that hold at the revision given as a statement's first value."""

_UNASSIGNABLE = 4  # added to the rank of a name, so that an assignable concept has the first claim
_BROADER = 9  # the rank of the rows that lead from a concept to those below it
_SAMPLE = 200  # concepts
_REMEMBERED = 2**17  # look-ups; a bulk run meets new phrases without end


class ImportedConcepts:
    """The concepts at one revision. They may be many, so they are read only as they are needed."""

    def __init__(self, database: Database, revision: int) -> None:
        self._database = database
        self._revision = revision
        self.exist = bool(database.run("SELECT 1 FROM concepts LIMIT 1"))
        self.languages = cache(self._languages)
        self._found = lru_cache(_REMEMBERED)(self._look_up)

    def find(self, name: str) -> Concept | None:
        """The one with this URI, label, translation or synonym, unless two have equal claim."""
        return self._found(name) if self.exist else None

    def narrower(self, concept: Concept) -> list[Concept]:
        """Those that name this one as broader."""
        rows = self._database.run(
            "SELECT body FROM names JOIN concepts ON number = concept"
            f" WHERE key IN (?2, ?3) AND rank = {_BROADER} AND {STANDING} ORDER BY number",
            self._revision,
            _below(concept.uri),
            _below(concept.label),
        )
        return [Concept(**unpack(body)) for (body,) in rows]

    @cached_property
    def by_key(self) -> dict[str, Concept]:
        """All of them, by the key of the label."""
        return {keyword_key(c.label): c for c in _read(self._database, self._revision).values()}

    def _languages(self, sample: bool = False) -> list[str]:
        """The tags of the labels, the commonest first. A `sample` of concepts is much quicker."""
        first = f"SELECT body FROM concepts WHERE {STANDING} LIMIT {_SAMPLE}"
        concepts = (
            self.by_key.values()
            if not sample
            else (Concept(**unpack(body)) for (body,) in self._database.run(first, self._revision))
        )
        return [
            tag for tag, _ in Counter(t for c in concepts for t in c.translations).most_common()
        ]

    def _look_up(self, name: str) -> Concept | None:
        rows = self._database.run(
            "SELECT rank, body FROM names JOIN concepts ON number = concept"
            f" WHERE key IN (?2, ?3) AND {STANDING} ORDER BY rank LIMIT 2",
            self._revision,
            name,
            keyword_key(name),
        )
        if not rows or (len(rows) == 2 and rows[0][0] == rows[1][0]):
            return None
        return Concept(**unpack(rows[0][1]))


def _read(database: Database, revision: int) -> dict[int, Concept]:
    rows = database.run(f"SELECT number, body FROM concepts WHERE {STANDING}", revision)
    return {number: Concept(**unpack(body)) for number, body in rows}


def put(database: Database, revision: int, concepts: Sequence[Concept]) -> int:
    """Add concepts, or update those with the same URI or label. Gives how many changed."""
    if not concepts:
        return 0
    stored = _read(database, revision)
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
    if database.change("DELETE FROM concepts WHERE until <= ?", revision):
        database.run("DELETE FROM names WHERE concept NOT IN (SELECT number FROM concepts)")


def _identity(concept: Concept) -> str:
    return concept.uri or keyword_key(concept.label)


def _merged(stored: Iterable[Concept], given: Iterable[Concept]) -> dict[str, Concept]:
    """The whole vocabulary by identity once `given` has joined it, with no label used twice."""
    before = {_identity(concept): concept for concept in stored}
    incoming = {_identity(concept): concept for concept in map(_checked, given)}
    merged = {name: concept for name, concept in before.items() if name not in incoming}
    owners = {keyword_key(concept.label): name for name, concept in merged.items()}
    # Of homonyms, the one that can be assigned keeps the plain label.
    for name, concept in sorted(incoming.items(), key=lambda pair: not pair[1].assignable):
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
    yield from ((uri, 0) for uri in (concept.uri, *concept.former_uris) if uri)
    synonyms = chain(concept.synonyms, *concept.foreign_synonyms.values())
    claims = ([concept.label], concept.translations.values(), synonyms)
    for rank, names in enumerate(claims, 1 + _UNASSIGNABLE * (not concept.assignable)):
        yield from ((keyword_key(name), rank) for name in names)
    yield from ((_below(name), _BROADER) for name in concept.broader)


def _below(name: str) -> str:
    """The key of the concepts that have this broader one. No name's key starts with a space."""
    return f" {keyword_key(name)}"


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
    database.stamp("concepts", revision)
    database.stamp("vocabulary", revision)
    database.stamp("imported", revision)
