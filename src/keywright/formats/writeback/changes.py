"""What would become of a file: its format's edits, made in memory and read back."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from keywright.errors import InputError
from keywright.formats.options import ReadOptions
from keywright.formats.reading import explained
from keywright.formats.report import ReadReport
from keywright.formats.sources import Source
from keywright.formats.writeback.diffs import keyword_diff, unified_diff
from keywright.formats.writeback.edits import (
    UNWRITABLE,
    Edit,
    Editable,
    LeftAlone,
    Retagging,
    applied,
)
from keywright.formats.writeback.proof import CurrentName, reads_back, retagging
from keywright.records import Document, Suggestion, keyword_key

Opener = Callable[[Source, ReadOptions], Editable]
"""A format that can be written into. It raises `LeftAlone` for a file that is not to be."""


@dataclass(frozen=True, slots=True)
class Retagged:
    """One document's keywords before and after a change."""

    name: str
    before: Sequence[str]
    after: Sequence[str]
    added: int
    renamed: int


def retagged(name: str, before: Sequence[str], after: Sequence[str], change: Retagging) -> Retagged:
    """Counts what a change did, from the keywords that it left."""
    renamed = sum(old not in after and keyword_key(old) in change.renamed for old in before)
    return Retagged(name, before, after, len(change.added), renamed)


@dataclass(frozen=True, slots=True)
class Change:
    """A file's new content, which is known to read back as it should."""

    path: Path
    before: bytes
    after: bytes
    documents: list[Retagged]
    diff: Callable[[], Iterator[str]]
    """Gives its lines, which are worked out only if they are asked for."""


@dataclass(frozen=True, slots=True)
class Taggable:
    """A file, and the documents in it that can be given keywords."""

    path: Path
    source: Source
    options: ReadOptions
    opener: Opener
    editable: Editable

    @property
    def documents(self) -> list[Document]:
        """The document of each place, in order."""
        return [place.document for place in self.editable.places]

    def with_keywords(
        self, keywords: Iterable[Iterable[Suggestion | str] | None], current: CurrentName = str
    ) -> Change | None:
        """The change that gives each document those of its keywords that it lacks, if any.

        Its own keywords take their `current` names. A document that has None is left as it is.
        """
        with explained(self.source):
            changes, edits = [], []
            for place, words in zip(self.editable.places, keywords, strict=True):
                change, unwritable = Retagging(), list[str]()
                if words is not None and not place.document.withdrawn:
                    change, unwritable = retagging(place.document, words, current, place.spelling)
                own = list(place.edits(change)) if change else []
                lost = dict.fromkeys(unwritable, UNWRITABLE)
                lost |= {keyword: edit.why for edit in own for keyword in edit.left_out}
                for keyword, why in lost.items():
                    self.source.leave_out("keyword", why, keyword)
                if lost:
                    change = replace(change, added=[k for k in change.added if k not in lost])
                changes.append(change)
                edits += [edit for edit in own if edit.text or edit.end > edit.start]
            edits.sort(key=lambda edit: (edit.start, edit.end))
            return self._proven(edits, changes) if edits else None

    def _proven(self, edits: list[Edit], changes: list[Retagging]) -> Change:
        text, encoding, old = self.editable.text, self.editable.encoding, self.editable.places
        try:
            after = applied(text, edits).encode(encoding)
        except UnicodeEncodeError:
            problem = f"a keyword cannot be written in its encoding, {encoding}"
            raise self.source.error(problem, hint="Save it as UTF-8.") from None
        written = replace(self.source, open=partial(io.BytesIO, after), report=ReadReport())
        known = self.options if self.editable.binary else replace(self.options, encoding=encoding)
        try:
            new = self.opener(replace(written, size=len(after)), known).places
        except (InputError, LeftAlone):
            new = []
        if len(old) != len(new) or not all(map(reads_back, old, new, changes)):
            problem = "its keywords cannot be changed so that they and all else read back"
            hint = "Change them by hand, or go on without it with --skip-bad."
            raise self.source.error(problem, hint=hint)
        documents = [
            retagged(before.title or before.id, before.keywords, now.document.keywords, change)
            for before, now, change in zip(self.documents, new, changes, strict=True)
            if change and now.document.keywords != before.keywords
        ]
        name = self.path.as_posix()
        lines = partial(unified_diff, name, text, edits)
        diff = partial(documents_diff, name, documents) if self.editable.binary else lines
        return Change(self.path, self.source.content(), after, documents, diff)


def documents_diff(name: str, documents: Iterable[Retagged]) -> Iterator[str]:
    """The lines that show changes to what has no lines of its own."""
    yield from (f"--- {name}\n", f"+++ {name}\n")
    for document in documents:
        yield from keyword_diff(document.name, document.before, document.after)
