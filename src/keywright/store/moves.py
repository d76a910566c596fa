"""Recognising stored files after their folder has been moved, renamed or cloned again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from keywright.records import FILE_ID, Document, content_id
from keywright.store import archive
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary

_LEAST_SHARED = 0.5
"""Of the wording of two namesakes, for one to be an edited version of the other."""


class _Place(NamedTuple):
    folder: str
    name: str
    """The file's name, and the section's if it is one."""


def place_of(id: str) -> _Place | None:
    """None unless the id is that of a file in a folder, or of a section of one."""
    found = FILE_ID.fullmatch(id) if "@" in id else None
    folder, _, name = found["file"].partition("/") if found else ("", "", "")
    return _Place(folder, name + found["section"]) if found and name else None


def former_ids(database: Database, revision: int, arriving: Iterable[Document]) -> dict[str, str]:
    """The ids under which arriving files are stored already, by the ids that they have now.

    A file that is still given from its old place has not moved, so copies stay apart.
    """
    files = {document.id: document for document in arriving if place_of(document.id)}
    known = archive.held(database, files) if files else set()
    new = {id: place for id in files if id not in known and (place := place_of(id))}
    if not new:
        return {}
    names = {place.name for place in new.values()}
    old = {
        id: place
        for id in archive.ids_like(database, "%/%@%")
        if id not in files and (place := place_of(id)) and place.name in names
    }
    stored = archive.find(database, Vocabulary(database, revision), revision, old)
    documents = files | stored
    old = {id: old[id] for id in stored}
    same = _unchanged(new, old, documents)
    return same | _edited(new, old, documents, same)


def _unchanged(
    new: Mapping[str, _Place], old: Mapping[str, _Place], documents: Mapping[str, Document]
) -> dict[str, str]:
    waiting = defaultdict(list)
    for id, place in reversed(list(old.items())):
        waiting[place.name, content_id(documents[id])].append(id)
    return {
        id: twins.pop()
        for id, place in new.items()
        if (twins := waiting[place.name, content_id(documents[id])])
    }


def _edited(
    new: Mapping[str, _Place],
    old: Mapping[str, _Place],
    documents: Mapping[str, Document],
    same: Mapping[str, str],
) -> dict[str, str]:
    """The unchanged files tell what a folder was called before."""
    renamed = {new[now].folder: old[before].folder for now, before in same.items()}
    waiting = defaultdict(list)
    for id in old.keys() - same.values():
        waiting[old[id]].append(id)
    found = {}
    for id, (folder, name) in new.items():
        namesakes = waiting[_Place(renamed.get(folder, folder), name)]
        if id not in same and len(namesakes) == 1:
            ours, theirs = _wording(documents[id]), _wording(documents[namesakes[0]])
            if len(ours & theirs) > _LEAST_SHARED * len(ours | theirs):
                found[id] = namesakes.pop()
    return found


def _wording(document: Document) -> set[bytes]:
    """Runs of eight bytes, which need no splitting into words in any language."""
    text = f"{document.title}\n{document.text}".encode(errors="replace")
    return {text[at : at + 8] for at in range(len(text))}
