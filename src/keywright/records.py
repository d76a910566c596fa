"""What goes in and what comes out of every job."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import Field, dataclass, field, fields, is_dataclass
from enum import IntEnum
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Protocol, cast, overload

from keywright.errors import InputError
from keywright.presenting import frame_of, html_of, values_of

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

    def __iter__(self) -> Iterator[Any]:
        """The keyword and the score, so that `for word, score in result` works."""
        return iter((self.keyword, self.score))


class Ranked:
    """What every job gives: a list, best first, that turns into Python's usual shapes."""

    __slots__ = ()
    _LIST: ClassVar[str] = "keywords"
    """The field that holds the list."""

    def to_dict(self) -> dict[str, Any]:
        """What `--format jsonl` writes for this result, ready for `json.dumps`."""
        return as_record(self)

    def to_pairs(self) -> list[tuple[str, float]]:
        """Each keyword, or each related post's id, with its score."""
        entries = getattr(self, self._LIST)
        return [(e.keyword if isinstance(e, Suggestion) else e.id, e.score) for e in entries]

    def to_frame(self, library: str | None = None) -> Any:
        """A data frame with a row for each entry, as `keywright.to_frame` gives for many."""
        return to_frame([self], library)

    def _repr_html_(self) -> str:
        return html_of(self)


@dataclass(slots=True)
class Result(Ranked):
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


_ALWAYS = frozenset({"id", "keywords", "keyword", "score", "spans", "related"})
_PLAIN = frozenset({str, int, bool, type(None), type(UNSTATED)})
_EMPTY: tuple[object, ...] = (None, "", [], {})
_DECIMALS = 6
_SCALE = 10.0**_DECIMALS


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    names = [field.name for field in fields(kind) if not field.name.startswith("_")]
    first: tuple[str, ...] = ("id",)
    if kind is Document:
        first = ("id", "title")
        names = [name for name in names if name not in ("path", "etag")]
    return (*(name for name in first if name in names), *(n for n in names if n not in first))


def as_record(item: Any) -> dict[str, Any]:
    """A document, a result or any other dataclass as JSON would hold it, less its empty fields."""
    record: dict[str, Any] = {}
    for name in _field_names(item.__class__):
        value = getattr(item, name)
        if type(value) not in _PLAIN:
            value = _plain(value)
        if value or name in _ALWAYS or value not in _EMPTY:
            record[name] = value
    if isinstance(item, Document):
        if item.published is UNSTATED:
            del record["published"]
        if not item.withdrawn:
            del record["withdrawn"]
        if not item.title:
            record["text"] = item.text
    return record


def _suggestion(suggestion: Suggestion) -> dict[str, Any]:
    """Spelt out, because a large job writes millions of them."""
    spans = suggestion.spans
    record: dict[str, Any] = {
        "keyword": suggestion.keyword,
        "score": (float(suggestion.score) * _SCALE + 0.5) // 1 / _SCALE,  # `round` is far slower
        "spans": [[int(start), int(end)] for start, end in spans] if len(spans) else [],
    }
    if suggestion.known is not None:
        record["known"] = bool(suggestion.known)
    if suggestion.uri:
        record["uri"] = suggestion.uri
    if suggestion.why and (why := as_record(suggestion.why)):
        record["why"] = why
    return record


def _plain(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [_suggestion(item) if type(item) is Suggestion else _plain(item) for item in value]
    if is_dataclass(value):
        return as_record(value)
    if isinstance(value, float):
        return round(float(value), _DECIMALS)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return _plain(value.tolist())
    return value if isinstance(value, str) else [_plain(item) for item in value]


def to_frame(results: Iterable[Ranked] | Ranked, library: str | None = None) -> Any:
    """One data frame for many results, with a row for each keyword or related post.

    `position` counts the results from 0, and so gives each row's place in the input. `library` is
    `pandas`, `polars` or `pyarrow`; by default the first of them that is installed.
    """
    rows, name = [], "keyword"
    for position, result in enumerate([results] if isinstance(results, Ranked) else results):
        if not isinstance(result, Ranked):
            raise InputError(f"a {type(result).__name__} is not a result")
        id, category = getattr(result, "id", ""), getattr(result, "category", "")
        for rank, entry in enumerate(getattr(result, result._LIST), 1):
            row = values_of(entry)
            if "id" in row:
                name = f"{result._LIST}_id"
                row[name] = row.pop("id")
            rows.append({"position": position, "id": id, "rank": rank, **row, "category": category})
    return frame_of(rows, ("position", "id", "rank", name, "score"), library)
