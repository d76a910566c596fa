"""A document as a client may have it."""

from dataclasses import replace
from typing import Annotated

from pydantic import PlainSerializer

from keywright.formats.comment_cleaning import cleaned
from keywright.records import Document


def _plain(document: Document) -> Document:
    """Where its file lies is the server's own business, and `UNSTATED` is no JSON boolean.

    Release 0.1.0 stored comments as they came, with their writers' names and numbers.
    """
    comments = tuple(map(str, cleaned(document.comments, document.title, document.text)))
    published = bool(document.published)
    return replace(document, path="", etag="", published=published, comments=comments)


ServedDocument = Annotated[Document, PlainSerializer(_plain, return_type=Document)]
"""The type of every document in an answer."""
