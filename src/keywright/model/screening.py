"""Decisions as they are shown to one who may not see unpublished documents."""

from keywright.model.usage import Usage
from keywright.store import archive
from keywright.store.database import Database
from keywright.store.history import Decision


def is_hidden(database: Database, usage: Usage, decision: Decision) -> bool:
    """Whether it is about an unpublished document, or a keyword that only such documents have.

    What is in the queue was given to the editors to be read.
    """
    if not (id := decision.document):
        names = (*decision.keywords, decision.target if decision.action != "rename" else "")
        keys = {usage.vocabulary.key_of(name) for name in names if name}
        # Any phrase can be blocked. Other edits name keywords, which may since have been withdrawn.
        lapsed = decision.action not in ("block", "unblock") and not all(map(usage.has, keys))
        return lapsed or any(map(usage.is_private, keys))
    counted = usage.documents.get(id)
    public = counted.published if counted else not archive.ever_unpublished(database, id)
    return not (public or archive.queued(database, [id]))


def screened(database: Database, usage: Usage, decision: Decision) -> Decision:
    """A hidden decision tells only who made one of what kind, and when. It can still be undone."""
    if not is_hidden(database, usage, decision):
        return decision
    d = decision
    return Decision(d.number, d.time, d.action, d.editor, undone=d.undone, hidden=True)
