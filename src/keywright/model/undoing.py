"""Taking decisions back, each alone, unless a later one would then make no sense."""

from collections.abc import Sequence

from keywright.errors import InputError
from keywright.model import edits
from keywright.store import history, importing, links
from keywright.store.database import Database
from keywright.store.history import Decision
from keywright.store.vocabulary import Vocabulary


def undo(
    database: Database,
    vocabulary: Vocabulary,
    revision: int,
    numbers: Sequence[int],
    editor: str | None,
) -> list[Decision]:
    """Undo these decisions inside `writing`; with none, the latest, or the latest by `editor`."""
    if not numbers:
        numbers = [
            d.number for d in history.latest(database, limit=1, editor=editor, standing=True)
        ]
    if not numbers:
        raise InputError("there is no decision to undo")
    undone = [history.undo(database, revision, number) for number in dict.fromkeys(numbers)]
    for decision, made in undone:
        if decision.action == "import":
            importing.undo(database, revision, decision.number, made)
    if database.revision("vocabulary") == revision:
        edits.check_sound(vocabulary, Vocabulary(database, revision, vocabulary.imported))
    links.renew(database, revision, [made for _, made in undone])
    return [decision for decision, _ in undone]
