"""EPUB 2 and 3: the files of the spine, cut at their headings or by the table of contents."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from keywright.formats import sections
from keywright.formats.decoding import declared_encoding
from keywright.formats.folders import Package, opened_package
from keywright.formats.html_text import parse, sections_of
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sections import Section
from keywright.formats.sources import Source
from keywright.formats.xml.parsing import Element, local, tree
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_APPARATUS = (
    "cover titlepage halftitlepage imprint colophon copyright-page toc landmarks loi lot index "
    "noteref backlink pagebreak"
)
_NOT_THE_WORK = ", ".join(f'[epub\\:type~="{kind}"]' for kind in _APPARATUS.split())
# An HTML parser would take XHTML's `<title/>` to be open until the end of the file.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)(\s[^<>]*)?/>")

Contents = dict[str, dict[str, Section]]
"""The table of contents: by file and then by fragment, the section that starts there."""


def read(source: Source, options: ReadOptions) -> Found:
    with opened_package(source, "an EPUB book") as package:
        root_file = tree(package.part("META-INF/container.xml")).find(".//{*}rootfile")
        home = "" if root_file is None else root_file.get("full-path", "")
        description = tree(package.part(home))
        items = {item.get("id"): item for item in description.iterfind("{*}manifest/{*}item")}
        spine = [items.get(ref.get("idref")) for ref in description.iterfind("{*}spine/{*}itemref")]
        names = [
            _resolved(home, item.get("href", ""))
            for item in spine
            if item is not None and "html" in item.get("media-type", "html")
        ]
        _check_unlocked(package, names)
        contents = _contents(package, home, list(items.values()))
        parts = _joined(package, list(dict.fromkeys(names)), contents)
    if not any(part.paragraphs for part in parts):
        raise source.error("it has no text", hint="If its pages are pictures, run OCR on them.")
    whole = Document(
        id=source.id,
        title=line_of(description.find("{*}metadata//{*}title")),
        keywords=[line_of(subject) for subject in description.iterfind("{*}metadata//{*}subject")],
    )
    depth = sections.BOOK_DEPTH if options.depth is None else options.depth
    yield from sections.documents(parts, whole, depth)


def _resolved(base: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(link)))


def _check_unlocked(package: Package, names: list[str]) -> None:
    if listing := package.members.get("META-INF/encryption.xml"):
        locked = tree(listing).iter("{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked} & set(names):
            raise package.source.error("it is locked with DRM", hint="Use a copy without it.")


def _contents(package: Package, home: str, items: list[Element]) -> Contents:
    contents: Contents = {}
    listings = [item for item in items if "nav" in item.get("properties", "").split()]
    listings += [item for item in items if "dtbncx" in item.get("media-type", "")]
    name = _resolved(home, listings[0].get("href", "")) if listings else ""
    if name in package.members:
        for link, section in _entries(tree(package.members[name])):
            file, _, fragment = link.partition("#")
            contents.setdefault(_resolved(name, file), {}).setdefault(unquote(fragment), section)
    return contents


def _entries(listing: Element) -> Iterator[tuple[str, Section]]:
    menu = listing.find(".//{*}nav")
    for entry in (listing if menu is None else menu).iter("{*}li", "{*}navPoint"):
        level = 1 + sum(local(outer) == local(entry) for outer in entry.iterancestors())
        if (link := entry.find("{*}a")) is not None:
            yield link.get("href", ""), Section(line_of(link), level)
        elif (link := entry.find("{*}content")) is not None:
            yield link.get("src", ""), Section(line_of(entry.find("{*}navLabel")), level)


def _body(page: Source) -> LexborNode | None:
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", page.text(declared_encoding(page.head())))
    document = parse(text)
    for node in document.css(_NOT_THE_WORK):
        node.decompose(recursive=False)
    return document.css_first("body")


def _joined(package: Package, names: list[str], contents: Contents) -> list[Section]:
    """Headings divide the book where it has them; many books only style their titles."""
    pages = {name: sections_of(_body(package.part(name))) for name in names}
    listed = [pages[name] for name in names if name in contents]
    levels = Counter(page[1].level for page in listed if len(page) > 1)
    by_headings = 2 * levels.total() >= sum(any(p.paragraphs for p in page) for page in listed)
    book = [Section()]
    for name, page in pages.items():
        starts = contents.get(name, {})
        if not by_headings:
            page = sections_of(_body(package.part(name)), starts=starts)
        lead, *rest = page
        start = starts.get("") or (None if rest else next(iter(starts.values()), None))
        if start and not (by_headings and rest) and (lead.paragraphs or not by_headings):
            level = levels.most_common(1)[0][0] if by_headings and levels else start.level
            book.append(Section(start.heading, level))
        book[-1].paragraphs += [text for text in lead.paragraphs if text != book[-1].heading]
        book += rest
    return book
