"""The one rule by which `train`, `learn` and the queue tell which document they are given.

- A known id is an update. But a bare id such as `7` may come from another table, so under it an
  unrelated text replaces nothing unless the user says so.
- A file has moved only if its old path is gone (see `moves`).
- In doubt both are kept: the newcomer becomes a *twin*, whose id is the given one with a suffix.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from keywright.records import FILE_ID, Document, content_id
from keywright.store import archive, moves
from keywright.store.bodies import Body, body_of, check_length, document_id, listed, pack, unpack
from keywright.store.database import Database
from keywright.store.layers import fold, overlaid
from keywright.store.likeness import related

_UNIQUE = re.compile(
    r"""[a-z][\w+.-]*://|(?:urn|doi|tag|oai|hdl|ark|info|isbn|arxiv):  # a URI
    |10\.\d{4,}/|97[89]\d{10}$|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}  # a DOI, ISBN or UUID
    |[\w.-]+\.[a-z]{2,}(?::\d+)?/|localhost[:/]  # an address with no scheme
    |/[^\d/]|.*/.*\.[a-z]\w{1,5}(?:\#|$)  # a path""",
    re.VERBOSE | re.IGNORECASE,
)
_TWIN = re.compile(r"(.*)~[0-9a-f]{8}", re.DOTALL)
_MOST_TWINS = 8  # compared with an edited text; an id that a whole table shares tells nothing


class Arrival(NamedTuple):
    """A document that is checked and packed, so that bad input is met before any is written."""

    id: str
    body: bytes

    @classmethod
    def of(cls, document: Document) -> "Arrival":
        """A document under its own id, or one made from its content."""
        body = pack(body_of(document))
        check_length(document)
        # Copied, as the packer's buffer is far larger than a short document.
        return cls(document_id(document), bytes(memoryview(body)))


class Placement(NamedTuple):
    """Where an arrival belongs."""

    id: str
    kept_apart: bool = False
    """Whether it is a new twin."""
    replaces: bool = False
    """Whether it takes the place of an unrelated text, as the user asked."""


def place(
    database: Database, revision: int, arrivals: Sequence[Arrival], *, replace: bool = False
) -> list[Placement]:
    """The place of each arrival among the archive, the queue and the arrivals before it."""
    holdings = _Holdings(database, revision, {arrival.id for arrival in arrivals})
    moved = _moved(database, revision, arrivals, holdings)
    holdings.claimed.update(moved.values())
    places = []
    for arrival in arrivals:
        found = (
            Placement(moved[arrival.id]) if arrival.id in moved else holdings.find(arrival, replace)
        )
        holdings.take(found.id, arrival)
        places.append(found)
    return places


def given_id(id: str) -> str:
    """The id that a twin came with; any other as it is."""
    return twin[1] if "~" in id and (twin := _TWIN.fullmatch(id)) else id


class _Holdings:
    """What is stored under some ids and as their twins."""

    def __init__(self, database: Database, revision: int, ids: set[str], twins: bool = True):
        self._revision = revision
        self.claimed: set[str] = set()
        """The ids that moved files and sections have followed their texts to."""
        self._twins: defaultdict[str, list[str]] = defaultdict(list)
        test = "{id} > value || '~' AND {id} < value || char(127)"
        join = "json_each(?1) CROSS JOIN"
        found = archive.held_where(database, test, listed(ids), join=join) if twins else set()
        for twin in sorted(found):
            self._twins[given_id(twin)].append(twin)
        self._stacks = archive.stacks(database, revision, ids | found)
        self._queued = archive.queued(database, ids | found)
        self._taken: dict[str, list[bytes]] = {}

    def held(self, id: str) -> Body:
        """What is known under an id, empty if nothing. The archive outweighs the queue."""
        body = unpack(self._queued[id]) if id in self._queued else {}
        if id in self._stacks:
            body |= fold(self._stacks[id], self._revision).body
            body.pop("withdrawn", None)
        return reduce(overlaid, map(unpack, self._taken.get(id, ())), body)

    def take(self, id: str, arrival: Arrival) -> None:
        """Note that an arrival now has this place."""
        if id != arrival.id and id not in self._taken:
            self._twins[arrival.id].append(id)
        self._taken[id] = [*self._taken.get(id, ())[:1], arrival.body]

    def find(self, arrival: Arrival, replace: bool) -> Placement:
        """The place of an arrival that is not a moved file."""
        id = arrival.id
        if self._is_plain(arrival):
            return Placement(id)
        body = unpack(arrival.body)
        twin = f"{id}~{content_id(Document(body.get('text', ''), body.get('title', '')))[:8]}"
        if (same := self.same_file(id, body)) and same not in self.claimed:
            return Placement(same)
        if self.held(twin):
            return Placement(twin)
        if _is_file(id, body):  # its path once was that of a file which has moved away
            return Placement(twin if self.held(id) else id)
        for member, version in self._family(id):
            if related(version, body):
                return Placement(member)
        if not self.held(id):
            return Placement(id)
        if id not in self._taken and (_UNIQUE.match(id) or FILE_ID.fullmatch(id)):
            return Placement(id)
        if id not in self._taken and replace:
            return Placement(id, replaces=True)
        return Placement(twin, kept_apart=True)

    def same_file(self, id: str, body: Body) -> str:
        """The stored id of the file at this very path, if there is one."""
        paths = (body["path"], None) if _is_file(id, body) else (body.get("path", ""),)
        family = self._family(id) if "path" in body else ()
        return next((member for member, version in family if version.get("path") in paths), "")

    def _is_plain(self, arrival: Arrival) -> bool:
        """Whether it is new or stored just so, as most are, which needs no unpacking."""
        id = arrival.id
        if id in self._twins or id in self._taken or id in self._queued:
            return False
        return all(layer.says(arrival.body) for layer in self._stacks.get(id, ()))

    def _family(self, id: str) -> Iterator[tuple[str, Body]]:
        members = (id, *self._twins.get(id, ())[-_MOST_TWINS:])
        return ((member, body) for member in members if (body := self.held(member)))


def _is_file(id: str, body: Body) -> bool:
    return "path" in body and bool(FILE_ID.fullmatch(id))


def _settled(id: str, body: Body, holdings: _Holdings) -> str:
    """The stored id that a file surely has. A section with another text may have shifted."""
    if "path" not in body:
        return id if holdings.held(id) else ""
    same = holdings.same_file(id, body)
    shifted = "#" in id and "text" in body and holdings.held(same).get("text") != body["text"]
    return "" if shifted else same


def _moved(
    database: Database, revision: int, arrivals: Iterable[Arrival], holdings: _Holdings
) -> dict[str, str]:
    """The ids under which arriving files are stored already, by the ids that they come with."""
    files = {id: unpack(body) for id, body in arrivals if "@" in id and FILE_ID.fullmatch(id)}
    settled = {id: _settled(id, body, holdings) for id, body in files.items()}
    new = {id: body for id, body in files.items() if not settled[id]}
    if not new:
        return {}
    ids = archive.held_where(database, "{id} LIKE '%@%'") - set(settled.values())
    others = _Holdings(database, revision, ids, twins=False)
    stored = (
        moves.File.of(id, named, body)
        for id in sorted(ids)
        if (named := FILE_ID.fullmatch(given_id(id))) and (body := others.held(id))
    )
    arriving = (
        moves.File.of(id, named, body)
        for id, body in new.items()
        if (named := FILE_ID.fullmatch(id))
    )
    return moves.former_ids(list(arriving), list(stored))
