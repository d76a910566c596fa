"""What a fitted part has to unlearn and learn to agree with the decisions made since."""

from dataclasses import replace
from functools import cached_property

from keywright.records import Document, keyword_key
from keywright.store import archive, history
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary


class Replay:
    """Remembers which version of each document one part in memory was given."""

    def __init__(self, database: Database, fitted: int) -> None:
        self._database = database
        self.fitted = fitted
        self._revision = fitted
        self._given: dict[str, Document | None] = {}  # where it may differ from the fitted version
        self._vocabulary: Vocabulary | None = None
        self._names: dict[str, list[str]] = {}

    def until(self, revision: int, vocabulary: Vocabulary) -> tuple[list[Document], list[Document]]:
        """The versions to remove and to add, which count as given from now on."""
        ids = history.reviewed_since(self._database, self._revision)
        if vocabulary is not self._vocabulary:
            self._vocabulary, self._names = vocabulary, _fitted_names(vocabulary, self.fitted)
            ids = list(dict.fromkeys([*self._given, *ids]))
        self._revision = revision
        if not ids:
            return [], []
        untaught = [name for name in ids if name not in self._given]
        self._given |= archive.find(self._database, self._fitted_vocabulary, self.fitted, untaught)
        current = archive.find(self._database, vocabulary, revision, ids)
        removed, added = [], []
        for name in ids:
            old = self._given.get(name)
            new = self._given[name] = self._as_fitted(current[name]) if name in current else None
            if old != new:
                removed += [old] if old else []
                added += [new] if new else []
        return removed, added

    @cached_property
    def _fitted_vocabulary(self) -> Vocabulary:
        return Vocabulary(self._database, self.fitted)

    def _as_fitted(self, document: Document) -> Document:
        """The document under the names that the part knows.

        Rejecting a merged keyword has to lower each of the keywords that went into it.
        """
        if not self._names:
            return document
        keywords, rejected = (
            [self._names.get(keyword_key(label), [label]) for label in labels]
            for labels in (document.keywords, document.rejected)
        )
        return replace(
            document,
            keywords=tuple(names[0] for names in keywords),
            rejected=tuple(name for names in rejected for name in names),
        )


def _fitted_names(vocabulary: Vocabulary, fitted: int) -> dict[str, list[str]]:
    """For each label edited since the fit, its names back then, the main one first."""
    names: dict[str, list[str]] = {}
    for made, action, old, new in vocabulary.moves:
        if made > fitted:
            moved = names.pop(keyword_key(old), [old])
            kept = names.get(keyword_key(new), [new]) if action == "merge" else []
            names[keyword_key(new)] = list({keyword_key(n): n for n in kept + moved}.values())
    return names
