"""The rows of a table, from whatever kind of file, to documents."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from keywright.errors import InputError
from keywright.formats.field_names import check_named, layout_of
from keywright.formats.fields import Fields, placed, without_markup
from keywright.formats.keyword_lists import column_separator, distinct
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.report import Column, Header
from keywright.formats.sources import Source
from keywright.records import Document

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""

HEADER_WITHIN = 30
"""How many rows of titles and notes may stand above the header."""
_SAMPLE = 1000
_GUARDED = re.compile(r"^'(?=[=+@-])")  # As we write a cell that would otherwise be a formula.


@dataclass(frozen=True)
class Table:
    source: Source
    unit: str
    """What a row's number follows in a message: `line`, or `sheet 'Posts', row`."""
    rows: Iterator[Row]
    """The rows that are not empty."""

    @property
    def file(self) -> str:
        return self.source.name

    def place(self, number: int) -> str:
        return f"{self.unit} {number}"


def header_score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many parts of a document the row names; 0 unless the text or title is among them."""
    layout = layout_of([cell[:80] for cell in cells], options)
    return len(layout) if options.suffices(layout) else 0


def split_header(table: Table, score: Callable[[list[str]], int]) -> tuple[Row, Iterator[Row]]:
    """The row near the top that is most like a header, and the rows below it."""
    top = list(islice(table.rows, HEADER_WITHIN))
    if not top:
        return (1, []), iter(())
    scores = [(score(cells), sum(map(bool, cells)) > 1) for _, cells in top]
    at = scores.index(max(scores))
    if not scores[at][0]:
        at = max(range(len(top)), key=lambda at: len(top[at][1]))
    number, names = top[at]
    return (number, [name.strip() for name in names]), chain(top[at + 1 :], table.rows)


def documents(table: Table, options: ReadOptions) -> Found:
    """A database's export repeats a document's row for each keyword: such a run is one."""
    held: Document | None = None
    for found in _one_a_row(table, options):
        if isinstance(found, InputError):
            yield from filter(None, (held, found))
            held = None
        elif held and held.id == found.id != "" and replace(found, keywords=held.keywords) == held:
            held = replace(held, keywords=distinct([*held.keywords, *found.keywords]))
        else:
            yield from filter(None, (held,))
            held = found
    yield from filter(None, (held,))


def _one_a_row(table: Table, options: ReadOptions) -> Found:
    (number, names), rows = split_header(table, lambda cells: header_score(cells, options))
    if not names:
        return
    fields = Fields(names, options)
    sample = list(islice(rows, _SAMPLE))
    parts = {at: part for part, positions in fields.layout.items() for at in positions}
    columns = [
        Column(
            name,
            parts.get(at, ""),
            next((c[at][:200] for _, c in sample if any(c[at : at + 1])), ""),
        )
        for at, name in enumerate(names)
    ]
    table.source.report.add_header(Header(table.file, table.place(number), columns))
    for column in columns:
        if column.example and not column.part:
            hint = "To use one, name it with --text-field, --keywords-field or the like."
            table.source.leave_out("column", "not recognised", column.name, hint=hint)
    check_named(names, options, table.file)
    if not fields.has_text:
        raise fields.no_text(table.file, table.place(number))
    if not options.separator:
        listing = fields.layout.get("keywords", [])
        lists = (cells[at] for _, cells in sample for at in listing if at < len(cells))
        fields = Fields(names, replace(options, separator=column_separator(lists)))
    for number, cells in chain(sample, rows):
        try:
            cells = _cleaned(cells, fields)
            document = fields.document(cells)
        except InputError as error:
            yield placed(error, table.file, table.place(number))
            continue
        # Joined files repeat their header, and a row of dashes is only a rule.
        rule = not (document.text or document.title or re.search(r"\w", "".join(cells)))
        if cells[: len(names)] != names and not rule:
            yield document


def _cleaned(cells: list[str], fields: Fields) -> list[str]:
    width = len(fields.names)
    if any(map(str.strip, cells[width:])):
        raise InputError(
            f"the row has {len(cells)} cells, but the header has {width}",
            hint="Put quotation marks around a cell that holds the separator, or use --skip-bad.",
        )
    cells = [_GUARDED.sub("", cell.strip()) for cell in cells] + [""] * (width - len(cells))
    for at in fields.layout.get("text", ()):
        cells[at] = without_markup(cells[at])
    return cells
