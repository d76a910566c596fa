"""What goes in and what comes out of every job."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import Field, dataclass, field, fields, replace
from enum import IntEnum
from functools import cache
from operator import attrgetter
from typing import Any, Protocol, cast, overload

from keywright.errors import InputError

Span = tuple[int, int]
"""Start and end in a document's `text`, by code point."""

Progress = Callable[[str, float], None]
"""Told what long work is doing now, and the share of all the work that is done."""


def quiet(step: str, share: float) -> None:
    """The `Progress` that shows nothing."""


def keyword_key(keyword: str) -> str:
    """What makes two keywords the same: they differ only in case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", keyword).casefold().split())


def _says(value: object, of: Field[Any]) -> bool:
    if of.default is UNSTATED:
        return value is not UNSTATED
    return of.repr and value not in (of.default, {})


def _brief(record: Any) -> str:
    """A record's repr, less the fields that say nothing."""
    values = ((each, getattr(record, each.name)) for each in fields(record))
    shown = (f"{each.name}={value!r}" for each, value in values if _says(value, each))
    return f"{type(record).__name__}({', '.join(shown)})"


@cache
def _values(kind: Any) -> Callable[[Any], Any]:
    return attrgetter(*(each.name for each in fields(kind)))


def _reduced(record: Any) -> tuple[Any, ...]:
    """How a record goes to another process, at a fraction of the cost of the default way."""
    return record.__class__, _values(record.__class__)(record)


class _Unstated(IntEnum):
    UNSTATED = 1


UNSTATED = cast(bool, _Unstated.UNSTATED)
"""`published` where the source does not say. It equals `True`, and only `is` tells them apart."""


@dataclass(frozen=True, slots=True)
class Document:
    """An article, a section of a book or a catalogue record, with what editors and readers said.

    As an update of a stored document it changes only the fields that it fills, or has `cleared`.
    """

    text: str = ""
    title: str = ""
    id: str = ""
    keywords: Sequence[str] = ()
    rejected: Sequence[str] = ()
    category: str = ""
    """A name, or a path in a tree such as `Computing/Security`."""
    comments: Sequence[str] = ()
    """Readers' words in posting order, without their names or addresses."""
    reactions: Mapping[str, float] = field(default_factory=dict)
    """How many readers gave each verdict, such as `{"Funny": 12}`."""
    url: str = ""
    headings: Sequence[str] = ()
    """For a section of a book, the headings from the outermost down to its own."""
    published: bool = UNSTATED
    """Nothing of an unpublished document appears in an answer about another."""
    date: str = ""
    """When it was published, in ISO 8601: `2024`, `2024-03` or `2024-03-09`."""
    matter: str = ""
    """`front` or `back` for a section that its book sets before or after the body."""
    cleared: Sequence[str] = ()
    """The names of the fields that an update empties on purpose, such as `category`."""
    withdrawn: bool = False
    """Trashed or deleted at its source: `train` and `learn` take its id out of the archive."""
    uris: Mapping[str, str] = field(default_factory=dict)
    """The URIs that came with some of `keywords`. Where a vocabulary has one, it wins."""
    path: str = field(default="", compare=False, repr=False)
    """The absolute path of the file that it is, or is a section of. No output shows it."""
    etag: str = field(default="", compare=False, repr=False)
    """The state in which a live site had it, so that it is fetched again only once that changes."""

    __repr__ = _brief
    __reduce__ = _reduced


FILE_ID = re.compile(r"(?P<file>.+?)@[0-9a-f]{8}(?P<section>#.*|)")
"""The id of a file or its section: its folder and name, and a digest of its full path."""


def content_id(document: Document) -> str:
    """An id for a document that has none. It stays the same when only the keywords change."""
    content = f"{document.title}\0{document.text}".encode(errors="surrogatepass")
    return hashlib.sha256(content).hexdigest()[:16]


def as_document(item: Document | str) -> Document:
    """What a caller gave as a document, checked. A bare text is one with nothing else known."""
    if isinstance(item, str):
        return Document(item)
    if not isinstance(item, Document):
        hint = "Give a text or a `Document`; `keywright.read` makes documents from a file."
        raise InputError(f"a {type(item).__name__} is not a document", hint=hint)
    for name, blank in _BLANKS.items():
        value = getattr(item, name)
        if value is None:
            item = replace(item, **{name: blank})
        elif isinstance(value, str) != isinstance(blank, str):
            raise wrong_type(name, value, blank)
    return item


def as_documents(given: Iterable[Document | str] | Document) -> Iterator[Document]:
    """Many documents or texts, or just one, checked. A dict is refused, not read as its keys."""
    many = isinstance(given, Iterable) and not isinstance(given, str | bytes | dict)
    return map(as_document, cast(Any, given if many else [given]))


_BLANKS: dict[str, Any] = {"text": "", "title": "", "category": "", "date": "", "matter": ""}
_BLANKS |= dict.fromkeys(("keywords", "rejected", "comments", "headings", "cleared"), ())


def wrong_type(name: str, value: object, blank: object) -> InputError:
    """For a value that is not of the same kind as `blank`."""
    wanted = "list of texts" if isinstance(blank, tuple) else type(blank).__name__
    return InputError(f"`{name}` must be a {wanted}, not {value!r:.60}")


@dataclass(frozen=True, slots=True)
class Concept:
    """An entry of a vocabulary, which can be suggested with no training example."""

    label: str
    synonyms: Sequence[str] = ()
    uri: str = ""
    notation: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)
    """The preferred label by language code."""
    language: str = ""
    """The code of the language of `label` and `synonyms`, where the vocabulary says."""
    foreign_synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The synonyms in the other languages, by language code."""
    broader: Sequence[str] = ()
    """The concepts just above it, by URI or else by label. Narrower ones name it in turn."""
    related: Sequence[str] = ()
    former_uris: Sequence[str] = ()
    """Those of the deprecated concepts that it replaces."""
    assignable: bool = True
    """False for a grouping node, or a deprecated concept with no successor. Never suggested."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    """What it means or when to use it, by language code."""

    __repr__ = _brief


@dataclass(frozen=True, slots=True)
class Related:
    """Another document, with its closeness in 0..1 to the one in hand."""

    id: str
    score: float
    title: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a keyword was suggested: the words that spoke for it, and documents that carry it."""

    words: Sequence[str] = ()
    documents: Sequence[Related] = ()


@dataclass(slots=True)
class Suggestion:
    """A keyword with its score in 0..1 and its places in the document's text."""

    keyword: str
    score: float
    spans: Sequence[Span] = ()
    known: bool | None = None
    """Whether the archive has the keyword already; None where there is no archive."""
    uri: str = ""
    why: Reason | None = None

    __repr__ = _brief
    __reduce__ = _reduced


@dataclass(slots=True)
class Result:
    """One document's suggestions, best first. Iterating or indexing it gives them."""

    id: str
    keywords: Sequence[Suggestion]
    category: str = ""

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.keywords)

    def __len__(self) -> int:
        return len(self.keywords)

    @overload
    def __getitem__(self, rank: int) -> Suggestion: ...

    @overload
    def __getitem__(self, rank: slice) -> Sequence[Suggestion]: ...

    def __getitem__(self, rank: int | slice) -> Suggestion | Sequence[Suggestion]:
        return self.keywords[rank]


class Archive(Protocol):
    """What the jobs need of a `keywright.Model`, which lies in a layer above them."""

    def part(self, name: str) -> AbstractContextManager[Any]:
        """A derived part by name, up to date, for the length of a block."""

    def documents(self, ids: Iterable[str] | None = None) -> Iterator[Document]:
        """All the documents, or those with these ids."""

    def vocabulary(self) -> Any:
        """The keywords' names and blocks as they stand."""
