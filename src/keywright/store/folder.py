"""Telling a model folder from a folder of other things."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from keywright.errors import ModelError
from keywright.store.database import FILE, Database, damaged
from keywright.store.schema import FORMAT

# What systems and tools leave in a folder that its owner thinks of as empty.
_LITTER = {".DS_Store", ".gitignore", ".gitkeep", "Thumbs.db", "desktop.ini", "lost+found"}


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Report the system's refusals as faults of the model folder."""
    try:
        yield
    except OSError as error:
        problem = f"the model folder cannot be used ({error.strerror or error})"
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        hint = "Free some space and try again. Nothing that was saved is lost." if full else ""
        raise ModelError(problem, file=str(folder), hint=hint) from error


def is_model(folder: Path) -> bool:
    """Whether a model is there. False means that one may be made; other things are refused."""
    return bool(_contents(folder))


def _contents(folder: Path) -> set[str]:
    with explained(folder):
        if not folder.exists():
            return set()
        if not folder.is_dir():
            raise ModelError("this is a file, not a model folder", file=str(folder))
        names = {entry.name for entry in folder.iterdir()} - _LITTER
    if names and FILE not in names:
        if all(name.endswith(".arrays") or name == "fit.lock" for name in names):
            raise damaged(folder)
        raise ModelError(
            f"this folder holds other things, such as {min(names)!r}, and no model",
            file=str(folder),
            hint="Name a model, a new folder or an empty one.",
        )
    return names


def open_folder(path: str | os.PathLike[str], *, create: bool) -> Database:
    """The archive of the model at `path`, in today's format. A damaged one is left untouched."""
    folder = Path(path).expanduser()
    if not (names := _contents(folder)):
        if not create:
            raise ModelError(
                "there is no model here", file=str(folder), hint="Make one with `keywright train`."
            )
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
    database = Database(folder.resolve())
    try:
        if (version := database.format()) < FORMAT:
            from keywright.store.migration import migrate

            # An empty file is a start that was cut short, unless more than that was once here.
            if version == 0 and (not create or names - {FILE, f"{FILE}-journal"}):
                raise damaged(folder)
            migrate(database)
    except BaseException:
        database.close()
        raise
    return database


def size(folder: Path) -> int:
    """The bytes in the folder's files."""
    total = 0
    for entry in folder.iterdir():
        try:
            total += entry.stat().st_size
        except FileNotFoundError:  # a journal comes and goes with each write
            continue
    return total
