"""What a model says of itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from keywright.model.parts import SUGGESTER
from keywright.model.usage import Usage
from keywright.store import erasure, fits, folder, history
from keywright.store.database import Database

_FEW = 10  # reviewed documents, below which a refit changes little
_SHARE = 0.2  # of the fitted archive
_MANY = 2000  # reviewed documents, which every new process has to catch up with


@dataclass(frozen=True, slots=True)
class Training:
    """What `train` did with what it was given."""

    added: int
    updated: int
    unchanged: int
    repeated: int
    """Versions of a document that a later one in this input followed."""
    concepts: int
    """Those that were new or had changed."""
    kept_apart: int = 0
    """Those of the added documents whose id another has, and so got one with a suffix."""
    withdrawn: int = 0
    decision: int | None = None
    """The number by which to undo the import, if it is in the history."""
    twins: Sequence[str] = ()
    """The ids of those that were kept apart."""


@dataclass(frozen=True, slots=True)
class Info:
    """A model in figures."""

    path: Path
    documents: int
    tagged: int
    keywords: int
    blocked: int
    categories: dict[str, int]
    """The number of documents in each, the largest first."""
    decisions: int
    fitted: datetime | None
    reviewed_since_fit: int
    refit_advice: str
    """Why a refit is worth it now; empty if it is not."""
    size: int
    """The folder's bytes."""
    terms: int = 0
    stop_words: int = 0


def describe(database: Database, usage: Usage, *, unpublished: bool) -> Info:
    """The figures. Without `unpublished`, only published documents' categories are named."""
    with database.reading():
        fit = fits.find(database, SUGGESTER)
        return Info(
            path=database.folder,
            documents=len(usage.documents),
            tagged=usage.tagged,
            keywords=len(usage.keys()) - len(usage.vocabulary.blocked),
            blocked=len(usage.vocabulary.blocked),
            categories=dict(
                (usage.categories if unpublished else usage.public_categories).most_common()
            ),
            decisions=history.count(database),
            fitted=datetime.fromisoformat(fit.time) if fit else None,
            reviewed_since_fit=history.reviewed_since(database, fit.revision if fit else 0),
            refit_advice=refit_advice(database),
            size=folder.size(database.folder),
            terms=len(usage.vocabulary.terms),
            stop_words=len(usage.vocabulary.stop_words),
        )


def refit_advice(database: Database) -> str:
    """Why a refit is worth it now; empty if it is not."""
    with database.reading():
        fit = fits.find(database, SUGGESTER)
        if erasure.is_due(database):
            return "Removed documents stay in the folder's files until the next fit."
        if fit is None:
            return ""  # the first suggestion will fit it
        if database.revision("imported") > fit.revision:
            return "The last import has not been fitted."
        if history.changed_since(database, fit.revision, "import"):
            return "An import that the last fit learned from was undone."
        reviewed = history.reviewed_since(database, fit.revision)
        if reviewed >= min(_MANY, max(_FEW, _SHARE * fit.documents)):
            return f"{reviewed:,} documents were reviewed since the last fit, on {fit.documents:,}."
        if history.changed_since(database, fit.revision, "merge"):
            return "Keywords were merged, or parted again, since the last fit."
    return ""
