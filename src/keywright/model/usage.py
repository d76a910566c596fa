"""How often the archive uses each keyword, kept up to date decision by decision."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from keywright.records import Document
from keywright.store import archive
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
    matched: str = ""
    """The name or URI by which a search found it, unless that was its label."""


class _Counted(NamedTuple):
    keywords: Sequence[str]
    rejected: Sequence[str]
    category: str
    published: bool


class Usage:
    """Counts over the whole archive. A keyword is known here by the key of its label."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.tagged = 0
        self.categories: Counter[str] = Counter()
        self.public_categories: Counter[str] = Counter()
        self.carried: Counter[str] = Counter()
        """How many documents carry each keyword. It has none that no document does."""
        self.public: Counter[str] = Counter()
        """How many published ones do."""
        self.documents: dict[str, _Counted] = {}
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._rejected: Counter[str] = Counter()

    def keys(self) -> set[str]:
        """Every keyword: those on a document, and those imported or blocked."""
        vocabulary = self.vocabulary
        unused = (key for key in vocabulary.edited if not self.has(key))
        return {*self.carried, *vocabulary.blocked, *vocabulary.concepts}.difference(unused)

    def has(self, key: str) -> bool:
        """Whether it is one of `keys`."""
        vocabulary = self.vocabulary
        if key in self.carried or key in vocabulary.blocked:
            return True
        return vocabulary.key_of(key) == key and vocabulary.is_imported(key)

    def is_private(self, key: str) -> bool:
        """Whether the keyword is known only from unpublished documents."""
        return key in self.carried and not (self.public[key] or self.vocabulary.is_imported(key))

    def label(self, key: str) -> str:
        """A keyword's usual spelling."""
        if key in self.carried:
            return self._spellings[key].most_common(1)[0][0]
        return self.vocabulary.blocked.get(key) or self.vocabulary.label(key)

    def keyword(self, key: str, *, unpublished: bool = True, matched: str = "") -> Keyword:
        """A keyword's entry. Without `unpublished`, only published documents count."""
        concept = self.vocabulary.concepts.get(key)
        label = concept.label if concept else self.label(key)
        synonyms, uri = (concept.synonyms, concept.uri) if concept else ((), "")
        count = (self.carried if unpublished else self.public)[key]
        blocked = key in self.vocabulary.blocked
        return Keyword(label, count, self._rejected[key], synonyms, uri, blocked, matched)

    def category(self, name: str) -> str:
        """A category as the archive usually spells it; a new one as it is."""
        key = self.vocabulary.key
        alike = (known for known, _ in self.categories.most_common() if key(known) == key(name))
        return name if name in self.categories else next(alike, name)

    def carrying(self, key: str, *, unpublished: bool = True) -> list[str]:
        """The ids of the documents that carry a keyword, in no order."""
        spellings = self._spellings[key].keys() if key in self.carried else set()
        return [
            id
            for id, counted in self.documents.items()
            if not spellings.isdisjoint(counted.keywords) and (unpublished or counted.published)
        ]

    def naming(self, keys: Collection[str]) -> list[str]:
        """The ids of the documents that carry or reject any of these keywords."""
        if not keys:
            return []
        spellings = {each for key in keys if key in self.carried for each in self._spellings[key]}
        key = self.vocabulary.key
        return [
            id
            for id, (keywords, rejected, _, _) in self.documents.items()
            if not spellings.isdisjoint(keywords)
            or (rejected and any(key(k) in keys for k in rejected))
        ]

    def recount(self, ids: Iterable[str], documents: Iterable[Document]) -> None:
        """Forget the documents with these ids, and count those given."""
        for id in ids:
            if id in self.documents:
                self._count(self.documents.pop(id), -1)
        for d in documents:
            self.documents[d.id] = _Counted(d.keywords, d.rejected, d.category, bool(d.published))
            self._count(self.documents[d.id], 1)

    def _count(self, counted: _Counted, sign: int) -> None:
        self.tagged += sign * bool(counted.keywords)
        if counted.category:
            _add(self.categories, counted.category, sign)
            _add(self.public_categories, counted.category, sign * counted.published)
        for keyword in counted.keywords:
            key = self.vocabulary.key(keyword)
            _add(self.carried, key, sign)
            _add(self.public, key, sign * counted.published)
            _add(self._spellings[key], keyword, sign)
        for keyword in counted.rejected:
            _add(self._rejected, self.vocabulary.key(keyword), sign)


def _add(counts: Counter[str], name: str, change: int) -> None:
    if total := counts.get(name, 0) + change:
        counts[name] = total
    else:
        counts.pop(name, None)


class UsageCache:
    """Keeps a `Usage` up to date, by counting again only the documents that a change touches."""

    def __init__(self, database: Database, vocabulary: Callable[[], Vocabulary]) -> None:
        self._database = database
        self._vocabulary = vocabulary
        self._lock = threading.RLock()
        self._counted: tuple[Usage, int] | None = None

    @contextmanager
    def lend(self) -> Iterator[Usage]:
        """The usage as it stands, this thread's for the block."""
        with self._lock:
            with self._database.reading() as revision:
                recount = self._begun(revision)
            yield recount()

    @contextmanager
    def writing(self) -> Iterator[tuple[Usage, int]]:
        """As `Database.writing`, with the usage that the change is checked against."""
        with self.lend(), self._database.writing() as revision:
            yield self._begun(revision - 1)(), revision

    def _begun(self, revision: int) -> Callable[[], Usage]:
        """Fetch what has changed. Counting it is left to the result, as it holds up no writer."""
        database, vocabulary = self._database, self._vocabulary()
        (usage, since), self._counted = self._counted or (None, 0), None
        ids = None
        if (
            usage is None
            or usage.vocabulary.imported is not vocabulary.imported
            or database.revision("removed") > since
        ):
            usage = Usage(vocabulary)
        else:
            ids = archive.changed_since(database, since) if since < revision else []
            if usage.vocabulary is not vocabulary:
                ids += usage.naming(usage.vocabulary.changed_in(vocabulary))
                usage.vocabulary = vocabulary
        documents: Iterable[Document] = ()
        if ids != []:
            documents = archive.read(database, vocabulary, revision, ids, texts=False)

        def recount() -> Usage:
            usage.recount(ids or (), documents)
            self._counted = usage, revision
            return usage

        return recount
