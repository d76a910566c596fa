"""The concepts in a table's rows, with a header or in Annif's order without one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from keywright.formats.concept_labels import TaggedLabels, concept_of
from keywright.formats.field_names import plain_name
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.language_tags import choose_language, plain_tag
from keywright.formats.rows import HEADER_WITHIN, Row, Table, headed_rows
from keywright.records import Concept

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
_RULE = re.compile(r"[-=_*]{3,}|`{3,}\w*")
URI = re.compile(r"<\S+>|(?:https?://|urn:)\S+")


def _column(name: str) -> tuple[str, str]:
    """What a column holds, and in which language: `label_en` gives `label` and `en`."""
    name = name.strip().removeprefix("skos:")
    if plain_name(name) in _PART_OF:
        return _PART_OF[plain_name(name)], ""
    found = re.fullmatch(
        r"(?i)(.{1,20}?)(?:[_@ -]| ?[(\[])([a-z]{2,3}(?:[_-]\w+){0,2})[)\]]?", name
    )
    return (_PART_OF.get(plain_name(found[1]), ""), plain_tag(found[2])) if found else ("", "")


def header_score(cells: Sequence[str]) -> int:
    """How many parts of a concept the row names; 0 unless a label or a URI is among them."""
    parts = {_column(cell)[0] for cell in cells} - {""}
    return len(parts) if parts & {"label", "uri"} and not any(map(URI.fullmatch, cells)) else 0


def is_headed(top: Sequence[list[str]]) -> bool:
    """Whether a table that opens with these rows has a header."""
    # Further down, a lone `name` or `subject` is a keyword of the list and not its header.
    wide = (cells for at, cells in enumerate(top) if at == 0 or len(cells) > 1)
    with_uri = [any(URI.fullmatch(cell.strip()) for cell in cells) for cells in top]
    above_uris = len(top) > 1 and len(top[0]) > 1 and not with_uri[0] and all(with_uri[1:])
    return any(map(header_score, wide)) or (
        above_uris and len(top[0]) == len(top[1]) and all(top[0])
    )


def concepts_in(table: Table, language: str | None) -> Iterator[Concept]:
    """The concepts of a table with or without a header, labelled in `language` if possible."""
    top = list(islice(table.rows, HEADER_WITHIN))
    table = replace(table, rows=chain(top, table.rows))
    if headed := is_headed([cells for _, cells in top]):
        found = _headed_concepts(table, language)
    else:
        found = (
            (n, _bare_concept([" ".join(c.split()) for c in cells])) for n, cells in table.rows
        )
    # Above a run of concepts that all have URIs, a line with none is a title or a note.
    with_uris = [number for number, cells in top if any(map(URI.fullmatch, cells))]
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
    (_, names), rows = headed_rows(table, header_score)
    sample = list(islice(rows, HEADER_WITHIN))
    columns = _columns(names, sample)
    for name, (part, _) in zip(names, columns, strict=True):
        if name and not part:
            table.source.leave_out("column", "not used", name)
    wanted = choose_language([tag for part, tag in columns if part == "label"], language)
    for number, cells in chain(sample, rows):
        yield number, _headed_concept(columns, cells, wanted)


def _columns(names: Sequence[str], sample: Sequence[Row]) -> list[tuple[str, str]]:
    """Under names of the owner's own, URIs are known by sight and labels by coming first."""
    columns = list(map(_column, names))
    for part in ("uri", "label"):
        unknown = (at for at, (found, _) in enumerate(columns) if not found)
        for at in unknown if all(found != part for found, _ in columns) else ():
            values = [cells[at] for _, cells in sample if any(cells[at : at + 1])]
            numbers, uris = all(map(str.isdecimal, values)), all(map(URI.fullmatch, values))
            if not numbers and uris == (part == "uri"):
                columns[at] = part, ""
                break
    return columns


def _headed_concept(columns: list[tuple[str, str]], cells: list[str], language: str) -> Concept:
    values: dict[str, TaggedLabels] = {}
    for (part, tag), cell in zip(columns, cells, strict=False):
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
    if URI.fullmatch(first):
        return Concept(second, uri=first.strip("<>"), notation=third)
    uri = next(filter(URI.fullmatch, cells), "")
    return Concept(first, distinct(cell for cell in cells[1:] if cell != uri), uri.strip("<>"))
