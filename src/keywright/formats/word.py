"""Word documents: paragraphs and tables as they read with all changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from keywright.formats import sections
from keywright.formats.dates import iso_date
from keywright.formats.folders import Package, opened_package
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sections import Section
from keywright.formats.sources import Found, Source
from keywright.formats.xml.parsing import Element, local, tree
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_TITLE, _CONTENTS, _BODY = -1, -2, 0
"""What a paragraph is, where it is not a heading of level 1 to 9."""
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GONE = ("{*}del", "{*}moveFrom", "{*}Fallback")
_UNSEEN = ("del", "moveFrom", "Fallback", "rt", "pPr", "txbxContent")
_NOTES = ("footnote", "endnote")
# The primary term ends at a colon, unless a backslash stands before it.
_INDEX_ENTRY = re.compile(r'\bXE\s+(?:["“]((?:\\.|[^"”:\\])+)|([^\s"“:\\]+))')


@dataclass(frozen=True, slots=True)
class _Styles:
    kinds: dict[str, int]
    """What a paragraph in each style is. A style's id differs with Word's language."""
    hidden: set[str]


def read(source: Source, options: ReadOptions) -> Found:
    """The file as one document, or a book's sections."""
    with opened_package(source, "a Word document") as package:
        main = next((n for n in package.members if re.fullmatch(r"word/document\d*\.xml", n)), "")
        document = tree(package.part(main or "word/document.xml"))
        parts, title = _sections(document, _styles(package), _notes(package))
        core = package.members.get("docProps/core.xml")
        properties = {local(child): line_of(child) for child in tree(core)} if core else {}
    for _ in document.iter("{*}altChunk"):
        source.leave_out("passage", "held in an embedded file", hint="Save it again with Word.")
    sections.lift_keyword_lines(parts)
    whole = Document(
        id=source.id,
        title=title or properties.get("title", ""),
        keywords=split_keywords(properties.get("keywords", ""), options.separator),
        category=properties.get("category", ""),
        date=iso_date(properties.get("created")),
    )
    yield from sections.documents(parts, whole, sections.depth_for(parts, options.depth))


def _value(parent: Element, path: str) -> str:
    found = parent.find(path)
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _outline_level(styled: Element) -> int | None:
    level = _value(styled, "{*}pPr/{*}outlineLvl")
    return (int(level) + 1) % 10 if re.fullmatch(r"\d", level) else None


def _is_hidden(styled: Element, otherwise: bool) -> bool:
    """The property is a switch, which a run may also turn off."""
    switch = styled.find("{*}rPr/{*}vanish")
    return otherwise if switch is None else _attribute(switch, "val") not in ("0", "false", "off")


def _styles(package: Package) -> _Styles:
    part = package.members.get("word/styles.xml")
    styles = _Styles({}, set())
    for style in tree(part).iterfind("{*}style") if part else ():
        name, base = _attribute(style, "styleId"), _value(style, "{*}basedOn")
        kind = _kind_by_name(_value(style, "{*}name")) or _outline_level(style)
        styles.kinds[name] = max(styles.kinds.get(base, _BODY), _BODY) if kind is None else kind
        if _is_hidden(style, base in styles.hidden):
            styles.hidden.add(name)
    return styles


def _notes(package: Package) -> dict[tuple[str, str], Element]:
    """Footnotes and endnotes, by the name and id of the element that refers to each."""
    return {
        (f"{kind}Reference", _attribute(note, "id")): note
        for kind in _NOTES
        if (part := package.members.get(f"word/{kind}s.xml"))
        for note in tree(part)
    }


def _kind_by_name(name: str) -> int:
    if heading := re.fullmatch(r"(?i)heading ?([1-9])", name):
        return int(heading[1])
    if re.fullmatch(r"(?i)(toc|index) ?(\d|heading)", name):
        return _CONTENTS
    return _TITLE if name.lower() == "title" else _BODY


def _sections(
    document: Element, styles: _Styles, notes: dict[tuple[str, str], Element]
) -> tuple[list[Section], str]:
    parts, title = [Section()], ""
    for block in _paragraphs(document, notes):
        style = _value(block, "{*}pPr/{*}pStyle")
        kind = _outline_level(block) or styles.kinds.get(style) or _kind_by_name(style)
        text = _text(block, styles, style in styles.hidden)
        lines = list(filter(None, map(sections.paragraph, text.split("\n"))))
        if kind == _TITLE and not title:
            title = " ".join(lines)
        elif kind > 0 and lines:
            parts.append(Section(" ".join(lines), kind))
        elif kind != _CONTENTS:
            parts[-1].paragraphs += lines
        parts[-1].keywords += _index_entries(block)
    return parts, title


def _standing(parent: Element, *names: str) -> Iterator[Element]:
    """The elements of these names, but for deleted ones and second copies for older programs."""
    found = parent.iter(*(f"{{*}}{name}" for name in names))
    return (each for each in found if next(each.iterancestors(*_GONE), None) is None)


def _paragraphs(document: Element, notes: dict[tuple[str, str], Element]) -> Iterator[Element]:
    """Each paragraph, followed by those of its notes."""
    for found in _standing(document, "p", *(f"{kind}Reference" for kind in _NOTES)):
        if local(found) == "p":
            yield found
        elif (note := notes.pop((local(found), _attribute(found, "id")), None)) is not None:
            yield from _standing(note, "p")


def _index_entries(block: Element) -> list[str]:
    """A field's code is in an attribute, or in runs that may break it anywhere."""
    codes = "".join(
        (code.text or "") if local(code) == "instrText" else f" {_attribute(code, 'instr')} "
        for code in _standing(block, "instrText", "fldSimple", "fldChar")
    )
    entries = (quoted or bare for quoted, bare in _INDEX_ENTRY.findall(codes))
    return [re.sub(r"\\(.)", r"\1", entry) for entry in entries]


def _text(element: Element, styles: _Styles, hidden: bool) -> str:
    """`hidden` is what the paragraph's style makes of a run that says nothing itself."""
    name = local(element)
    if name == "t":
        return element.text or ""
    if name == "r":
        styled = bool(styles.hidden) and _value(element, "{*}rPr/{*}rStyle") in styles.hidden
        if _is_hidden(element, hidden != styled):
            return ""
    prompt = name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None
    if name in _UNSEEN or prompt:
        return ""
    return _MARKS.get(name) or "".join(_text(child, styles, hidden) for child in element)
