"""Recognising a stored file or section that was moved or renamed, or comes again as an upload."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

from keywright.store.bodies import Body
from keywright.store.likeness import related
from keywright.store.relocation import is_gone

_TRIED = 4  # of the stored files with one key, as a site may have thousands called `index.md`
_OPENING = 40  # characters by which an edited section is sought under a new heading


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
    def text(self) -> str:
        """Empty if it has none."""
        return str(self.body.get("text", ""))

    @property
    def content(self) -> tuple[str, str]:
        """Its title and text."""
        return self.title, self.text


def former_ids(arriving: Sequence[File], stored: Sequence[File]) -> dict[str, str]:
    """For the arriving files that are stored under other ids, those ids. None is given twice.

    A stored file whose path is gone may also have been edited. Where either path is not known,
    an edited one needs both the same name and the same title. A section follows its text when its
    heading changes, or when another with the same heading is put before it.
    """
    found: dict[str, str] = {}
    gone = cache(is_gone)

    def pair(
        key: Callable[[File], Hashable],
        fits: Callable[[File, File], bool],
        place: Callable[[str], Hashable] = str,
    ) -> None:
        """Pair the files that agree in `key`, each with the first stored one that `fits`.

        They must be the same section, or where `place` is `bool`, both be sections or neither.
        """
        waiting, taken = defaultdict(list), set(found.values())
        for old in reversed(stored):
            waiting[place(old.section), key(old)].append(old)
        for new in arriving:
            left = waiting.get((place(new.section), key(new)), []) if new.id not in found else []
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

    def revised(old: File, new: File) -> bool:
        return bool(new.path) and related(old.body, new.body)

    def reheaded(old: File, new: File) -> bool:
        """Not a chapter that merely holds the section, as when a book is cut less deep."""
        short, long = sorted(len(file.text) for file in (old, new))
        alike = 3 * short > 2 * long and related({"text": old.text}, {"text": new.text})
        return bool(new.path) and long > _OPENING and alike

    pair(lambda file: (file.path, file.content), revised)
    pair(lambda file: (file.path, file.text), revised, place=bool)
    pair(lambda file: file.path, revised)
    pair(lambda file: (file.path, file.title), revised, place=bool)
    pair(lambda file: (file.path, file.text[:_OPENING]), reheaded, place=bool)
    pair(lambda file: file.path, lambda old, new: bool(new.path))
    pair(lambda file: (file.name, file.content), unopposed)
    pair(lambda file: (file.base, file.content), unopposed)
    pair(lambda file: file.content, unopposed)
    pair(lambda file: (file.base, file.content), unopposed, place=bool)
    pair(lambda file: file.name, edited)
    pair(lambda file: file.title, lambda old, new: bool(new.title) and edited(old, new))
    pair(lambda file: file.base, edited)
    return found
