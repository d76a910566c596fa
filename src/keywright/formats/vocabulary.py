"""Vocabularies: SKOS, a table, or a plain list of keywords."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from keywright.errors import InputError
from keywright.formats.concept_labels import Labels, concept_of
from keywright.formats.field_names import plain_name
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.language_tags import choose_language, plain_tag
from keywright.formats.options import ReadOptions
from keywright.formats.reading import READERS, explained, opened, unpacked
from keywright.formats.report import ReadReport, reporting
from keywright.formats.rows import HEADER_WITHIN, Row, Table, check_width, split_header
from keywright.formats.sources import Source
from keywright.records import Concept

SKOS_ENDINGS = ("ttl", "n3", "nt", "nq", "trig", "rdf", "xml", "owl", "skos", "jsonld")
_NAMES = {
    "label": "label preflabel preferredlabel keyword keywords term tag tags name subject concept "
    "descriptor heading preferredterm 叙词 敘詞 "
    "关键词 關鍵詞 主题词 主題詞 标签 標籤 名称 名稱 词条",
    "synonyms": "synonyms synonym altlabel altlabels alternativelabels hiddenlabel aliases alias "
    "同义词 同義詞 别名 別名",
    "uri": "uri url iri concepturi",
    "notation": "notation code 分类号 分類號",
    "broader": "broader broaderterm broaderterms bt parent 上位词 上位詞",
    "related": "related relatedterm relatedterms rt 相关词 相關詞",
}
_PART_OF = {name: part for part, names in _NAMES.items() for name in names.split()}
_RULE = re.compile(r"[-=_*`]{3,}")
_URI = re.compile(r"<\S+>|(?:https?://|urn:)\S+")


def read_vocabulary(
    path: str | os.PathLike[str],
    *,
    language: str | None = None,
    encoding: str | None = None,
    report: ReadReport | None = None,
) -> list[Concept]:
    """The concepts of a vocabulary, labelled in `language` where they have such a label.

    With no language given it is English, or else the one with most labels. What is left out is
    counted in `report`, as by `read`.
    """
    with reporting(report) as report, opened(path) as packed, explained(packed):
        source = replace(unpacked(packed), report=report)
        if source.ending in SKOS_ENDINGS:
            from keywright.formats import skos

            concepts = skos.concepts(source, language)
        else:
            concepts = list(concepts_in(_table(source, ReadOptions(encoding=encoding)), language))
        if not concepts:
            hint = (
                "Give SKOS, a table with a 'label' column, or a list with a keyword on each line."
            )
            raise source.error("it holds no concepts", hint=hint)
    return concepts


def _table(source: Source, options: ReadOptions) -> Table:
    from keywright.formats import delimited

    reader = READERS.get(source.ending or "txt")
    if reader == "workbook":
        from keywright.formats import workbook

        return workbook.first_table(source, options, _header_score)
    if reader == "delimited":
        top = list(islice(filter(str.strip, source.lines(options.encoding)), HEADER_WITHIN))
        if not _has_only_tabs(top, source):
            return delimited.table(
                source, options, lambda row: _header_score(row) or any(map(_URI.fullmatch, row))
            )
    lines = enumerate(source.lines(options.encoding) if reader in ("plain", "delimited") else (), 1)
    return Table(source, "line", ((n, line.split("\t")) for n, line in lines if line.strip()))


def _has_only_tabs(top: list[str], source: Source) -> bool:
    """Annif's TSV, like any TSV with no header, has no other separator and no quoting."""
    rows = [[cell.strip('" ') for cell in re.split(r"[\t,;|]", line)] for line in top]
    if _is_headed(rows):
        return False
    if any(_URI.fullmatch(cell) for cells in rows for cell in cells):
        return any("\t" in line and any(map(_URI.fullmatch, line.split("\t"))) for line in top)
    return source.ending != "csv"


def _column(name: str) -> tuple[str, str]:
    """What a column holds, and in which language: `label_en` gives `label` and `en`."""
    name = name.strip().removeprefix("skos:")
    if plain_name(name) in _PART_OF:
        return _PART_OF[plain_name(name)], ""
    found = re.fullmatch(
        r"(?i)(.{1,20}?)(?:[_@ -]| ?[(\[])([a-z]{2,3}(?:[_-]\w+){0,2})[)\]]?", name
    )
    return (_PART_OF.get(plain_name(found[1]), ""), plain_tag(found[2])) if found else ("", "")


def _header_score(cells: Sequence[str]) -> int:
    parts = {_column(cell)[0] for cell in cells} - {""}
    return len(parts) if parts & {"label", "uri"} and not any(map(_URI.fullmatch, cells)) else 0


def _is_headed(top: Sequence[list[str]]) -> bool:
    # Further down, a lone `name` or `subject` is a keyword of the list and not its header.
    wide = (cells for at, cells in enumerate(top) if at == 0 or len(cells) > 1)
    with_uri = [any(_URI.fullmatch(cell.strip()) for cell in cells) for cells in top]
    above_uris = len(top) > 1 and len(top[0]) > 1 and not with_uri[0] and all(with_uri[1:])
    return any(map(_header_score, wide)) or (
        above_uris and len(top[0]) == len(top[1]) and all(top[0])
    )


def concepts_in(table: Table, language: str | None) -> Iterator[Concept]:
    """The concepts of a table with or without a header, labelled in `language` if possible."""
    top = list(islice(table.rows, HEADER_WITHIN))
    table = replace(table, rows=chain(top, table.rows))
    if headed := _is_headed([cells for _, cells in top]):
        found = _headed_concepts(table, language)
    else:
        found = (
            (n, _bare_concept([" ".join(c.split()) for c in cells])) for n, cells in table.rows
        )
    # Above a run of concepts that all have URIs, a line with none is a title or a note.
    with_uris = [number for number, cells in top if any(map(_URI.fullmatch, cells))]
    run = with_uris == [number for number, _ in top[-len(with_uris) :]] and len(with_uris) > 1
    first = with_uris[0] if run and not headed else 0
    for number, concept in found:
        if number < first and not concept.uri:
            table.source.leave_out("row", "above the concepts", concept.label, table.place(number))
        elif not concept.label:
            table.source.leave_out("row", "having no label", place=table.place(number))
        elif not _RULE.fullmatch(concept.label):
            yield concept


def _headed_concepts(table: Table, language: str | None) -> Iterator[tuple[int, Concept]]:
    (_, names), rows = split_header(table, _header_score)
    sample = list(islice(rows, HEADER_WITHIN))
    columns = _columns(names, sample)
    for name, (part, _) in zip(names, columns, strict=True):
        if name and not part:
            table.source.leave_out("column", "not used", name)
    wanted = choose_language([tag for part, tag in columns if part == "label"], language)
    for number, cells in chain(sample, rows):
        try:
            check_width(cells, len(names))
        except InputError as error:
            hint = "Put quotation marks around a cell that holds the separator."
            raise table.source.error(error.problem, table.place(number), hint) from None
        if [cell.strip() for cell in cells] != names:
            yield number, _headed_concept(columns, cells, wanted)


def _columns(names: Sequence[str], sample: Sequence[Row]) -> list[tuple[str, str]]:
    """Under names of the owner's own, URIs are known by sight and labels by coming first."""
    columns = list(map(_column, names))
    for part in ("uri", "label"):
        unknown = (at for at, (found, _) in enumerate(columns) if not found)
        for at in unknown if all(found != part for found, _ in columns) else ():
            values = [cells[at].strip() for _, cells in sample if any(cells[at : at + 1])]
            numbers, uris = all(map(str.isdecimal, values)), all(map(_URI.fullmatch, values))
            if not numbers and uris == (part == "uri"):
                columns[at] = part, ""
                break
    return columns


def _headed_concept(columns: list[tuple[str, str]], cells: list[str], language: str) -> Concept:
    values: dict[str, Labels] = {}
    for (part, tag), cell in zip(columns, map(str.strip, cells), strict=False):
        texts = split_keywords(cell) if part in ("synonyms", "broader", "related") else [cell]
        values.setdefault(part, []).extend((tag, text) for text in texts if text)

    def plain(part: str) -> tuple[str, ...]:
        return tuple(text.strip("<>") for _, text in values.get(part, ()))

    return concept_of(
        values.get("label", []),
        values.get("synonyms", []),
        language,
        uri="".join(plain("uri")[:1]),
        notation="".join(plain("notation")[:1]),
        broader=plain("broader"),
        related=plain("related"),
    )


def _bare_concept(cells: list[str]) -> Concept:
    """Annif's URI, label and notation; or a label and then its synonyms."""
    first, second, third, *_ = [*cells, "", ""]
    if _URI.fullmatch(first):
        return Concept(second, uri=first.strip("<>"), notation=third)
    uri = next(filter(_URI.fullmatch, cells), "")
    return Concept(first, distinct(cell for cell in cells[1:] if cell != uri), uri.strip("<>"))
