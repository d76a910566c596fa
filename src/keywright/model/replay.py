"""What a fitted part has to unlearn and learn to agree with the changes made since."""

from collections.abc import Collection

from keywright.model.renaming import Renaming
from keywright.records import Document, keyword_key
from keywright.store import archive
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary


class Replay:
    """Remembers which version of each document one part in memory was given.

    An import waits for its fit, except where it withdraws or unpublishes a document.
    """

    def __init__(self, database: Database, fitted: int, vocabulary: Vocabulary) -> None:
        self._database = database
        self.fitted = self._revision = fitted
        self._given: dict[str, Document | None] = {}  # where it may differ from the fitted version
        if vocabulary.revision > fitted:
            same = database.revision("concepts") <= fitted
            vocabulary = Vocabulary(database, fitted, vocabulary.imported if same else None)
        self._fitted_vocabulary = vocabulary
        self.renaming = Renaming(vocabulary, vocabulary)

    def until(self, revision: int, vocabulary: Vocabulary) -> tuple[list[Document], list[Document]]:
        """The versions to remove and to add, which count as given from now on."""
        ids = archive.changed_since(self._database, self._revision, imports=False)
        self._revision = revision
        if vocabulary is not self.renaming.vocabulary:
            ids = list(dict.fromkeys([*self._renamed(vocabulary), *ids]))
        if not ids:
            return [], []
        untaught = [id for id in ids if id not in self._given]
        self._given |= archive.find(self._database, self._fitted_vocabulary, self.fitted, untaught)
        current = archive.find(self._database, vocabulary, revision, ids)
        removed, added = [], []
        for id in ids:
            old = self._given.get(id)
            new = self._given[id] = self.renaming.as_fitted(current[id]) if id in current else None
            if old != new:
                removed += [old] if old else []
                added += [new] if new else []
        return removed, added

    def _renamed(self, vocabulary: Vocabulary) -> list[str]:
        """Change over to a vocabulary. Gives the documents that may have to be taught anew."""
        before, self.renaming = self.renaming, Renaming(self._fitted_vocabulary, vocabulary)
        if before.vocabulary.imported is vocabulary.imported:
            changed = before.vocabulary.changed_in(vocabulary)
            given = filter(None, self._given.values() if changed else ())
            ids = [d.id for d in given if _names(d, changed, before)]
        else:
            ids = list(self._given)
        split = self.renaming.split - before.split
        if not split:
            return ids
        everything = archive.read(self._database, vocabulary, self._revision, texts=False)
        return ids + [document.id for document in everything if _names(document, split)]


def _names(document: Document, keys: Collection[str], renaming: Renaming | None = None) -> bool:
    names = (*document.keywords, *document.rejected)
    return any(keyword_key(renaming.label(n) if renaming else n) in keys for n in names)
