"""What a program gives as documents: texts, `Document`s, dicts, frames and missing values."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat
from numbers import Real
from typing import Any, Protocol

from keywright.errors import InputError
from keywright.formats.concept_tables import concepts_in
from keywright.formats.field_names import check_named
from keywright.formats.fields import Fields, Objects, as_keywords, example_of, report_columns
from keywright.formats.frames import FrameRows, opened_frame
from keywright.formats.keyword_lists import ListStyle
from keywright.formats.options import ReadOptions
from keywright.formats.report import Column, ReadReport, accepted, reporting
from keywright.formats.rows import SAMPLE, Table, pooled
from keywright.formats.sources import Found, Source, without_file
from keywright.formats.values import as_text
from keywright.records import Concept, Document, wrong_type


class _Tabular(Protocol):
    @property
    def columns(self) -> Any: ...


DocumentLike = Document | str | Mapping[str, Any] | None
"""One document, its text, a record such as `{"title": …, "tags": …}`, or a missing value."""

Documents = Iterable[DocumentLike] | _Tabular | Mapping[str, Any] | Document
"""Any iterable of those, a data frame, a series, a dict of columns, or just one document."""

Items = FrameRows | Iterable[Any]

_USUAL, _DECISIONS = ReadOptions(), ReadOptions(by_id=True)
_NAMING = "Rename it, or name it in `keywright.read(rows, text_field=…, keywords_field=…)`."
_BLANKS: dict[str, Any] = {"text": "", "title": "", "category": "", "date": "", "matter": ""}
_BLANKS |= dict.fromkeys(("keywords", "rejected", "comments", "headings", "cleared"), ())
_NOTHING = Document()


def as_document(item: DocumentLike) -> Document:
    """What a caller gave as one document, checked. A missing value is a document with no text."""
    if isinstance(item, str):
        return Document(item)
    if isinstance(item, Document):
        return _checked(item)
    if isinstance(item, list | set | Iterator) or hasattr(type(item), "columns"):
        hint = "For several, use the function whose name ends in `_many`."
        raise InputError(f"a {type(item).__name__} is not one document", hint=hint)
    return _document(item, Objects(_USUAL))


def as_documents(given: Documents) -> Iterator[Document]:
    """A document for each item or row, in order, so that results line up with what was given."""
    return accepted(partial(_found, _items(given), _USUAL), None, None)


def as_collection(given: Documents, *, decisions: bool = False) -> Iterator[Document]:
    """The documents that `collected` finds. `decisions` on stored ones need only their ids."""
    options = _DECISIONS if decisions else _USUAL
    return accepted(partial(collected, _items(given), options), None, None)


def table_of(given: Any) -> Items:
    """The rows of a frame, or dicts. Anything else is refused, since a text may be a path."""
    items = _items(given)
    if isinstance(items, FrameRows):
        return items
    top = list(islice(items := iter(items), 1))
    if not all(isinstance(item, Mapping) for item in top):
        raise InputError(f"`read` takes one path or a table, not a {type(given).__name__}")
    return chain(top, items)


def collected(items: Items, options: ReadOptions, report: ReadReport) -> Found:
    """The documents, as from a file: blanks are left out, and a frame's repeated rows are one."""

    def filled() -> Found:
        for position, item in enumerate(_found(items, options, report)):
            if isinstance(item, InputError) or item.text or item != _NOTHING:
                yield item
            else:
                report.leave_out("row", "holding no text", f"position {position}")

    return pooled(filled()) if isinstance(items, FrameRows) else filled()


def as_concepts(given: Any) -> list[Concept]:
    """A vocabulary of `Concept`s or labels, or of a frame's rows or dicts as in a table file."""
    items = _items(given)
    if isinstance(items, FrameRows):
        lone = items.series or len(items.names) == 1
        items = [r[0] if lone else dict(zip(items.names, r, strict=True)) for r in items.rows]
    listed = [item for item in items if not is_missing(item)]
    records = [plain_value(item) for item in listed if isinstance(item, Mapping)]
    found = [
        i if isinstance(i, Concept) else Concept(i) for i in listed if not isinstance(i, Mapping)
    ]
    names = list(dict.fromkeys(chain(*records)))
    rows = chain([names], ([_cell(record.get(name)) for name in names] for record in records))
    with reporting() as report:
        table = Table(_source(report), "position", enumerate(rows, -1))
        return [*found, *(concepts_in(table, None) if names else ())]


def _cell(value: Any) -> str:
    return json.dumps(value) if isinstance(value, list | dict | bool) else as_text(value)


def as_keyword_lists(given: Any) -> Iterator[list[str]]:
    """Each entry's keywords, from a list or from a cell such as `tea; trade`, as in a table."""
    frame = opened_frame(given) if hasattr(given, "columns") else None
    if frame and len(given.columns) > 1:
        raise InputError("keywords must be in one column, or in a matrix of zeros and ones")
    values = [plain_value(row[0]) for row in frame.rows] if frame else plain_value(list(given))
    style = ListStyle.of(value for value in values[:SAMPLE] if isinstance(value, str))
    for position, value in enumerate(values):
        if not isinstance(value, str | list | None):
            problem = f"keywords must be a list or a text, not {value!r:.60}"
            raise InputError(problem, place=f"position {position}")
        yield style.split(value) if isinstance(value, str) else as_keywords(value)


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN, or the `NA` or `NaT` of pandas."""
    if isinstance(value, Real):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def plain_value(value: Any) -> Any:
    """A value as JSON would give it, with None for a missing one, or in a list an empty text."""
    if isinstance(value, str):
        return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, list | tuple | set | frozenset):
        items = value if isinstance(value, Sequence) else sorted(value, key=str)
        return ["" if item is None else item for item in map(plain_value, items)]
    if isinstance(value, Mapping):
        pairs = ((str(key), plain_value(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item is not None}
    return None if is_missing(value) else value


def _items(given: Any) -> Items:
    if isinstance(given, list | tuple | Iterator) and not hasattr(given, "_asdict"):
        return given
    if isinstance(given, Mapping):
        return _records_of_columns(given)
    if isinstance(given, Document | str | bytes | tuple | os.PathLike):
        return [given]
    if frame := opened_frame(given):
        return frame
    if not isinstance(given, Iterable):
        raise _no_document(given)
    return given


def _records_of_columns(given: Mapping[Any, Any]) -> Iterable[Any]:
    """A dict in which every value is a list holds columns. Any other is one record."""
    columns = given.values()
    if not columns or not all(
        isinstance(column, Collection) and not isinstance(column, str | bytes | Mapping)
        for column in columns
    ):
        return [given]
    if len(set(map(len, columns))) > 1:
        raise InputError("the columns differ in length", hint="Put a single record in a list.")
    return map(dict, map(zip, repeat(given), zip(*columns, strict=True)))


def _source(report: ReadReport) -> Source:
    return without_file("the input", report)


def _found(items: Items, options: ReadOptions, report: ReadReport) -> Found:
    if not isinstance(items, FrameRows):
        return _of_items(items, options, _source(report))
    if not items.series:
        return _of_frame(items, options, _source(report))
    # A series holds texts, or else whole records.
    records = (
        row[0]
        if isinstance(row[0], Mapping | Document)
        else dict(zip(items.names, row, strict=True))
        for row in items.rows
    )
    return _of_items(records, options, _source(report))


def _of_items(items: Iterable[Any], options: ReadOptions, source: Source) -> Found:
    objects = Objects(options, source)
    for position, item in enumerate(items):
        try:
            yield _document(item, objects)
        except InputError as error:
            yield _placed(error, position)
    if objects.columns:
        report_columns(source, "", list(objects.columns.values()), "key", _NAMING)
        check_named(list(objects.columns), options, "")


def _of_frame(frame: FrameRows, options: ReadOptions, source: Source) -> Found:
    names, rows = frame.names, (list(map(plain_value, row)) for row in frame.rows)
    if not names:
        return
    sample = list(islice(rows, SAMPLE))
    cells = [[value if isinstance(value, str) else "" for value in row] for row in sample]
    fields = Fields(names, options, source, cells)
    check_named(names, options, "")
    if not fields.has_text:
        raise _reworded(fields.no_text())
    examples = [""] * len(names)
    for position, row in enumerate(chain(sample, rows)):
        if not all(examples):
            examples = [seen or example_of(new) for seen, new in zip(examples, row, strict=True)]
        try:
            yield fields.document(row)
        except InputError as error:
            yield _placed(error, position)
    columns = [Column(n, fields.parts.get(at, ""), examples[at]) for at, n in enumerate(names)]
    report_columns(source, "", columns, "column", _NAMING)


def _document(item: Any, objects: Objects) -> Document:
    if isinstance(item, Document):
        return _checked(item)
    if isinstance(item, str):
        return Document(item)
    if is_missing(item):
        return _NOTHING
    record = item._asdict() if hasattr(item, "_asdict") else item
    if not hasattr(record, "keys"):  # which a row of pandas or of sqlite3 has, as a dict does
        raise _no_document(item)
    try:
        return objects.document({str(key): plain_value(v) for key, v in dict(record).items()})
    except InputError as error:
        raise _reworded(error) from None


def _checked(document: Document) -> Document:
    for name, blank in _BLANKS.items():
        value = getattr(document, name)
        if type(value) is type(blank):
            continue
        if is_missing(value):
            document = replace(document, **{name: blank})
        elif isinstance(value, str) != isinstance(blank, str):
            raise wrong_type(name, value, blank)
    return replace(document, id="") if is_missing(document.id) else document


def _no_document(item: Any) -> InputError:
    hint = "Give a text, a dict or a `Document`; `keywright.read` makes documents from a file."
    return InputError(f"a value of type {type(item).__name__} is not a document", hint=hint)


def _reworded(error: InputError) -> InputError:
    """The same error, for a caller who has no command-line options to give."""
    return InputError(error.problem, hint=_NAMING) if "--" in error.hint else error


def _placed(error: InputError, position: int) -> InputError:
    return InputError(error.problem, place=f"position {position}", hint=error.hint)
