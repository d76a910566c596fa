"""Word documents: paragraphs and tables as they read with all changes accepted."""

import re

from keywright.formats import sections
from keywright.formats.folders import Package, opened_package
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sections import Section
from keywright.formats.sources import Source
from keywright.formats.xml.parsing import Element, local, tree
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_TITLE, _CONTENTS, _BODY = -1, -2, 0
"""What a paragraph is, where it is not a heading of level 1 to 9."""
_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback", "rt", "pPr", "txbxContent")
_INDEX_ENTRY = re.compile(r'\bXE\s+"([^":]+)')


def read(source: Source, options: ReadOptions) -> Found:
    with opened_package(source, "a Word document") as package:
        main = next((n for n in package.members if re.fullmatch(r"word/document\d*\.xml", n)), "")
        parts, title = _sections(tree(package.part(main or "word/document.xml")), _styles(package))
        core = package.members.get("docProps/core.xml")
        properties = {local(child): line_of(child) for child in tree(core)} if core else {}
    sections.lift_keyword_lines(parts)
    whole = Document(
        id=source.id,
        title=title or properties.get("title", ""),
        keywords=split_keywords(properties.get("keywords", ""), options.separator),
        category=properties.get("category", ""),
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


def _styles(package: Package) -> dict[str, int]:
    """The kind of each style. Its id differs with Word's language, but its name does not."""
    part = package.members.get("word/styles.xml")
    kinds: dict[str, int] = {}
    for style in tree(part).iterfind("{*}style") if part else ():
        kind = _kind_by_name(_value(style, "{*}name")) or _outline_level(style)
        inherited = kinds.get(_value(style, "{*}basedOn"), _BODY)
        kinds[_attribute(style, "styleId")] = max(inherited, _BODY) if kind is None else kind
    return kinds


def _kind_by_name(name: str) -> int:
    if heading := re.fullmatch(r"(?i)heading ?([1-9])", name):
        return int(heading[1])
    if re.fullmatch(r"(?i)(toc|index) ?(\d|heading)", name):
        return _CONTENTS
    return _TITLE if name.lower() == "title" else _BODY


def _sections(document: Element, styles: dict[str, int]) -> tuple[list[Section], str]:
    parts, title = [Section()], ""
    for block in document.iter("{*}p"):
        if next(block.iterancestors("{*}Fallback", "{*}del", "{*}moveFrom"), None) is not None:
            continue
        style = _value(block, "{*}pPr/{*}pStyle")
        kind = _outline_level(block) or styles.get(style) or _kind_by_name(style)
        lines = list(filter(None, map(sections.paragraph, _text(block).split("\n"))))
        if kind == _TITLE and not title:
            title = " ".join(lines)
        elif kind > 0 and lines:
            parts.append(Section(" ".join(lines), kind))
        elif kind != _CONTENTS:
            parts[-1].paragraphs += lines
        codes = "".join(code.text or "" for code in block.iter("{*}instrText"))
        parts[-1].keywords += _INDEX_ENTRY.findall(codes)
    return parts, title


def _text(element: Element) -> str:
    name = local(element)
    if name == "t":
        return element.text or ""
    if name in _UNSEEN or element.find("{*}rPr/{*}vanish") is not None:
        return ""
    return _MARKS.get(name) or "".join(map(_text, element))
