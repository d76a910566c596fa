"""What goes in and what comes out of every job."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

Span = tuple[int, int]
"""Start and end in a document's `text`, by code point."""

Progress = Callable[[str, float], None]
"""Told what long work is doing now, and the share of all the work that is done."""


def quiet(step: str, share: float) -> None:
    """The `Progress` that shows nothing."""


_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++\.[a-z][\w.-]*\w", re.ASCII | re.IGNORECASE)


def without_addresses(comment: str) -> str:
    """A reader's words as they may be kept or shown: with no e-mail address."""
    return _ADDRESS.sub("", comment) if "@" in comment else comment


def keyword_key(keyword: str) -> str:
    """What makes two keywords the same: they differ only in case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", keyword).casefold().split())


@dataclass(frozen=True, slots=True)
class Document:
    """An article, a section of a book or a catalogue record, with what editors and readers said."""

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
    published: bool = True
    """An unpublished document teaches the model but is never offered as further reading."""


def content_id(document: Document) -> str:
    """An id for a document that has none. It stays the same when only the keywords change."""
    content = f"{document.title}\0{document.text}".encode(errors="surrogatepass")
    return hashlib.sha256(content).hexdigest()[:16]


def as_document(item: Document | str) -> Document:
    """A bare text is a document with nothing else known."""
    return Document(item) if isinstance(item, str) else item


@dataclass(frozen=True, slots=True)
class Concept:
    """An entry of a vocabulary, which can be suggested with no training example."""

    label: str
    synonyms: Sequence[str] = ()
    uri: str = ""
    notation: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)
    """The preferred label by language code."""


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

    def __getitem__(self, rank: int) -> Suggestion:
        return self.keywords[rank]
