"""Recognising a whole folder at another path, and the files that are gone from a folder."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from posixpath import commonpath, dirname

from keywright.records import Document

_FEWEST = 2  # one file alone, such as a theme's `about.md`, may be the same in two sites


class Relocation:
    """The folders of which half or more of the stored files were found again elsewhere.

    `pairs` has the old and new paths of those files, and `stored` the paths of all.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]], stored: Collection[str]) -> None:
        by_tops: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for old, new in pairs:
            if shared := commonpath([old[::-1], new[::-1]]):
                by_tops[old[: -len(shared)], new[: -len(shared)]].add(old)
        self._folders: dict[str, str] = {}
        for (old, new), files in by_tops.items():
            if old and new and old != new and len(files) >= _FEWEST:
                folder = commonpath(list(map(dirname, files))).rstrip("/") + "/"
                if 2 * len(files) >= sum(path.startswith(folder) for path in stored):
                    self._folders[folder] = new + folder.removeprefix(old)

    def path(self, old: str) -> str:
        """Where a stored file would lie now. One that is still in its old place has not moved."""
        folder = next(filter(old.startswith, self._folders), None)
        return self._folders[folder] + old.removeprefix(folder) if folder and is_gone(old) else old


def _moved(stored: Iterable[tuple[str, str]], given: Iterable[tuple[str, str]]) -> Relocation:
    """The folders that identical texts under the same relative paths show to have moved.

    Both have the path and the text of each file or section.
    """
    paths: set[str] = set()
    alike: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    for path, text in stored:
        if path:
            paths.add(path)
            alike[path.rpartition("/")[2], hash(text)].add(path)
    found = [
        (path, alike.get((path.rpartition("/")[2], hash(text)), ()) if text else ())
        for path, text in given
    ]
    # A text that many files share, such as that of an empty template, tells nothing.
    pairs = ((old, new) for new, olds in found if len(olds) <= _FEWEST for old in olds)
    return Relocation((pair for pair in pairs if is_gone(pair[0])), paths)


def vanished(
    stored: Iterable[Document], folders: Sequence[Path], given: Sequence[Document]
) -> list[str]:
    """The ids of the published documents whose files lay in these folders and are there no more.

    `given` is what was read from the folders, which shows if stored ones have moved there.
    """
    tops = tuple(f"{folder.resolve().as_posix().rstrip('/')}/" for folder in folders)
    files = [each for each in stored if each.path] if tops else []
    moved = _moved(((d.path, d.text) for d in files), ((d.path, d.text) for d in given))
    paths = ((each.id, moved.path(each.path)) for each in files if each.published)
    return [id for id, path in paths if path.startswith(tops) and is_gone(path)]


def is_gone(old: str, new: str = "") -> bool:
    """Whether no file is at the old path, or only the one that is now spelt as `new`."""
    try:
        there = os.lstat(old)
        # On a disk that ignores case, a file that was respelt is still found under its old name.
        return old.casefold() == new.casefold() and os.path.samestat(there, os.lstat(new))
    except FileNotFoundError:
        return True
    except OSError:  # it lies in a ZIP file that is still there, or in a folder that we may not see
        return False
