"""Which keywords a document lacks, and the proof that an edit gave it those and did no more."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from keywright.formats.writeback.edits import Place, Retagging
from keywright.records import Document, Suggestion, keyword_key

CurrentName = Callable[[str], str]
"""Gives the name that a keyword has now, which is its own unless it was renamed or merged."""

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


@lru_cache(maxsize=1 << 16)
def _loosely(keyword: str) -> str:
    return re.sub(r"[\s_-]|(?<=[a-z]{3})s$", "", keyword_key(keyword))


def retagging(
    document: Document,
    keywords: Iterable[Suggestion | str],
    current: CurrentName = str,
    spelling: Callable[[str], str] = str,
) -> tuple[Retagging, list[str]]:
    """What brings a document up to date, and those of the keywords that cannot be written.

    `solar panel` is not lacking where `Solar-Panels` is there, nor `javascript` where `js` is and
    has been merged into it. `spelling` is that of the document's `Place`.
    """

    def spelt(keyword: str) -> str:
        return "" if _UNWRITABLE.search(keyword) else spelling(keyword)

    names = {old: current(old) for old in document.keywords}
    renamed = {
        keyword_key(old): new
        for old, name in names.items()
        if name != old and (new := spelt(name)) and new != old
    }
    had = set(map(_loosely, [*names, *names.values(), *renamed.values(), *document.rejected]))
    added, suggestions, unwritable = [], {}, []
    for given in keywords:
        keyword = " ".join((given if isinstance(given, str) else given.keyword).split())
        if not keyword or _loosely(keyword) in had:
            continue
        if not (new := spelt(keyword)):
            unwritable.append(keyword)
        elif _loosely(new) not in had:
            added.append(new)
            had.add(_loosely(new))
            if not isinstance(given, str):
                suggestions[new] = given
    return Retagging(added, renamed, suggestions), unwritable


def reads_back(old: Place, new: Place, change: Retagging) -> bool:
    """Whether the document has each keyword that it should, no other, and all else as before."""
    before, after = old.document, new.document
    if new.rest != old.rest or replace(after, keywords=before.keywords) != before:
        return False
    if not change:
        return after.keywords == before.keywords
    had, has = (set(map(keyword_key, each.keywords)) for each in (before, after))
    renamed = {key: keyword_key(name) for key, name in change.renamed.items()}
    added = set(map(keyword_key, change.added))
    return (
        all(key in has or renamed.get(key) in has for key in had)
        and added <= has <= had | added | set(renamed.values())
        # A second run must find nothing left to rename.
        and not (change.renamed and any(new.edits(_pending(change, after))))
    )


def _pending(change: Retagging, document: Document) -> Retagging:
    """The renames that a document's keywords still call for."""
    keys = ((keyword_key(keyword), keyword) for keyword in document.keywords)
    names = change.renamed
    return Retagging(renamed={key: names[key] for key, own in keys if names.get(key, own) != own})
