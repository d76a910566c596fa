"""CSV and TSV, with whatever separator the file has, and Annif's TSV with no header."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from keywright.errors import InputError
from keywright.formats.keyword_lists import split_uris
from keywright.formats.limits import LARGEST_PIECE
from keywright.formats.options import OnBad, ReadOptions
from keywright.formats.rows import HEADER_WITHIN, Row, Table, documents, header_score
from keywright.formats.sources import Found, Source
from keywright.records import Document

FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
"""The opening of a cell that we write with `'` before it, so that no spreadsheet runs it."""
_SEPARATORS = ",\t;|，"
_ANNIF_LINE = re.compile(r"[^\t]*\t\s*(?:(?:<[^\s<>]+>|[a-z][a-z\d+.-]*:\S+)(?:\s+|$))+")


def read(source: Source, options: ReadOptions) -> Found:
    """The documents of a table, with an error in place of each row that cannot be read."""
    if _is_annif_corpus(top_lines(source, options), options):
        yield from _annif_corpus(source, options)
        return
    bad: deque[InputError] = deque()
    rows = table(source, options, lambda cells: header_score(cells, options), bad.append)
    for found in chain(documents(rows, options), [None]):
        while bad:
            yield bad.popleft()
        if found:
            yield found


def top_lines(source: Source, options: ReadOptions) -> list[str]:
    """The first lines that are not blank, among which a header would be."""
    return list(islice(filter(str.strip, source.lines(options.encoding)), HEADER_WITHIN))


def _is_annif_corpus(top: list[str], options: ReadOptions) -> bool:
    """It has no header: no line above its first text with URIs names the columns."""
    for line in top:
        if _ANNIF_LINE.fullmatch(line):
            return True
        for separator in _SEPARATORS:
            names = list(filter(str.strip, line[:10_000].split(separator)))
            parted = len(names) > 1 and (separator == "\t" or "\t" not in line)
            if parted and header_score(names, options):
                return False
    return False


def _annif_corpus(source: Source, options: ReadOptions) -> Found:
    for number, line in enumerate(source.lines(options.encoding), 1):
        text, tab, uris = line.partition("\t")
        if tab and line.strip():
            yield Document(text.strip(), keywords=split_uris(uris))
        elif line.strip():
            hint = "Write the text, a tab and the URIs, or pass over bad lines with --skip-bad."
            yield source.error("there is no tab after the text", f"line {number}", hint)


def table(
    source: Source,
    options: ReadOptions,
    score: Callable[[list[str]], int],
    on_bad: OnBad | None = None,
) -> Table:
    """The file's rows, split by the separator that gives the best header.

    A line that is no row raises an error, unless `on_bad` is there to be told.
    """
    top = top_lines(source, options)

    def merit(separator: str) -> tuple[int, int]:
        rows = [next(_reader([line[:10_000]], separator)) for line in top]
        best = max(rows, key=score, default=[])
        return score(best), len(best) * (separator != "，")

    usual = "," if (options.input_format or source.ending) == "csv" else "\t"
    separator = max(chain(usual, _SEPARATORS), key=merit)
    # In a table that Keywright wrote, even a carriage return in a cell is part of the text.
    exact = any('"verbatim"' in line for line in top[:1])
    lines = enumerate(source.lines(options.encoding, keep_returns=exact), 1)

    def rows() -> Iterator[Row]:
        for number, cells in _rows(lines, separator):
            if cells is None:
                error = source.error(
                    "a quotation mark opens a cell and is not closed where the cell ends",
                    f"line {number}",
                    'Close it, and write a quotation mark inside a cell twice (""). '
                    "To go on without it, add --skip-bad.",
                )
                if not on_bad:
                    raise error
                on_bad(error)
            elif any(map(str.strip, cells)):
                yield number, list(map(_unguarded, cells))

    return Table(source, "line", rows())


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(
    lines: Iterator[tuple[int, str]], separator: str
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's number and cells, or None where a quotation mark is out of place.

    The lines that an open quotation would swallow are read again, and count if they are whole rows.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_PIECE))
    again: deque[tuple[int, str]] = deque()
    width = doubted = 0

    def following(taken: list[tuple[int, str]]) -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, None)):
            taken.append(line)
            yield line[1]

    while first := (again.popleft() if again else next(lines, None)):
        number, line = first
        if number == 1 and re.fullmatch(r'(?i)"?sep=.?"?\W*', line):
            continue
        taken: list[tuple[int, str]] = []
        cells = _row(line, following(taken), separator) if '"' in line else line.split(separator)
        if taken and (
            not cells or "".join(cells).count("\n") < len(taken) or _too_wide(cells, width)
        ):
            again.extendleft(reversed(taken))
            doubted = max(doubted, taken[-1][0])
            yield number, None
        elif cells is None or (number <= doubted and line.strip() and len(cells) != width):
            yield number, None
        else:
            width = max(width, len(cells))
            yield number, cells


def _too_wide(cells: list[str], width: int) -> bool:
    return width > 1 and any(cells[width:])


def _row(line: str, later: Iterator[str], separator: str) -> list[str] | None:
    """The row that starts on this line; None if its quotation marks do not pair."""
    try:
        return next(_reader((f"{each}\n" for each in chain([line], later)), separator, strict=True))
    except csv.Error:
        # As in `"Hamlet" revisited`, or a space after the closing mark: harmless within a line.
        if line.count('"') % 2:
            return None
        return line.split("\t") if separator == "\t" else next(_reader([line], separator))
