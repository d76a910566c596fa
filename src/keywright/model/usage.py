"""How often the archive uses each keyword, kept up to date decision by decision."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import nsmallest

from keywright.model.parts import SUGGESTER
from keywright.records import Document
from keywright.store import archive, fits, history
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Keyword:
    """An entry of the model's vocabulary."""

    label: str
    documents: int
    """How many documents carry it."""
    rejections: int
    synonyms: Sequence[str] = ()
    uri: str = ""
    blocked: bool = False


class Usage:
    """Counts over the whole archive."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.documents = self.tagged = 0
        self.categories: Counter[str] = Counter()
        self._carried: Counter[str] = Counter()  # by spelling
        self._rejected: Counter[str] = Counter()  # by key
        self._entries: dict[str, tuple[str, int]] | None = None

    @property
    def entries(self) -> dict[str, tuple[str, int]]:
        """By key, each keyword's usual spelling and its count; also those on no document."""
        if self._entries is None:
            vocabulary = self.vocabulary
            used: dict[str, tuple[str, int]] = {}
            for spelling, count in (+self._carried).most_common():
                label, total = used.get(key := vocabulary.key(spelling), (spelling, 0))
                used[key] = (label, total + count)
            listed = vocabulary.blocked | {k: c.label for k, c in vocabulary.concepts.items()}
            self._entries = {key: (label, 0) for key, label in listed.items()} | used
        return self._entries

    def keyword(self, key: str) -> Keyword:
        label, count = self.entries[key]
        concept = self.vocabulary.concepts.get(key)
        synonyms, uri = (concept.synonyms, concept.uri) if concept else ((), "")
        blocked = key in self.vocabulary.blocked
        return Keyword(label, count, self._rejected[key], synonyms, uri, blocked)

    def search(self, text: str, limit: int | None) -> list[Keyword]:
        """The keywords with the text in one of their names, the most used first."""
        keys = self._matches(text)
        order = nsmallest(len(keys) if limit is None else limit, keys, self._by_use)
        return [self.keyword(key) for key in order]

    def complete(self, typed: str, limit: int) -> list[Keyword]:
        """What an editor who has typed this much is likely to mean, the best match first."""
        fits = self._matches(typed)
        allowed = fits.keys() - self.vocabulary.blocked.keys()
        order = nsmallest(limit, allowed, lambda key: (fits[key], self._by_use(key)))
        return [self.keyword(key) for key in order]

    def _by_use(self, key: str) -> tuple[int, str]:
        return -self.entries[key][1], key

    def _matches(self, text: str) -> dict[str, int]:
        """By key, how the text fits: 0 a whole name, 1 its start, 2 a word's start, 3 elsewhere."""
        wanted = self.vocabulary.key(text)
        names = [(key, key) for key in self.entries if wanted in key]
        names += [pair for pair in self.vocabulary.other_names if wanted in pair[0]]
        fits: dict[str, int] = {}
        for name, key in names:
            tests = (name == wanted, name.startswith(wanted), f" {wanted}" in name, True)
            fits[key] = min(tests.index(True), fits.get(key, 3))
        return fits

    def count(self, documents: Iterable[Document], sign: int) -> None:
        for document in documents:
            self._entries = None
            self.documents += sign
            self.tagged += sign * bool(document.keywords)
            if document.category:
                self.categories[document.category] += sign
            for keyword in document.keywords:
                self._carried[keyword] += sign
            for keyword in document.rejected:
                self._rejected[self.vocabulary.key(keyword)] += sign


class UsageCache:
    """Keeps a `Usage` up to date, counting afresh only when more than reviews has changed."""

    def __init__(self, database: Database, vocabulary: Callable[[], Vocabulary]) -> None:
        self._database = database
        self._vocabulary = vocabulary
        self._lock = threading.RLock()
        self._counted: tuple[Usage, int, object] | None = None

    @contextmanager
    def lend(self) -> Iterator[Usage]:
        with self._lock:
            counted, self._counted = self._counted, None
            self._counted = self._refreshed(*counted or (None, 0, None))
            yield self._counted[0]

    def _refreshed(self, usage: Usage | None, since: int, was: object) -> tuple[Usage, int, object]:
        database, ids = self._database, None
        with database.reading() as revision:
            vocabulary = self._vocabulary()
            basis = (vocabulary, database.revision("imported"), fits.find(database, SUGGESTER))
            if usage is None or basis != was:
                usage = Usage(vocabulary)
            else:
                ids = history.reviewed_since(database, since)
                usage.count(archive.read(database, vocabulary, since, ids), -1)
            documents = archive.read(database, vocabulary, revision, ids)
        usage.count(documents, 1)
        return usage, revision, basis
