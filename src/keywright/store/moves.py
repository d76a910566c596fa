"""Recognising a stored file that was moved or renamed, or that comes again as an upload."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

from keywright.store.bodies import Body
from keywright.store.likeness import related

_TRIED = 4  # of the stored files with one key, as a site may have thousands called `index.md`


class File(NamedTuple):
    """A file, or one section of it."""

    id: str
    name: str
    """With that of its folder, as in `posts/tea.md`."""
    section: str
    path: str
    """Empty for an upload, and for a file that was stored without it."""
    body: Body

    @classmethod
    def of(cls, id: str, named: re.Match[str], body: Body) -> "File":
        """From its stored or given id, the match of that with `FILE_ID`, and its fields."""
        path = body.get("path", "")
        name = "/".join(path.split("/")[-2:]) if path else named["file"]
        return cls(id, name, named["section"], path, body)

    @property
    def base(self) -> str:
        """Its name alone."""
        return self.name.rpartition("/")[2]

    @property
    def title(self) -> str:
        """Its title, or its section's heading."""
        return str(self.body.get("title", ""))

    @property
    def content(self) -> tuple[str, str]:
        """Its title and text."""
        return self.title, self.body.get("text", "")


def former_ids(arriving: Sequence[File], stored: Sequence[File]) -> dict[str, str]:
    """For the arriving files that are stored under other ids, those ids. None is given twice.

    A stored file whose path is gone may also have been edited. Where either path is not known,
    an edited one needs both the same name and the same title.
    """
    found: dict[str, str] = {}
    gone = cache(_is_gone)

    def pair(key: Callable[[File], Hashable], fits: Callable[[File, File], bool]) -> None:
        """Pair the files that agree in `key`, each with the first stored one that `fits`."""
        waiting, taken = defaultdict(list), set(found.values())
        for old in reversed(stored):
            waiting[old.section, key(old)].append(old)
        for new in arriving:
            left = waiting.get((new.section, key(new)), []) if new.id not in found else []
            while left and left[-1].id in taken:
                left.pop()
            fitting = (old for old in left[: -_TRIED - 1 : -1] if fits(old, new))
            if same := next((old for old in fitting if old.id not in taken), None):
                found[new.id] = same.id
                taken.add(same.id)

    def moved(old: File, new: File) -> bool:
        return bool(old.path and new.path) and gone(old.path, new.path)

    def unopposed(old: File, new: File) -> bool:
        return not (old.path and new.path) or moved(old, new)

    def edited(old: File, new: File) -> bool:
        named_alike = old.base == new.base and old.title == new.title
        possible = moved(old, new) or (named_alike and unopposed(old, new))
        return possible and related(old.body, new.body)

    pair(lambda file: file.path, lambda old, new: bool(new.path))
    pair(lambda file: (file.name, file.content), unopposed)
    pair(lambda file: (file.base, file.content), unopposed)
    pair(lambda file: file.content, unopposed)
    pair(lambda file: file.name, edited)
    pair(lambda file: file.title, lambda old, new: bool(new.title) and edited(old, new))
    pair(lambda file: file.base, edited)
    return found


def _is_gone(old: str, new: str) -> bool:
    try:
        there = os.lstat(old)
        # On a disk that ignores case, a file that was respelt is still found under its old name.
        return old.casefold() == new.casefold() and os.path.samestat(there, os.lstat(new))
    except FileNotFoundError:
        return True
    except OSError:  # it lies in a ZIP file that is still there, or in a folder that we may not see
        return False
