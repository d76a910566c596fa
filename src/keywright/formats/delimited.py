"""CSV and TSV, with whatever separator the file has, and Annif's TSV with no header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from keywright.formats.keyword_lists import split_keywords
from keywright.formats.limits import LARGEST_PIECE
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.rows import HEADER_WITHIN, Row, Table, documents, header_score
from keywright.formats.sources import Source
from keywright.records import Document

_SEPARATORS = ",\t;|，"
_ANNIF_LINE = re.compile(r"[^\t]*\t\s*(?:(?:<[^\s<>]+>|(?:https?|urn):\S+)(?:\s+|$))+")


def read(source: Source, options: ReadOptions) -> Found:
    top = _top(source, options)
    headed = any(header_score(line.split("\t"), options) for line in top)
    if not headed and any(map(_ANNIF_LINE.fullmatch, top)):
        return _annif_corpus(source, options)
    return documents(table(source, options, lambda cells: header_score(cells, options)), options)


def _top(source: Source, options: ReadOptions) -> list[str]:
    return list(islice(filter(str.strip, source.lines(options.encoding)), HEADER_WITHIN))


def _annif_corpus(source: Source, options: ReadOptions) -> Found:
    for number, line in enumerate(source.lines(options.encoding), 1):
        text, tab, uris = line.partition("\t")
        if tab and line.strip():
            keywords = split_keywords(" ".join(uri.strip("<>") for uri in uris.split()), " ")
            yield Document(text.strip(), keywords=keywords)
        elif line.strip():
            hint = "Write the text, a tab and the URIs, or pass over bad lines with --skip-bad."
            yield source.error("there is no tab after the text", f"line {number}", hint)


def table(source: Source, options: ReadOptions, score: Callable[[list[str]], int]) -> Table:
    """The file's rows, split by the separator that gives the best header."""
    top = _top(source, options)

    def merit(separator: str) -> tuple[int, int]:
        rows = [next(_reader([line[:10_000]], separator)) for line in top]
        best = max(rows, key=score, default=[])
        return score(best), len(best) * (separator != "，")

    usual = "," if (options.input_format or source.ending) == "csv" else "\t"
    separator = max(chain(usual, _SEPARATORS), key=merit)
    return Table(source, "line", _rows(source, options, separator))


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(source: Source, options: ReadOptions, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_PIECE))
    lines = enumerate(source.lines(options.encoding), 1)
    for number, line in lines:
        if '"' not in line:
            cells = line.split(separator)
        else:
            cells = _quoted_row(line, (later for _, later in lines), separator)
        if not cells:
            raise source.error(
                "a quotation mark opens a cell and is not closed where the cell ends",
                f"line {number}",
                'Close it, and write a quotation mark inside a cell twice ("").',
            )
        if any(map(str.strip, cells)) and not line.lower().startswith("sep="):
            yield number, cells


def _quoted_row(line: str, later: Iterator[str], separator: str) -> list[str]:
    """The row that starts on this line; none if an open quotation would swallow other rows."""
    taken = [line]

    def lines() -> Iterator[str]:
        yield line + "\n"
        for following in later:
            taken.append(following)
            yield following + "\n"

    try:
        return next(_reader(lines(), separator, strict=True))
    except csv.Error:
        # As in `"Hamlet" revisited`, or a space after the closing mark: harmless within a line.
        if len(taken) > 1 or line.count('"') % 2:
            return []
        return line.split("\t") if separator == "\t" else next(_reader([line], separator))
