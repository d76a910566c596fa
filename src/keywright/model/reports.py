"""What a model says of itself."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from keywright.model.parts import SUGGESTER
from keywright.model.usage import Usage
from keywright.store import fits, folder, history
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
    """Documents that came twice in this input, by id or, having none, by title and text."""
    concepts: int
    """Those that were new or had changed."""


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


def describe(database: Database, usage: Usage) -> Info:
    with database.reading():
        fit = fits.find(database, SUGGESTER)
        return Info(
            path=database.folder,
            documents=usage.documents,
            tagged=usage.tagged,
            keywords=len(usage.entries) - len(usage.vocabulary.blocked),
            blocked=len(usage.vocabulary.blocked),
            categories=dict((+usage.categories).most_common()),
            decisions=history.count(database),
            fitted=datetime.fromisoformat(fit.time) if fit else None,
            reviewed_since_fit=len(history.reviewed_since(database, fit.revision if fit else 0)),
            refit_advice=refit_advice(database),
            size=folder.size(database.folder),
        )


def refit_advice(database: Database) -> str:
    with database.reading():
        fit = fits.find(database, SUGGESTER)
        if fit is None:
            return ""  # the first suggestion will fit it
        if database.revision("imported") > fit.revision:
            return "The last import has not been fitted."
        reviewed = len(history.reviewed_since(database, fit.revision))
        if reviewed >= min(_MANY, max(_FEW, _SHARE * fit.documents)):
            return f"{reviewed:,} documents were reviewed since the last fit, on {fit.documents:,}."
        if history.merged_since(database, fit.revision):
            return "Keywords were merged since the last fit, which learned them apart."
    return ""
