"""Which file holds the arrays of each derived part, and the revision that they were fitted at.

A fit writes files under new names and then commits those names to the archive, so all parts are
replaced in one atomic step, and a file that some process is reading is never written to.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from keywright.store.database import Database
from keywright.store.folder import explained

_SUFFIX = ".arrays"


@dataclass(frozen=True, slots=True)
class Fit:
    """The record of a fitted part: its file, and the state of the archive that it was fitted to."""

    part: str
    file: str
    layout: int
    revision: int
    documents: int
    time: str


def new_file(part: str) -> str:
    """A fresh name for a file of this part."""
    return f"{part}-{os.urandom(6).hex()}{_SUFFIX}"


def find(database: Database, part: str) -> Fit | None:
    """The record of this part's latest fit, if it has one."""
    rows = database.run("SELECT * FROM fits WHERE part = ?", part)
    return Fit(*rows[0]) if rows else None


def path(database: Database, fit: Fit) -> Path:
    """Where a fit's file lies, which is always in the model's folder."""
    return database.folder / Path(fit.file).name


def record(database: Database, fits: Iterable[Fit]) -> None:
    """Make these the latest fits of their parts."""
    database.run_many("INSERT OR REPLACE INTO fits VALUES (?, ?, ?, ?, ?, ?)", map(astuple, fits))


@contextmanager
def fitting(database: Database) -> Iterator[None]:
    """Wait until nobody else is fitting. Files that no fit names are cleared before and after."""
    from filelock import FileLock  # slow to import, and most runs never fit

    with explained(database.folder), FileLock(database.folder / "fit.lock"):
        _sweep(database)
        try:
            yield
        finally:
            _sweep(database)


def _sweep(database: Database) -> None:
    named = {file for (file,) in database.run("SELECT file FROM fits")}
    for file in database.folder.glob(f"*-{'[0-9a-f]' * 12}{_SUFFIX}"):
        if file.name not in named:
            with suppress(PermissionError):  # Windows keeps an open file until a later sweep
                file.unlink()
