"""Excel and OpenDocument workbooks: every visible sheet that has a text column."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from keywright.formats import rows
from keywright.formats.field_names import listed
from keywright.formats.folders import opened_package
from keywright.formats.limits import MOST_CELLS, SPARE_CELLS
from keywright.formats.options import ReadOptions
from keywright.formats.rows import Row, Table
from keywright.formats.sources import Found, Source
from keywright.formats.values import as_text

_FILLED = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")


def read(source: Source, options: ReadOptions) -> Found:
    """The documents of each sheet that holds a table of them."""
    sheets, scores = [], []
    for table in tables(source, options):
        sheet, score = _with_score(table, lambda cells: rows.header_score(cells, options))
        if score >= 0:
            sheets.append(sheet)
            scores.append(score)
    # A sheet of notes may well have a cell that says `Description`, but no more than that.
    least = max(1, min(2, max(scores, default=0)))
    chosen = [sheet for sheet, score in zip(sheets, scores, strict=True) if score >= least]
    for sheet in sheets:
        if any(sheet is other for other in chosen or sheets[:1]):
            yield from rows.documents(sheet, options)
        else:
            _leave_out(sheet, "having no table of documents", "Read one with --sheet.")


def first_table(source: Source, options: ReadOptions, score: Callable[[list[str]], int]) -> Table:
    """The sheet with the best header, for a file that should hold one table."""
    sheets = [_with_score(table, score) for table in tables(source, options)]
    filled = [(table, merit) for table, merit in sheets if merit >= 0]
    best, _ = max(filled, key=lambda sheet: sheet[1], default=(Table(source, "row", iter(())), 0))
    for table, _ in filled:
        if table is not best:
            _leave_out(table, "not the main table")
    return best


def _with_score(table: Table, score: Callable[[list[str]], int]) -> tuple[Table, int]:
    """The table still unread, and the score of its likeliest header; -1 if it is empty."""
    top = list(islice(table.rows, rows.HEADER_WITHIN))
    merit = max((score(cells) for _, cells in top), default=-1)
    return replace(table, rows=chain(top, table.rows)), merit


def _leave_out(sheet: Table, why: str, hint: str = "") -> None:
    sheet.source.leave_out("sheet", why, place=sheet.unit.removesuffix(", row"), hint=hint)


def tables(source: Source, options: ReadOptions) -> Iterator[Table]:
    """Each visible sheet, or the one that the options name."""
    if source.head(2) == b"PK":
        _check_extent(source)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content()))
        for name in _sheet_names(book, source, options.sheet):
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            yield Table(source, f"sheet {name!r}, row", _rows(cells))
    except PasswordError:
        raise source.error("it is locked with a password", hint="Save it without.") from None
    except CalamineError as error:
        problem = f"it is damaged, or not a workbook ({error})"
        raise source.error(problem, hint="Open it and save it as .xlsx or .csv.") from None


def _sheet_names(book: CalamineWorkbook, source: Source, wanted: str | None) -> list[str]:
    if wanted is None:
        shown = SheetVisibleEnum.Visible
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == shown]
        for name in book.sheet_names:
            if name not in visible:
                source.leave_out("sheet", "hidden", name, hint="Read one with --sheet.")
        return visible
    names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
    if not names:
        hint = f"Give --sheet one of: {listed(book.sheet_names)}."
        raise source.error(f"there is no sheet called {wanted!r}", hint=hint)
    return names


def _rows(cells: Iterable[list[Any]]) -> Iterator[Row]:
    for number, values in enumerate(cells, 1):
        if values.count("") == len(values):
            continue
        row = [str(value) if isinstance(value, bool) else as_text(value) for value in values]
        if any(map(str.strip, row)):
            yield number, row


def _check_extent(source: Source) -> None:
    """A sheet is loaded as a full grid, so one stray cell in its far corner would fill memory."""
    with opened_package(source, "a workbook") as package:
        for name, member in package.members.items():
            if not name.endswith(".xml") or "sheets/" not in name:
                continue
            height = width = count = 0
            for found in _FILLED.finditer(member.content()):
                count += 1
                height, width = max(height, int(found[2])), max(width, _column_number(found[1]))
            if height * width > min(MOST_CELLS, SPARE_CELLS + 20 * count):
                raise source.error(
                    f"a sheet's {count:,} cells lie over {height:,} rows and {width:,} columns",
                    hint="Clear the stray cells far from the table, or save it as CSV.",
                )


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
