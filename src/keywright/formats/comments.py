"""Readers' comments from a file of their own, joined to their articles."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from keywright.formats.reading import opened
from keywright.records import Document


def attach_comments(
    documents: Iterable[Document], path: str | os.PathLike[str], *, encoding: str | None = None
) -> Iterator[Document]:
    """The documents, each with its comments from the file after those that it had."""
    with opened(path) as source:
        comments = [line for line in source.lines(encoding) if line.strip()]
    for document in documents:
        yield replace(document, comments=[*document.comments, *comments])
