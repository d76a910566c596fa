"""The values that several routes take."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any, Self

from fastapi import Body, Depends, Path, Query
from pydantic import Field, PlainValidator, WithJsonSchema

from keywright.formats import to_document
from keywright.records import Document
from keywright.server.parameters import MOST_KEYWORDS
from keywright.store.listing import Order, QueueSelection, State

PROJECT = "/api/projects/{project_id}"
BYTES = {"schema": {"type": "string", "format": "binary"}}

Limit = Annotated[int, Query(ge=1, lt=2**31)]
KeywordLimit = Annotated[int, Query(ge=1, le=MOST_KEYWORDS)]
Number = Annotated[int, Path(ge=1, lt=2**63)]
Offset = Annotated[int, Query(ge=0, lt=2**31)]
Whole = Annotated[int, Field(ge=0, lt=2**63)]
Seen = Annotated[
    int | None,
    Query(ge=0, lt=2**63, description="The revision that was seen. What changed since is spared."),
]
Editor = Annotated[str, Query(max_length=200, description="A name to keep in the history.")]
Desk = Annotated[str, Query(max_length=64, description="Any id that no other desk has.")]

_FIELDS = {field.name for field in fields(Document)}
_TEXTS = {"type": "array", "items": {"type": "string"}}
_SCHEMA = {
    "title": "Document",
    "description": "As a line of JSON Lines, with a `text` or a `title` at least.",
    "type": "object",
    "properties": {name: {"type": "string"} for name in ("id", "title", "text", "category")}
    | dict.fromkeys(("keywords", "rejected", "comments"), _TEXTS),
    "examples": [{"title": "Home networks", "text": "A firewall filters a router's traffic."}],
}


def _decided(record: Any) -> Document:
    """A decision on a document that the archive holds needs only its id."""
    bare = isinstance(record, dict) and record.keys() <= _FIELDS
    return to_document({"text": ""} | record if bare else record)


Given = Annotated[Document, PlainValidator(to_document), WithJsonSchema(_SCHEMA)]
OneGiven = Annotated[Given, Body()]
Decided = Annotated[Document, PlainValidator(_decided), WithJsonSchema(_SCHEMA)]


async def _selection(
    state: State = "waiting",
    order: Order = "arrival",
    search: Annotated[str, Query(description="Words of the title, chapter, source or id.")] = "",
    source: Annotated[str | None, Query(description="The file that the items came in.")] = None,
) -> QueueSelection:
    return QueueSelection(state, order, search, source)


Selected = Annotated[QueueSelection, Depends(_selection)]


@dataclass(frozen=True)
class Omission:
    """Things of one kind that the reader left out for one reason."""

    kind: str
    why: str
    count: int
    named: list[str]
    message: str


@dataclass(frozen=True, kw_only=True)
class Losses:
    """What of a file was not read."""

    skipped: int = 0
    """The records that could not be read."""
    problems: Sequence[str] = ()
    """Why, for the first few."""
    left_out: Sequence[Omission] = ()


@dataclass(frozen=True)
class Queued(Losses):
    """What became of the documents that were sent."""

    numbers: list[int]
    """The items that are new, or whose documents changed."""
    unchanged: int

    @classmethod
    def of(cls, numbers: Sequence[int | None]) -> Self:
        """From what `Reviews.add` gives."""
        return cls(list(dict.fromkeys(filter(None, numbers))), numbers.count(None))
