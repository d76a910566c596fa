"""Fitting the derived parts to the archive at one revision, and putting them in place."""

from collections.abc import Collection
from dataclasses import dataclass

from keywright.model.parts import PARTS, Part, layout
from keywright.records import Progress
from keywright.store import archive, concepts, erasure, fits
from keywright.store.database import Database, timestamp
from keywright.store.vocabulary import Vocabulary

_READING, _SAVING = 0.05, 0.02  # shares of the progress bar


@dataclass(frozen=True)
class Fitted:
    """Parts by name, fitted to so many documents at one revision, and not yet stored."""

    parts: dict[str, Part]
    revision: int
    documents: int


def stretch(progress: Progress, start: float, share: float) -> Progress:
    """The progress of one piece of work, as a stretch of the whole."""
    return lambda step, done: progress(step, start + share * done)


def fit(database: Database, names: Collection[str], progress: Progress) -> Fitted:
    """Decisions made meanwhile have later revisions, so every open model catches up with them."""
    progress("Reading the archive", 0.0)
    with database.reading() as revision:
        vocabulary = Vocabulary(database, revision)
        stored = archive.read(database, vocabulary, revision)
    documents = list(stored)
    known = vocabulary.listed(documents)
    parts, start = {}, _READING
    unit = (1 - _READING - _SAVING) / sum(PARTS[name].effort for name in names)
    for name in names:
        share = unit * PARTS[name].effort
        parts[name] = PARTS[name].load().fit(documents, known, stretch(progress, start, share))
        start += share
    progress("Saving the model", start)
    return Fitted(parts, revision, len(documents))


def publish(database: Database, fitted: Fitted) -> list[fits.Fit]:
    """Replace the stored parts in one step. The caller is inside `fits.fitting`."""
    from keywright.store import arrayfile  # NumPy, which recording a decision can do without

    made = [
        fits.Fit(
            name, fits.new_file(name), layout(p), fitted.revision, fitted.documents, timestamp()
        )
        for name, p in fitted.parts.items()
    ]
    for each in made:
        arrayfile.write(fits.path(database, each), fitted.parts[each.part].to_arrays())
    with database.writing() as revision:
        fits.record(database, made)
        # A part unlearns the versions that it was fitted with, so the oldest fit keeps its own.
        oldest = min(fit.revision for name in PARTS if (fit := fits.find(database, name)))
        erasure.erase(database, revision, oldest)
        concepts.prune(database, oldest)
    return made


def refit(database: Database, progress: Progress) -> None:
    """Fit every part afresh, after any fit that is under way elsewhere."""
    with fits.fitting(database):
        publish(database, fit(database, PARTS, progress))
    erasure.scrub(database)
    progress("Done", 1.0)
