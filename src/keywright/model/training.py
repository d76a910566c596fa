"""An import: documents and concepts go into the archive, in one step that can be taken back."""

import os
from collections.abc import Iterable
from typing import TypedDict

from keywright.errors import InputError
from keywright.formats.given import Documents, as_collection, as_concepts
from keywright.model.reports import Training
from keywright.records import Concept
from keywright.store import concepts, history, importing, word_lists
from keywright.store.bodies import as_name
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary


class ImportArguments(TypedDict, total=False):
    """What `Model.train` and `Model.add` take beside documents and concepts."""

    replace: bool
    """Let an unrelated text replace the document that has its id. Otherwise both are kept."""
    editor: str | None
    """With this, even an import that only adds documents is in the history, to be undone."""
    source: str
    """What the history calls the input."""
    terms: Iterable[str] | None
    """The house's own terms, in place of those kept so far."""
    stop_words: Iterable[str] | None


def store(
    database: Database,
    documents: Documents,
    vocabulary: Iterable[Concept | str],
    *,
    replace: bool = False,
    editor: str | None = None,
    source: str = "",
    terms: Iterable[str] | None = None,
    stop_words: Iterable[str] | None = None,
) -> Training:
    """Store all or none. An import that changes a document, or keeps two apart, is a decision."""
    if isinstance(documents, str | os.PathLike):
        hint = "For a file, give `keywright.read(path)`."
        raise InputError(f"`train` takes documents, not {documents!r:.60}", hint=hint)
    if isinstance(vocabulary, str | os.PathLike):
        hint = "For a file, give `keywright.formats.read_vocabulary(path)`."
        raise InputError(f"`vocabulary` takes concepts, not {vocabulary!r:.60}", hint=hint)
    arrivals = importing.arrivals(as_collection(documents))
    listed = as_concepts(vocabulary)
    database.verify()
    with database.writing() as revision:
        fresh = concepts.put(database, revision, listed)
        if terms is not None:
            word_lists.put(database, revision, "terms", terms)
        if stop_words is not None:
            word_lists.put(database, revision, "stop_words", stop_words)
        names = Vocabulary(database, revision)
        counts, twins = importing.put(database, names, revision, arrivals, replace=replace)
        changes = {
            n: counts[n] for n in ("added", "updated", "kept_apart", "withdrawn") if counts[n]
        }
        decision = None
        if changes.keys() - {"added"} or (changes and editor is not None):
            body = {"counts": changes, "shown": {"source": as_name(source)}}
            made = history.record(database, revision, "import", None, body, as_name(editor))
            decision = made.number
    figures = {"added": 0, "updated": 0, "unchanged": 0, "repeated": 0} | counts
    return Training(concepts=fresh, decision=decision, twins=twins, **figures)
