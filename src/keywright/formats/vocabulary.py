"""Vocabularies: SKOS, a table, or a plain list of keywords."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from keywright.formats.field_names import plain_name
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.reading import READERS, explained, opened, unpacked
from keywright.formats.rows import HEADER_WITHIN, Table, split_header
from keywright.formats.sources import Source
from keywright.records import Concept

SKOS_ENDINGS = ("ttl", "n3", "nt", "nq", "trig", "rdf", "xml", "owl", "skos", "jsonld")
_NAMES = {
    "label": "label preflabel preferredlabel keyword keywords term tag tags name subject concept "
    "关键词 關鍵詞 主题词 主題詞 标签 標籤 名称 名稱 词条",
    "synonyms": "synonyms synonym altlabel altlabels alternativelabels hiddenlabel aliases alias "
    "同义词 同義詞 别名 別名",
    "uri": "uri url iri concepturi",
    "notation": "notation code 分类号 分類號",
}
_PART_OF = {name: part for part, names in _NAMES.items() for name in names.split()}
_RULE = re.compile(r"|[-=_*`]{3,}")
_URI = re.compile(r"<\S+>|(?:https?://|urn:)\S+")


def read_vocabulary(
    path: str | os.PathLike[str], *, language: str | None = None, encoding: str | None = None
) -> list[Concept]:
    """The concepts of a vocabulary, labelled in `language` where they have such a label.

    With no language given it is English, or else the one with most labels.
    """
    options = ReadOptions(encoding=encoding)
    with opened(path) as packed, explained(packed):
        source = unpacked(packed)
        if source.ending in SKOS_ENDINGS:
            from keywright.formats import skos

            concepts = skos.concepts(source, language)
        else:
            tables = _tables(source, options)
            concepts = [concept for table in tables for concept in _concepts(table, language)]
    if not concepts:
        hint = "Give SKOS, a table with a 'label' column, or a list with a keyword on each line."
        raise source.error("it holds no concepts", hint=hint)
    return concepts


def _tables(source: Source, options: ReadOptions) -> Iterator[Table]:
    from keywright.formats import delimited

    reader = READERS.get(source.ending or "txt")
    if reader == "workbook":
        from keywright.formats import workbook

        yield from islice(workbook.tables(source, options), 1)
    elif reader == "delimited":
        yield delimited.table(source, options, _header_score)
    elif reader == "plain":
        lines = enumerate(source.lines(options.encoding), 1)
        yield Table(source, "line", ((n, x.split("\t")) for n, x in lines if x.strip()))


def _column(name: str) -> tuple[str, str]:
    """What a column holds, and in which language: `label_en` gives `label` and `en`."""
    if plain_name(name) in _PART_OF:
        return _PART_OF[plain_name(name)], ""
    found = re.fullmatch(r"(.{1,20}?)[_@ ]([a-z]{2,3}(?:-\w+)?)", name.strip().lower())
    return (_PART_OF.get(plain_name(found[1]), ""), found[2]) if found else ("", "")


def _header_score(cells: Sequence[str]) -> int:
    parts = {_column(cell)[0] for cell in cells} - {""}
    return len(parts) if "label" in parts else 0


def _concepts(table: Table, language: str | None) -> Iterator[Concept]:
    top = list(islice(table.rows, HEADER_WITHIN))
    rows = chain(top, table.rows)
    # Further down, a lone `name` or `subject` is a keyword of the list and not its header.
    wide = (cells for at, (_, cells) in enumerate(top) if at == 0 or len(cells) > 1)
    if any(_header_score(cells) for cells in wide if not any(map(_URI.fullmatch, cells))):
        (_, names), body = split_header(Table(table.source, table.unit, rows), _header_score)
        columns = [_column(name) for name in names]
        wanted = choose_language([code for part, code in columns if part == "label"], language)
        found = (_headed_concept(columns, cells, wanted) for _, cells in body)
    else:
        found = (_bare_concept([cell.strip() for cell in cells]) for _, cells in rows)
    tidied = (replace(concept, label=" ".join(concept.label.split())) for concept in found)
    return (concept for concept in tidied if not _RULE.fullmatch(concept.label))


def choose_language(offered: Sequence[str], wanted: str | None) -> str:
    """Among codes in order of merit, the wanted one or a variety of it, or else the first."""
    wanted = (wanted or "en").lower()
    close = (code for code in offered if code.split("-")[0] == wanted.split("-")[0])
    return wanted if wanted in offered else next(chain(close, offered), "")


def _headed_concept(columns: list[tuple[str, str]], cells: list[str], language: str) -> Concept:
    labels: dict[str, str] = {}
    synonyms: list[str] = []
    other: dict[str, str] = {}
    for (part, code), cell in zip(columns, map(str.strip, cells), strict=False):
        if part == "label" and cell:
            labels.setdefault(code, cell)
        elif part == "synonyms":
            synonyms += split_keywords(cell)
        else:
            other[part] = cell
    return Concept(
        labels.get(language) or next(iter(labels.values()), ""),
        distinct(synonyms),
        other.get("uri", "").strip("<>"),
        other.get("notation", ""),
        {code: label for code, label in labels.items() if code},
    )


def _bare_concept(cells: list[str]) -> Concept:
    """Annif's URI, label and notation; or a label and then its synonyms."""
    first, second, third, *_ = [*cells, "", ""]
    if _URI.fullmatch(first):
        return Concept(second, uri=first.strip("<>"), notation=third)
    uri = next(filter(_URI.fullmatch, cells), "")
    return Concept(first, distinct(cell for cell in cells[1:] if cell != uri), uri.strip("<>"))
