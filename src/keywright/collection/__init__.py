"""What a whole book or site is about, and what its readers want next."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from keywright.collection.overviewer import Overviewer
from keywright.collection.results import Kind, Overview
from keywright.errors import InputError
from keywright.formats.given import Documents, as_collection
from keywright.model import Model
from keywright.records import Progress

__all__ = ["Kind", "Overview", "OverviewArguments", "overview"]


class OverviewArguments(TypedDict, total=False):
    """The keyword arguments of `overview`, each with its default."""

    model: Model | None
    """A `Model`, whose keywords are then the subjects."""
    kind: Kind | None
    """Whether the collection is a `book` or a `site`. If not given, the documents tell."""
    title: str
    """What to call a collection that has no title of its own."""
    limit: int
    """The most entries in each list but the index: 10."""
    threshold: float
    """The lowest score of a subject, a gap or a trend: 0."""
    language: str | None
    """A code such as `de`. It is detected if not given."""
    label_language: str | None
    """The language in which to give a model's keywords, where its vocabulary has them in it."""
    stop_words: Sequence[str]
    """Words that no phrase may hold."""
    terms: Sequence[str]
    """Terms that no phrase may split."""
    jobs: int
    """How many processes share the work: 1."""
    scheduler: str | None
    """The address of a Dask scheduler, to share the work among its workers."""
    progress: Progress
    """Told how much of the collection has been read."""


def overview(documents: Documents | None = None, **options: Unpack[OverviewArguments]) -> Overview:
    """The `Overview` of a book's sections or a site's articles; with none, of the model's archive.

    Unpublished documents are left out, unless they are all that was given, as in a manuscript.
    """
    overviewer = Overviewer(**options)
    if documents is not None:
        given = [document for document in as_collection(documents) if not document.withdrawn]
    elif overviewer.model:
        given = list(overviewer.model.documents())
    else:
        raise InputError("there is nothing to look over", hint="Give a collection, or a model.")
    public = [document for document in given if document.published]
    if not public and documents is not None:
        public = given
    return overviewer(public, len(given) - len(public))
