"""Excel and OpenDocument workbooks: every visible sheet that has a text column."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from keywright.formats import rows
from keywright.formats.field_names import listed
from keywright.formats.fields import as_text
from keywright.formats.folders import opened_package
from keywright.formats.limits import MOST_CELLS
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.rows import Row, Table
from keywright.formats.sources import Source


def read(source: Source, options: ReadOptions) -> Found:
    sheets, scores = [], []
    for table in tables(source, options):
        top = list(islice(table.rows, rows.HEADER_WITHIN))
        if top:
            sheets.append(replace(table, rows=chain(top, table.rows)))
            scores.append(max(rows.header_score(cells, options) for _, cells in top))
    # A sheet of notes may well have a cell that says `Description`, but no more than that.
    least = max(1, min(2, max(scores, default=0)))
    chosen = [sheet for sheet, score in zip(sheets, scores, strict=True) if score >= least]
    for sheet in chosen or sheets[:1]:
        yield from rows.documents(sheet, options)


def tables(source: Source, options: ReadOptions) -> Iterator[Table]:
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
        return [sheet.name for sheet in book.sheets_metadata if sheet.visible == shown]
    names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
    if not names:
        hint = f"Give --sheet one of: {listed(book.sheet_names)}."
        raise source.error(f"there is no sheet called {wanted!r}", hint=hint)
    return names


def _rows(cells: list[list[Any]]) -> Iterator[Row]:
    for number, values in enumerate(cells, 1):
        row = [str(value) if isinstance(value, bool) else as_text(value) for value in values]
        if any(map(str.strip, row)):
            yield number, row


def _check_extent(source: Source) -> None:
    """A sheet is loaded as a full grid, so one stray cell in its far corner would fill memory."""
    with opened_package(source, "a workbook") as package:
        for name, member in package.members.items():
            if not name.endswith(".xml") or "sheets/" not in name:
                continue
            height = width = 0
            filled = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
            for found in filled.finditer(member.content()):
                height = max(height, int(found[2]))
                width = max(width, _column_number(found[1]))
            if height * width > MOST_CELLS:
                raise source.error(
                    f"a sheet spans more than {MOST_CELLS:,} cells",
                    hint="Clear the stray cells far from the table, or save it as CSV.",
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
