"""The archive file: transactions, its clocks, its format, and its failures in plain words."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from keywright.errors import InputError, ModelError
from keywright.store.schema import APPLICATION_ID, FORMAT, MIGRATIONS

FILE = "archive.sqlite"

Clock = Literal[
    "revision", "imported", "concepts", "vocabulary", "marked", "removed", "erased", "scrubbed"
]
"""The latest revision of all, and that of the latest change of each kind."""

_PATIENCE = 120  # seconds to wait for another writer, which may be importing a large archive
_PAUSE = 0.0005
_OLDEST_SQLITE = (3, 25)

# The default rollback journal is kept on purpose. Unlike a write-ahead log it works in a read-only
# folder and on a network drive, and leaves no second copy of a removed text.
_PRAGMAS = (
    "synchronous = EXTRA",
    "fullfsync = ON",
    "secure_delete = ON",
    "cache_spill = OFF",  # an import shuts readers out only while it commits
)

_DAMAGED = ("the model's archive is damaged", "Restore the folder from a backup or an export")
_FAILURES = {
    sqlite3.SQLITE_FULL: ("the disk is full, so this change was not saved", "Free some space"),
    sqlite3.SQLITE_IOERR: ("the disk failed, so this change was not saved", "Check its free space"),
    sqlite3.SQLITE_READONLY: ("the model is read-only", "Copy it to a folder you can write to"),
    sqlite3.SQLITE_CANTOPEN: ("the model cannot be opened for this", "Check its permissions"),
    sqlite3.SQLITE_BUSY: ("another program is keeping the model busy", "Try again later"),
    sqlite3.SQLITE_TOOBIG: ("a document is larger than 1 GB", "Split it into sections"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def timestamp() -> str:
    """The time now, as it is stored."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def damaged(folder: Path | str) -> ModelError:
    """The error for a folder whose archive cannot be trusted."""
    return ModelError(_DAMAGED[0], file=str(folder), hint=f"{_DAMAGED[1]}.")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """One connection to a folder's archive file, which threads take turns at."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._turn = threading.RLock()
        self._closed = False
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise ModelError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and a model needs 3.25 or later",
                hint="Use a Python with a newer one, as from python.org, uv or conda-forge.",
            )
        with self._explained():
            self._connection = sqlite3.connect(
                folder / FILE, timeout=0, isolation_level=None, check_same_thread=False
            )
        weakref.finalize(self, self._connection.close).atexit = False
        try:
            for pragma in _PRAGMAS:
                self.run(f"PRAGMA {pragma}")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Let go of the file. Any later use is a `ModelError`."""
        with self._turn:
            self._closed = True
            self._connection.close()

    def run(self, statement: str, /, *values: object) -> list[Any]:
        """The rows of one statement."""
        deadline = time.monotonic() + _PATIENCE
        with self._turn, self._explained():
            while True:
                try:
                    return self._connection.execute(statement, values).fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                # SQLite's own wait backs off so far that a busy writer would starve us.
                time.sleep(_PAUSE)

    def insert(self, statement: str, /, *values: object) -> int:
        """Insert one row, inside `writing`, and give its number."""
        with self._turn, self._explained():
            return self._connection.execute(statement, values).lastrowid or 0

    def change(self, statement: str, /, *values: object) -> int:
        """Run a statement, inside `writing`, and give how many rows it changed."""
        with self._turn, self._explained():
            return self._connection.execute(statement, values).rowcount

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """One statement for each row, inside `writing`."""
        with self._turn, self._explained():
            self._connection.executemany(statement, rows)

    def revision(self, clock: Clock = "revision") -> int:
        """What a clock shows; 0 before the first change of its kind."""
        rows = self.run("SELECT value FROM settings WHERE name = ?", clock)
        return int(rows[0][0]) if rows else 0

    def stamp(self, clock: Clock, revision: int) -> None:
        """Set a clock, inside `writing`."""
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", clock, revision)

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Hold the archive still, and give its revision. Writers wait, so be brief."""
        with self.transaction("BEGIN"):
            yield self.revision()

    @contextmanager
    def writing(self) -> Iterator[int]:
        """Make all of a change or none, and give its revision. It is on disk after the block."""
        with self.transaction("BEGIN IMMEDIATE"):
            self.format()  # a newer release may have migrated the file since it was opened
            revision = self.revision() + 1
            self.stamp("revision", revision)
            yield revision

    @contextmanager
    def transaction(self, begin: str) -> Iterator[None]:
        """A transaction that leaves the clock alone, or a part of one that is under way."""
        with self._turn, self._explained():
            if self._connection.in_transaction:
                yield
                return
            try:
                self.run(begin)
                yield
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._closed:
            raise ModelError("the model is closed", file=str(self.folder), hint="Open it again.")
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!a} is not valid Unicode") from error
        except sqlite3.Error as error:
            emptied = str(error).startswith("no such table")
            failure = _DAMAGED if emptied else _FAILURES.get(_code(error))
            if failure is None:
                raise
            raise ModelError(failure[0], file=str(self.folder), hint=f"{failure[1]}.") from error

    def format(self) -> int:
        """The file's format, which is 0 while it is empty. Refuses one that is not for us."""
        [(owner, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != APPLICATION_ID:
            raise ModelError(f"its {FILE} is not a Keywright archive", file=str(self.folder))
        if version > FORMAT:
            raise ModelError(
                f"the model is from a newer Keywright (format {version}, and this one reads up to"
                f" {FORMAT})",
                file=str(self.folder),
                hint="Upgrade Keywright to open it.",
            )
        if tables and version not in MIGRATIONS:
            raise damaged(self.folder)
        return int(version)

    def verify(self) -> None:
        """Read the whole file and refuse it if it is damaged, before a change that is large."""
        if self.run("PRAGMA quick_check(1)") != [("ok",)]:
            raise damaged(self.folder)

    @contextmanager
    def copied(self) -> Iterator[None]:
        """Change over to a copy in memory, which can be written to during the block only."""
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        with self._turn, self._explained():
            self._connection.backup(copy)
            self._connection.close()
            self._connection = copy
        weakref.finalize(self, copy.close).atexit = False
        yield
        self.run("PRAGMA query_only = ON")
