"""The values that several routes take."""

from dataclasses import fields
from typing import Annotated, Any

from fastapi import Body, Path, Query
from pydantic import PlainValidator, WithJsonSchema

from keywright.formats import to_document
from keywright.records import Document
from keywright.server.parameters import MOST_KEYWORDS

PROJECT = "/api/projects/{project_id}"

Limit = Annotated[int, Query(ge=1, lt=2**31)]
KeywordLimit = Annotated[int, Query(ge=1, le=MOST_KEYWORDS)]
Number = Annotated[int, Path(ge=1, lt=2**63)]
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
