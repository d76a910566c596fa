"""A document as a client may have it."""

from dataclasses import replace
from typing import Annotated

from pydantic import PlainSerializer

from keywright.records import Document


def _plain(document: Document) -> Document:
    """Where its file lies is the server's own business, and `UNSTATED` is no JSON boolean."""
    return replace(document, path="", etag="", published=bool(document.published))


ServedDocument = Annotated[Document, PlainSerializer(_plain, return_type=Document)]
"""The type of every document in an answer."""
