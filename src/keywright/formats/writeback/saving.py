"""Many files changed as one: all of them or none, each with its owner, links and attributes."""

import os
import shutil
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from keywright.errors import InputError


class Rewrite(Protocol):
    """A file, with the content that it had and the content that it is to have."""

    @property
    def path(self) -> Path:
        """Where the file is."""

    @property
    def before(self) -> bytes:
        """Its bytes when they were read."""

    @property
    def after(self) -> bytes:
        """The bytes that it is to have."""


def check_writable(path: Path) -> None:
    """Refuse a file that is marked read-only, even to a user who could override the mark."""
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        hint = "Make it writable, or go on without it with --skip-bad."
        raise InputError("it is read-only", file=str(path), hint=hint)


def save(rewrites: Sequence[Rewrite]) -> None:
    """Write every file. If one cannot be written, those before it are put back as they were."""
    for rewrite in rewrites:
        _check(rewrite)
    begun: list[Rewrite] = []
    try:
        for rewrite in rewrites:
            _check(rewrite)
            begun.append(rewrite)
            _put(rewrite.path, rewrite.after)
    except BaseException as error:
        stuck = [str(rewrite.path) for rewrite in reversed(begun) if not _restored(rewrite)]
        if stuck:
            problem = f"writing stopped ({error}), and these could not be put back"
            raise InputError(f"{problem}: {', '.join(stuck)}") from error
        if isinstance(error, OSError):
            problem = f"it cannot be written ({error.strerror or error})"
            raise InputError(problem, file=str(rewrite.path), hint="No file was changed.") from None
        raise


def _check(rewrite: Rewrite) -> None:
    check_writable(rewrite.path)
    if rewrite.path.read_bytes() != rewrite.before:
        problem = "it was changed by someone else while the keywords were being chosen"
        raise InputError(problem, file=str(rewrite.path), hint="Run the command again.")


def _restored(rewrite: Rewrite) -> bool:
    try:
        if rewrite.path.read_bytes() != rewrite.before:
            _put(rewrite.path, rewrite.before)
    except OSError:
        return False
    return True


def _put(path: Path, content: bytes) -> None:
    """In one step where a copy can be made its equal; and else into the file itself."""
    target = path.resolve()
    draft = target.with_name(f".keywright-{os.urandom(6).hex()}.tmp")
    try:
        if target.stat().st_nlink == 1 and _made_like(draft, target):
            _overwrite(draft, content)
            draft.replace(target)
        else:
            _overwrite(target, content)
    finally:
        draft.unlink(missing_ok=True)


def _made_like(draft: Path, target: Path) -> bool:
    """Makes an empty file with the target's owner, rights and attributes, if that is allowed."""
    if not hasattr(os, "listxattr"):  # Only on Linux can Python see them, to copy them.
        return False
    status = target.stat()
    try:
        draft.touch(stat.S_IRUSR | stat.S_IWUSR, exist_ok=False)
        os.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(target, draft)
        return _attributes(draft) == _attributes(target)
    except OSError:
        return False


def _attributes(path: Path) -> dict[str, bytes]:
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}


def _overwrite(path: Path, content: bytes) -> None:
    with path.open("r+b") as stream:
        stream.write(content)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())
