"""A file of annotators' judgements: a row for each article, annotator and term."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from keywright.errors import InputError
from keywright.formats import ReadOptions, delimited, json_records
from keywright.formats.field_names import plain_name
from keywright.formats.fields import placed
from keywright.formats.reading import explained, opened, reader_of, unpacked
from keywright.formats.rows import headed_rows
from keywright.formats.sources import Source
from keywright.formats.values import as_text

_COLUMNS = {
    "id": "articleid documentid docid talkid id article document talk 文章 文章编号 编号",
    "annotator": "annotator judge assessor rater 标注者 標註者 标注人",
    "keyword": "keyword keyphrase term phrase keywords interest interests 关键词 關鍵詞",
    "relevance": "relevance relevant grade judgement judgment label 相关度 相關度",
}
_VERDICTS = dict.fromkeys(("yes", "y", "true", "x", "是"), "1") | dict.fromkeys(
    ("no", "n", "false", "", "否"), "0"
)
_HINT = "Give the columns id, annotator and keyword, and relevance if not every row is an interest."


@dataclass(frozen=True, slots=True)
class Judgement:
    """How much one annotator is interested in a term, having read one article; 0 is not at all."""

    id: str
    annotator: str
    keyword: str
    relevance: float = 1.0


def read_judgements(path: str | os.PathLike[str], encoding: str | None = None) -> list[Judgement]:
    """From CSV, TSV, a workbook, JSON or JSON Lines."""
    judgements: list[Judgement] = []
    with opened(path) as packed, explained(packed):
        source = unpacked(packed)
        for place, record in _records(source, ReadOptions(encoding=encoding)):
            try:
                judgements += _judgements(record)
            except InputError as error:
                raise placed(error, source.name, place) from None
            except TypeError:
                raise source.error("a value is neither text nor a number", place) from None
    if not judgements:
        raise InputError("it holds no judgements", file=str(path), hint=_HINT)
    return judgements


def _records(source: Source, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    match reader_of(source, options):
        case "json_records":
            records, unit = json_records.records(source, options)
            yield from ((f"{unit} {number}", record) for number, record in records)
            return
        case "workbook":
            from keywright.formats import workbook

            tables = list(islice(workbook.tables(source, options), 1))
        case _:
            tables = [delimited.table(source, options, lambda cells: len(_layout(cells)))]
    for table in tables:
        (_, names), rows = headed_rows(table, lambda cells: len(_layout(cells)))
        for number, cells in rows:
            yield table.place(number), dict(zip_longest(names, cells, fillvalue=""))


def _layout(names: Sequence[str]) -> dict[str, str]:
    """Which of the names holds each part of a judgement."""
    given = {plain_name(name[:80]): name for name in names}
    found = {
        part: [given[n] for n in usual.split() if n in given] for part, usual in _COLUMNS.items()
    }
    return {part: names[0] for part, names in found.items() if names}


def _judgements(record: Any) -> list[Judgement]:
    if isinstance(record, InputError):
        raise record
    layout = _layout(list(record)) if isinstance(record, Mapping) else {}
    values = {part: record[name] for part, name in layout.items()}
    for part in ("id", "annotator", "keyword"):
        if part not in values or (part != "keyword" and not as_text(values[part]).strip()):
            raise InputError(f"the {part} is missing", hint=_HINT)
    article, annotator = (as_text(values[part]).strip() for part in ("id", "annotator"))
    relevance = _relevance(values.get("relevance", 1))
    keywords = values["keyword"] if isinstance(values["keyword"], list) else [values["keyword"]]
    terms = filter(None, (as_text(keyword).strip() for keyword in keywords))
    return [Judgement(article, annotator, term, relevance) for term in terms]


def _relevance(value: Any) -> float:
    written = "" if value is None else str(value).strip().lower()
    try:
        relevance = float(_VERDICTS.get(written, written).replace(",", "."))
    except ValueError:
        relevance = -1
    if not 0 <= relevance <= 100:
        raise InputError(f"the relevance is {written[:40]!r}", hint="Give yes, no, or 0 to 100.")
    return relevance
