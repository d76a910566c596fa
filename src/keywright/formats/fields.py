"""A record of named values, such as a row or a JSON object, to a document."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import orjson

from keywright.errors import InputError
from keywright.formats import statuses
from keywright.formats.comment_records import comments_of
from keywright.formats.field_names import layout_of, listed, part_of, plain_name
from keywright.formats.keyword_lists import (
    ListStyle,
    distinct,
    labelled,
    split_keywords,
    split_uris,
)
from keywright.formats.options import ReadOptions
from keywright.formats.report import Column, Header
from keywright.formats.sources import Source, in_memory
from keywright.formats.threads import thread
from keywright.formats.values import (
    DAY_AND_MONTH,
    as_counts,
    as_date,
    as_items,
    as_label,
    as_text,
    as_uris,
    without_references,
)
from keywright.records import Document

_EXAMPLE = 200
_MOST_SHAPES = 4096
NAMING = "To use one, name it with --text-field, --keywords-field or the like."
_ANNIF_KEYS = {"text", "document_id", "metadata", "subjects"}


def _trimmed(value: Any) -> str:
    return as_text(value).strip()


def _prose(value: Any) -> str:
    return "\n\n".join(map(as_text, value)) if isinstance(value, list) else as_text(value)


def _texts(value: Any) -> list[str]:
    return [as_label(item, ("text", "title")) for item in as_items(value)]


def as_keywords(value: Any, separator: str | None = None) -> list[str]:
    """The keywords of a list, or of a text that lists them."""
    return _keywords(value, partial(split_keywords, separator=separator))


def _keywords(value: Any, split: Callable[[str], list[str]]) -> list[str]:
    if value is False:  # as in `tags: false`, by which themes are told to show none
        return []
    if not isinstance(value, list | tuple):
        cell = as_text(value)
        return split(cell if cell.startswith('["') else without_references(cell))
    return [
        keyword
        for item in value
        if (keyword := (item if isinstance(item, str) else as_label(item)).strip())
    ]


def _has_uris(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(i, dict) and "uri" in i for i in value)


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "id": _trimmed,
    "title": _trimmed,
    "text": _prose,
    "reactions": as_counts,
    "url": _trimmed,
    "headings": _texts,
    "chapter": lambda value: list(filter(None, [_trimmed(as_label(value, ("title", "name")))])),
    "matter": lambda value: value if value in ("front", "back") else "",
    "uris": as_uris,
    "cleared": as_keywords,
    "withdrawn": lambda value: str(value).lower() == "true",
}
# How two values for the same field of a document are put together. Otherwise the first holds.
_JOINERS: dict[str, Callable[[Any, Any], Any]] = {
    "text": lambda first, second: f"{first}\n\n{second}",
    "title": lambda first, second: f"{first} {second}",
    "id": lambda first, second: f"{first}/{second}",
    "category": lambda first, second: f"{first}/{second}",
    "keywords": lambda first, second: distinct(first + second),
    "rejected": lambda first, second: distinct(first + second),
    "comments": lambda first, second: first + second,
    "uris": lambda first, second: second | first,
}
Step = Callable[[Any, dict[str, Any]], None]
"""Puts what a value says among the fields of a document."""


def _put(fields: dict[str, Any], name: str, value: Any) -> None:
    if not value:
        return
    if name not in fields:
        fields[name] = value
    elif name in _JOINERS:
        fields[name] = _JOINERS[name](fields[name], value)


class Fields:
    """Makes documents from records that have these names, which are looked up only once.

    `source` is told of what is left out. `sample` has rows that show how keywords are listed.
    """

    def __init__(
        self,
        names: Sequence[str],
        options: ReadOptions,
        source: Source | None = None,
        sample: Sequence[Sequence[str]] = (),
    ) -> None:
        self.names = names
        self.layout = layout_of(names, options, record=True)
        self.has_text = options.suffices(self.layout)
        self._options, self._source = options, source or in_memory(b"", "")
        listing = self.layout.get("keywords", ())
        self._style = ListStyle.of(
            without_references(row[at]) for row in sample for at in listing if at < len(row)
        )
        self.parts = {at: part for part, positions in self.layout.items() for at in positions}
        """The part that each position holds."""
        self._steps = [
            (at, self._step(part, names[at]))
            for part, positions in self.layout.items()
            for at in positions
            if part != "verbatim"
        ]

    def no_text(self, file: str = "", place: str = "") -> InputError:
        """The error for names among which no document can be found."""
        return InputError(
            f"there is no text or title among {listed(self.names) or 'its fields'}",
            file=file,
            place=place,
            hint="Call it 'text', or name it with --text-field.",
        )

    def document(self, values: Sequence[Any]) -> Document:
        """The document of a record that has a value, or None, for each of the names."""
        fields: dict[str, Any] = {}
        for at, step in self._steps:
            if (value := values[at]) is not None and value != "":
                try:
                    step(value, fields)
                except TypeError as wanted:
                    raise InputError(f"{self.names[at]!r} must hold {wanted}") from None
        if fields.get("withdrawn"):
            fields["published"] = False
        return Document(**fields)

    def _step(self, part: str, name: str) -> Step:
        if part in ("keywords", "rejected"):
            return partial(self._put_keywords, part, self._splitter(name))
        if part in statuses.PARTS:
            return partial(self._put_status, part)
        own = {"category": self._category, "comments": self._comments, "date": self._date}
        convert, field = own.get(part) or _CONVERTERS[part], part.replace("chapter", "headings")
        return lambda value, fields: _put(fields, field, convert(value))

    def _splitter(self, name: str) -> Callable[[str], list[str]]:
        if self._options.separator:
            return partial(split_keywords, separator=self._options.separator)
        if plain_name(name) == "subjecturis":
            return split_uris
        return ListStyle("||").split if name.lower().startswith("dc.") else self._style.split

    def _put_keywords(
        self, part: str, split: Callable[[str], list[str]], value: Any, fields: dict[str, Any]
    ) -> None:
        if not _has_uris(value):
            _put(fields, part, _keywords(value, split))
            return
        uris = (as_text(item.get("uri")) if isinstance(item, dict) else "" for item in value)
        keywords, by_label = labelled(zip(map(as_label, value), uris, strict=True))
        _put(fields, part, keywords)
        _put(fields, "uris", by_label)

    def _put_status(self, part: str, value: Any, fields: dict[str, Any]) -> None:
        public = statuses.is_public(part, value, self._options.public, self._source)
        # That a record has no password, or is not hidden, does not publish it.
        if not public or part not in ("private", "password"):
            fields["published"] = public and fields.get("published", True)
        if part == "status" and statuses.is_trashed(value):
            fields["withdrawn"] = True
        if part == "published" and not isinstance(value, bool):
            _put(fields, "date", as_date(value))

    def _category(self, value: Any) -> str:
        first, *others = (value or [""]) if isinstance(value, list) else [value]
        for other in others:
            self._source.leave_out("category name", "not a document's first", _category_path(other))
        return _category_path(first)

    def _comments(self, value: Any) -> list[str]:
        items = as_items(value)
        if all(isinstance(item, str) for item in items):
            return list(items)
        return thread(comment for item in items for comment in comments_of(item, self._source))

    def _date(self, value: Any) -> str:
        if not (date := as_date(value)):
            self._source.leave_out("date", "not understood", str(value))
        elif len(date) == 4 and DAY_AND_MONTH.match(str(value)):
            self._source.leave_out(
                "month", "ambiguous", str(value), hint="Write dates as 2024-03-09."
            )
        return date


def example_of(value: Any) -> str:
    """The opening of a value, as a preview shows it. Empty for a blank one."""
    return "" if value in (None, [], {}) else str(value).strip()[:_EXAMPLE]


def report_columns(
    source: Source, place: str, columns: Sequence[Column], kind: str, hint: str = NAMING
) -> None:
    """Say how the columns or keys were understood, and name those whose values were not used."""
    source.report.add_header(Header(source.name, place, columns))
    for number, column in enumerate(columns, 1):
        if column.example and not column.part:
            source.leave_out(kind, "not used", column.name or f"number {number}", hint=hint)


class Objects:
    """Makes documents from JSON objects, whose keys may differ from one to the next."""

    def __init__(self, options: ReadOptions, source: Source | None = None) -> None:
        self._options, self._source = options, source
        self._by_keys: dict[tuple[str, ...], Fields] = {}
        self.columns: dict[str, Column] = {}
        """Every key seen so far."""
        self._unseen: dict[tuple[str, ...], list[str]] = {}  # keys that have had no value yet

    def document(self, record: Any) -> Document:
        """The document of an object, or of a bare text."""
        if not isinstance(record, dict):
            if isinstance(record, str):
                return Document(record)
            raise InputError("a document must be an object", hint='Write {"text": "…"}.')
        if isinstance(record.get("metadata"), dict):
            record = self._flattened(record)
        keys = tuple(record)
        if (fields := self._by_keys.get(keys)) is None:
            if len(self._by_keys) >= _MOST_SHAPES:
                self._by_keys, self._unseen = {}, {}
            fields = self._by_keys[keys] = Fields(keys, self._options, self._source)
            self._unseen[keys] = list(keys)
        if self._unseen[keys]:
            self._note(record, keys, fields)
        if not fields.has_text:
            raise fields.no_text()
        return fields.document(tuple(record.values()))

    def _flattened(self, record: dict[str, Any]) -> dict[str, Any]:
        """Annif keeps a title in `metadata`, and also keywords that are no subjects."""
        annif = "subjects" in record or _ANNIF_KEYS.issuperset(record)
        apart = ("keywords", "topics", "accepted") if annif else ()
        if self._options.keywords_field:
            apart = ()
        inner = {
            f"metadata.{key}" if part_of(key) in apart else key: value
            for key, value in record["metadata"].items()
        }
        return inner | {key: value for key, value in record.items() if key != "metadata"}

    def _note(self, record: dict[str, Any], keys: tuple[str, ...], fields: Fields) -> None:
        blank = [key for key in self._unseen[keys] if not example_of(record[key])]
        if len(blank) == len(self._unseen[keys]) < len(keys):
            return
        self._unseen[keys] = blank
        for at, key in enumerate(keys):
            known = self.columns.get(key)
            if (known and not known.example) or (not known and len(self.columns) < _MOST_SHAPES):
                self.columns[key] = Column(key, fields.parts.get(at, ""), example_of(record[key]))


def to_document(record: Any) -> Document:
    """Check a JSON object and make a document of it. It keeps the id that it has, or none."""
    document = Objects(ReadOptions()).document(record)
    try:
        orjson.dumps(document)
    except orjson.JSONEncodeError:
        hint = "Send whole characters: half of a surrogate pair is not one."
        raise InputError("the document is not valid Unicode", hint=hint) from None
    return document


def placed(error: InputError, file: str, place: str) -> InputError:
    """The error of one record, with where the record is."""
    hint = error.hint or "Correct it, or pass over bad records with --skip-bad."
    return InputError(error.problem, file=file, place=place, hint=hint)


def _category_path(category: Any) -> str:
    """Hexo writes a category with those above it as a list within the list."""
    names = category if isinstance(category, list) else [category]
    return "/".join(as_label(name).strip() for name in names)
