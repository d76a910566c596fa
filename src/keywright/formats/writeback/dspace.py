"""Keywords into the `dc.subject` column of a DSpace export, which DSpace can import again."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from keywright.errors import InputError
from keywright.formats import delimited
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback.edits import Edit, Editable, Place, Retagging, exact_text
from keywright.records import Document, Span

HEADER = re.compile(rb"""(?:^|[,;\t"\xbf])dc\.title\b""")
"""Finds in a table's first line that it is from DSpace."""
_SUBJECTS = re.compile(r'"?dc\.subject(?:\[[\w-]*\])?"?')
_BETWEEN = "||"
_UNMARKED = (
    "%s: a table cannot mark a keyword as a machine's. Check the new ones before you train on it."
)


def opened(source: Source, options: ReadOptions) -> Editable:
    """The table's text, and a place for each of its rows."""
    text, encoding = exact_text(source.content(), options.encoding, source)
    header, *rows = _rows(text)
    names = [text[start:end].lstrip("\ufeff") for start, end in header]
    columns = [at for at, name in enumerate(names) if _SUBJECTS.fullmatch(name)]
    if not columns:
        raise source.error("it has no column dc.subject", hint="Add an empty one.")
    documents = []
    for found in delimited.read(source, replace(options, encoding=encoding, keywords_field=None)):
        if isinstance(found, InputError):
            raise found
        documents.append(found)
    if len(documents) != len(rows) or any(len(row) != len(header) for row in rows):
        hint = "Export it from DSpace again, and tag that file."
        raise source.error("its rows are not one to an item, each with every column", hint=hint)

    def filled(cell: Span) -> bool:
        return bool(text[cell[0] : cell[1]].strip('" '))

    columns.sort(key=lambda at: -sum(filled(row[at]) for row in rows))

    caution = cache(partial(logging.getLogger("keywright").warning, _UNMARKED, source.name))

    def place(document: Document, row: list[Span]) -> Place:
        cell = next((row[at] for at in columns if filled(row[at])), row[columns[0]])
        return Place(document, partial(_edits, text, cell, caution), _spelling)

    return Editable(text, encoding, list(map(place, documents, rows)))


def _rows(text: str) -> Iterator[list[Span]]:
    """Where the cells of each row lie that is not empty. A spreadsheet may change the separator."""
    first = text[:10_000].partition("\n")[0]
    separator = max(",;\t", key=first.count)
    row: list[Span] = []
    for cell in re.finditer(
        rf'(\ufeff?"(?:[^"]++|"")*+"|[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)', text
    ):
        row.append(cell.span(1))
        if cell[2] != separator:
            if text[row[0][0] : row[-1][1]].strip(f'{separator}" '):
                yield row
            row = []


def _spelling(keyword: str) -> str:
    """DSpace parts values at `||` and an authority at `::`, and a spreadsheet runs a formula."""
    return "" if re.search(r"\||::|^[=+@-]", keyword) else keyword


def _edits(text: str, cell: Span, caution: Callable[[], None], change: Retagging) -> Iterator[Edit]:
    if change.added:
        caution()
        old = text[cell[0] : cell[1]]
        inner = old[1:-1] if old.startswith('"') else old.replace('"', '""')
        words = [inner] * bool(inner.strip()) + [word.replace('"', '""') for word in change.added]
        yield Edit(*cell, f'"{_BETWEEN.join(words)}"')
