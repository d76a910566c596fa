"""EPUB 2 and 3: the files of the spine, cut at their headings or by the table of contents."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from keywright.formats import sections
from keywright.formats.dates import iso_date
from keywright.formats.declared import page_text
from keywright.formats.folders import Package, opened_package
from keywright.formats.html_text import parse, sections_of
from keywright.formats.options import ReadOptions
from keywright.formats.sections import Section
from keywright.formats.sources import Found, Source
from keywright.formats.xml.parsing import Element, local, tree
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_APPARATUS = (
    "cover titlepage halftitlepage imprint colophon copyright-page toc landmarks loi lot index "
    "noteref backlink pagebreak"
)
_NOT_THE_WORK = ", ".join(
    f'[epub\\:type~="{kind}"], [role~="doc-{kind}"]' for kind in _APPARATUS.split()
)
_DIVISIONS = {"frontmatter": "front", "bodymatter": "", "backmatter": "back"}
# What EPUB 3's types, ARIA's roles and EPUB 2's guide call the parts around a book's body.
_AROUND_THE_BODY = (
    "acknowledgements acknowledgments afterword appendix bibliography colophon contributors "
    "copyright-page cover credits dedication endnotes epigraph errata foreword glossary index loi "
    "lot notes other-credits preamble preface rearnotes seriespage title-page toc"
)
_AROUND = frozenset(_AROUND_THE_BODY.split())
_EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
# An HTML parser would take XHTML's `<title/>` to be open until the end of the file.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)(\s[^<>]*)?/>")

Contents = dict[str, dict[str, Section]]
"""The table of contents: by file and then by fragment, the section that starts there."""


def read(source: Source, options: ReadOptions) -> Found:
    """The book's sections, or at depth 0 the whole book."""
    with opened_package(source, "an EPUB book") as package:
        root_file = tree(package.part("META-INF/container.xml")).find(".//{*}rootfile")
        home = "" if root_file is None else root_file.get("full-path", "")
        description = tree(package.part(home))
        items = {item.get("id"): item for item in description.iterfind("{*}manifest/{*}item")}
        names = list(dict.fromkeys(_spine(source, home, description, items)))
        _check_unlocked(package, names)
        listings = _listings(package, home, list(items.values()))
        landmarks = _landmarks({home: description, **listings}, names)
        parts = _joined(package, names, _contents(listings), landmarks)
    if not any(part.paragraphs for part in parts):
        raise source.error("it has no text", hint="If its pages are pictures, run OCR on them.")
    whole = Document(
        id=source.id,
        title=line_of(description.find("{*}metadata//{*}title")),
        keywords=[line_of(subject) for subject in description.iterfind("{*}metadata//{*}subject")],
        date=_date(description),
    )
    depth = sections.BOOK_DEPTH if options.depth is None else options.depth
    yield from sections.documents(parts, whole, depth)


def _resolved(base: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(link)))


def _spine(
    source: Source, home: str, description: Element, items: dict[str | None, Element]
) -> Iterator[str]:
    """The pages in reading order. A picture or the like may name a page that stands for it."""
    for reference in description.iterfind("{*}spine/{*}itemref"):
        item = items.get(reference.get("idref"))
        choices = [] if item is None else [item, items.get(item.get("fallback", ""), item)]
        if pages := [each for each in choices if "html" in each.get("media-type", "html")]:
            yield _resolved(home, pages[0].get("href", ""))
        else:
            source.leave_out("page", "missing, or not text", reference.get("idref", ""))


def _date(description: Element) -> str:
    """EPUB 2 dates several events, and says which in an attribute."""
    dates = description.iterfind("{*}metadata//{*}date")
    issued = (date for date in dates if not {"modification", "conversion"} & {*date.values()})
    return iso_date(line_of(next(issued, None)))


def _check_unlocked(package: Package, names: list[str]) -> None:
    if listing := package.members.get("META-INF/encryption.xml"):
        locked = tree(listing).iter("{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked} & set(names):
            raise package.source.error("it is locked with DRM", hint="Use a copy without it.")


def _listings(package: Package, home: str, items: list[Element]) -> dict[str, Element]:
    """The navigation document or else EPUB 2's NCX, by its name; nothing if there is neither."""
    listings = [item for item in items if "nav" in item.get("properties", "").split()]
    listings += [item for item in items if "dtbncx" in item.get("media-type", "")]
    names = [_resolved(home, listing.get("href", "")) for listing in listings]
    return next(({name: tree(package.part(name))} for name in names if name in package.members), {})


def _contents(listings: dict[str, Element]) -> Contents:
    contents: Contents = {}
    for name, listing in listings.items():
        for link, section in _entries(listing):
            file, _, fragment = link.partition("#")
            contents.setdefault(_resolved(name, file), {}).setdefault(unquote(fragment), section)
    return contents


def _entries(listing: Element) -> Iterator[tuple[str, Section]]:
    menus = [nav for nav in listing.iter("{*}nav") if "toc" in nav.get(_EPUB_TYPE, "toc").split()]
    menus.sort(key=lambda nav: _EPUB_TYPE not in nav.attrib)
    entries = menus[0].iter("{*}li") if menus else listing.iter("{*}navPoint")
    for entry in entries:
        level = 1 + sum(local(outer) == local(entry) for outer in entry.iterancestors())
        if (link := entry.find("{*}a")) is not None:
            yield link.get("href", ""), Section(line_of(link), level)
        elif (link := entry.find("{*}content")) is not None:
            yield link.get("src", ""), Section(line_of(entry.find("{*}navLabel")), level)


def _landmarks(listings: dict[str, Element], names: list[str]) -> dict[str, set[str]]:
    """By page, what the landmarks and the guide say that it is."""
    kinds: dict[str, set[str]] = {name: set() for name in names}
    for home, listing in listings.items():
        for link in listing.iter("{*}a", "{*}reference"):
            file, _, fragment = link.get("href", "").partition("#")
            said = set(link.get(_EPUB_TYPE, link.get("type", "")).split())
            said = {"bodymatter"} if said == {"text"} else said
            # A link into a page says nothing of the page as a whole.
            if (name := _resolved(home, file)) in kinds:
                kinds[name] |= said & {"bodymatter"} if fragment else said
    start = next((at for at, name in enumerate(names) if "bodymatter" in kinds[name]), 0)
    end = next((at for at, name in enumerate(names) if "backmatter" in kinds[name]), len(names))
    for at, name in enumerate(names):
        kinds[name].discard("bodymatter")  # Often only where reading starts, as at a preface.
        kinds[name] |= {"frontmatter"} if at < start else {"backmatter"} if at >= end else set()
    return kinds


def _matter(node: LexborNode | None, landmarks: set[str]) -> str:
    """The matter in which this node lies, or `around` if the book does not say at which end."""
    kinds: list[str] = []
    while node is not None and node.is_element_node:
        kinds += f"{node.attributes.get('epub:type')} {node.attributes.get('role')}".split()
        node = node.parent
    kinds = [kind.removeprefix("doc-") for kind in (*kinds, *sorted(landmarks))]
    divisions = (_DIVISIONS[kind] for kind in kinds if kind in _DIVISIONS)
    return next(divisions, "around" if _AROUND.intersection(kinds) else "")


def _body(page: Source) -> LexborNode | None:
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", page_text(page))
    document = parse(text)
    for node in document.css(_NOT_THE_WORK):
        node.decompose(recursive=False)
    return document.css_first("body")


def _joined(
    package: Package, names: list[str], contents: Contents, landmarks: dict[str, set[str]]
) -> list[Section]:
    """Headings divide the book where it has them; many books only style their titles."""

    def page_of(name: str, starts: dict[str, Section] | None = None) -> list[Section]:
        body = _body(package.part(name))
        page = sections_of(body, starts=starts)
        children = list(body.iter()) if body else []
        page[0].element = children[0] if [c.tag for c in children] == ["section"] else body
        for section in page:
            section.matter, section.element = _matter(section.element, landmarks[name]), None
        return page

    pages = {name: page_of(name) for name in names}
    listed = [pages[name] for name in names if name in contents]
    levels = Counter(page[1].level for page in listed if len(page) > 1)
    by_headings = 2 * levels.total() >= sum(any(p.paragraphs for p in page) for page in listed)
    book = [Section()]
    for name, page in pages.items():
        starts = contents.get(name, {})
        if not by_headings:
            page = page_of(name, starts)
        lead, *rest = page
        start = starts.get("") or (None if rest else next(iter(starts.values()), None))
        if start and not (by_headings and rest) and (lead.paragraphs or not by_headings):
            level = levels.most_common(1)[0][0] if by_headings and levels else start.level
            book.append(Section(start.heading, level, matter=lead.matter))
        elif lead.paragraphs and lead.matter != book[-1].matter and not rest:
            top = min((section.level for section in book[1:]), default=6)
            book.append(Section(level=top, matter=lead.matter))
        book[-1].paragraphs += [text for text in lead.paragraphs if text != book[-1].heading]
        book += rest
    begun = False
    for section in book[1:]:
        if section.matter == "around":
            section.matter = "back" if begun else "front"
        begun = begun or (bool(section.paragraphs) and not section.matter)
    return book
