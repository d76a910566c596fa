"""The rows of a table, from whatever kind of file, to documents."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from keywright.errors import InputError
from keywright.formats.field_names import check_named, layout_of
from keywright.formats.fields import Fields, example_of, placed, report_columns
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.report import Column
from keywright.formats.sources import Found, Source
from keywright.formats.values import without_markup, without_references
from keywright.records import Document

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""

HEADER_WITHIN = 30
"""How many rows of titles and notes may stand above the header."""
SAMPLE = 1000
"""How many rows show how a table lists its keywords."""
_QUOTE_IT = "Put quotation marks around a cell that holds the separator"
_TOTAL = re.compile(
    r"""\W*+ (?: (?:grand[ ]|sub[- ]?)?totals? | sum | summe | gesamt
               | [合总總小共]\s*[计計] | [总總][数數] | 共(?=\s*\d) )
    (?: [\W\d] | (?:row|item|record|post|article)s? | [条條篇项項行个個] | 记录 | 記錄 )*+""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    """A file's or a sheet's rows, which can be read once."""

    source: Source
    unit: str
    """What a row's number follows in a message: `line`, or `sheet 'Posts', row`."""
    rows: Iterator[Row]
    """The rows that are not empty."""

    @property
    def file(self) -> str:
        """What messages call its file."""
        return self.source.name

    def place(self, number: int) -> str:
        """What messages call the row with this number."""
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
    for above, _ in top[:at]:
        table.source.leave_out("row", "above the header", place=table.place(above))
    return (number, [name.strip() for name in names]), chain(top[at + 1 :], table.rows)


def headed_rows(table: Table, score: Callable[[list[str]], int]) -> tuple[Row, Iterator[Row]]:
    """As `split_header`, for a table in which a bad row is a bad file.

    The cells are trimmed, and a header that is repeated is passed over.
    """
    header, rows = split_header(table, score)

    def checked() -> Iterator[Row]:
        for number, cells in rows:
            if problem := _too_wide(cells, len(header[1])):
                raise table.source.error(problem, table.place(number), f"{_QUOTE_IT}.")
            if (cells := [cell.strip() for cell in cells]) != header[1]:
                yield number, cells

    return header, checked()


def documents(table: Table, options: ReadOptions) -> Found:
    """The documents of a table, with an error in place of each row that is none."""
    return pooled(_one_a_row(table, options))


def pooled(rows: Found) -> Found:
    """A database's export repeats a document's row for each keyword: such a run is one."""
    held: Document | None = None
    for found in rows:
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
    sample = list(islice(rows, SAMPLE))
    fields = Fields(names, options, table.source, [cells for _, cells in sample])
    columns = [
        Column(name, fields.parts.get(at, ""), _example(sample, at))
        for at, name in enumerate(names)
    ]
    unseen = [at for at, column in enumerate(columns) if not column.part and not column.example]
    try:
        check_named(names, options, table.file)
        if not fields.has_text:
            raise fields.no_text(table.file, table.place(number))
        for row in chain(sample, rows):
            for at in unseen:
                if example := _example([row], at):
                    columns[at] = replace(columns[at], example=example)
            yield from _of_row(row, table, fields)
    finally:
        report_columns(table.source, table.place(number), columns, "column")


def _example(rows: Sequence[Row], at: int) -> str:
    return next(filter(None, (example_of(cells[at]) for _, cells in rows if at < len(cells))), "")


def _of_row(row: Row, table: Table, fields: Fields) -> Found:
    number, cells = row
    if cells[0].lstrip("\ufeff").strip() == fields.names[0] and _is_header(cells, fields.names):
        return  # Joined files repeat their header.
    if _is_total(cells):
        table.source.leave_out("row", "holding only totals", place=table.place(number))
        return
    try:
        document = fields.document(_cleaned(cells, fields))
    except InputError as error:
        yield placed(error, table.file, table.place(number))
        return
    if document.text or document.title or _says_more(document, cells):
        yield document
    elif re.search(r"\w", "".join(cells)):  # A row of dashes is only a rule.
        table.source.leave_out("row", "holding no text", place=table.place(number))


def _is_header(cells: list[str], names: Sequence[str]) -> bool:
    return [cell.strip() for cell in cells[1 : len(names)]] == list(names[1:])


def _is_total(cells: list[str]) -> bool:
    """Whether a row opens with `Total` or `合计`, and has only figures after that."""
    first = next(filter(str.strip, cells), "")
    return bool(_TOTAL.match(first) and _TOTAL.fullmatch(" ".join(cells)))


def _says_more(document: Document, cells: list[str]) -> bool:
    """Whether a row with no text is about a document, and no total or note below the table."""
    bare = replace(document, id="") == Document() and "true" not in map(str.lower, cells)
    return not bare or (len(cells) > 1 and bool(re.fullmatch(r"\S*\d\S*|\w{1,2}", document.id)))


def cell_text(part: str, cell: str) -> str:
    """What a cell is taken to say. Content systems export HTML, and people leave spaces."""
    if part == "text":
        return without_markup(cell.strip())
    return without_references(cell.strip()) if part in ("title", "category") else cell.strip()


def _too_wide(cells: Sequence[str], width: int) -> str:
    """The problem of a row with more cells than its header: they are not where they seem to be."""
    beyond = any(map(str.strip, cells[width:]))
    return f"the row has {len(cells)} cells, but the header has {width}" if beyond else ""


def _cleaned(cells: list[str], fields: Fields) -> list[str]:
    width = len(fields.names)
    if problem := _too_wide(cells, width):
        raise InputError(problem, hint=f"{_QUOTE_IT}, or use --skip-bad.")
    cells = cells[:width] + [""] * (width - len(cells))
    if any(cells[at].lower() == "true" for at in fields.layout.get("verbatim", ())):
        return cells
    return [cell_text(fields.parts.get(at, ""), cell) for at, cell in enumerate(cells)]
