"""A document as a client may have it."""

from dataclasses import replace
from typing import Annotated

from pydantic import PlainSerializer

from keywright.formats.comment_cleaning import cleaned
from keywright.records import Document


def served_comments(document: Document) -> tuple[str, ...]:
    """Release 0.1.0 stored comments as they came, with their writers' names and numbers."""
    return tuple(map(str, cleaned(document.comments, document.title, document.text)))


def _plain(document: Document) -> Document:
    """Where its file lies is the server's own business, and `UNSTATED` is no JSON boolean."""
    published, comments = bool(document.published), served_comments(document)
    return replace(document, path="", etag="", published=published, comments=comments)


ServedDocument = Annotated[Document, PlainSerializer(_plain, return_type=Document)]
"""The type of every document in an answer."""
