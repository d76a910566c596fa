"""The archive file: transactions, its clock, its format, and its failures in plain words."""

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
from keywright.store.schema import APPLICATION_ID, MIGRATIONS

FILE = "archive.sqlite"

Clock = Literal["revision", "imported", "vocabulary", "erased", "scrubbed"]
"""The latest revision of all, and that of the latest change of each kind."""

_PATIENCE = 120  # seconds to wait for another writer, which may be importing a large archive
_PAUSE = 0.0005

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


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """One connection to a folder's archive file, which threads take turns at."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._turn = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                folder / FILE, timeout=0, isolation_level=None, check_same_thread=False
            )
        weakref.finalize(self, self._connection.close).atexit = False
        try:
            for pragma in _PRAGMAS:
                self.run(f"PRAGMA {pragma}")
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._turn:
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

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """One statement for each row, inside `writing`."""
        with self._turn, self._explained():
            self._connection.executemany(statement, rows)

    def revision(self, clock: Clock = "revision") -> int:
        rows = self.run("SELECT value FROM settings WHERE name = ?", clock)
        return int(rows[0][0]) if rows else 0

    def stamp(self, clock: Clock, revision: int) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", clock, revision)

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Hold the archive still, and give its revision. Writers wait, so be brief."""
        with self._transaction("BEGIN"):
            yield self.revision()

    @contextmanager
    def writing(self) -> Iterator[int]:
        """Make all of a change or none, and give its revision. It is on disk after the block."""
        with self._transaction("BEGIN IMMEDIATE"):
            self._format()  # a newer release may have migrated the file since it was opened
            revision = self.revision() + 1
            self.stamp("revision", revision)
            yield revision

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._turn:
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
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!a} is not valid Unicode") from error
        except sqlite3.Error as error:
            failure = _FAILURES.get(_code(error))
            if failure is None:
                raise
            raise ModelError(failure[0], file=str(self.folder), hint=f"{failure[1]}.") from error

    def _format(self) -> int:
        """The file's format, which is 0 while it is empty. Refuses one that is not for us."""
        [(owner, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != APPLICATION_ID:
            raise ModelError(f"its {FILE} is not a Keywright archive", file=str(self.folder))
        if version > len(MIGRATIONS):
            raise ModelError(
                f"the model is from a newer Keywright (format {version}, and this one reads up to"
                f" {len(MIGRATIONS)})",
                file=str(self.folder),
                hint="Upgrade Keywright to open it.",
            )
        return int(version)

    def _migrate(self) -> None:
        version = self._format()
        if version == len(MIGRATIONS):
            return
        if version == 0:
            self.run("PRAGMA auto_vacuum = FULL")
        with self._transaction("BEGIN IMMEDIATE"):
            for step in MIGRATIONS[self._format() :]:  # another process may have been first
                for statement in step:
                    self.run(statement)
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")
