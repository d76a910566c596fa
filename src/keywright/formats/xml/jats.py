"""JATS articles and BITS books, with their keywords and index terms."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from keywright.formats.dates import iso_date
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.xml import books
from keywright.formats.xml.kinds import XmlItem, XmlKind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_SIGNS = "article-meta book-meta book-part-meta book-body named-book-part-body kwd-group sec-meta"
_SECTIONS = "sec book-part book-app app glossary preface foreword front-matter-part"
# By an element's name, or by the type of a book's part.
_MATTER = dict.fromkeys(("front-matter", "front-matter-part", "preface", "foreword"), "front")
_MATTER |= dict.fromkeys(("book-back", "back", "book-app", "app", "appendix", "glossary"), "back")
_SKIPPED = (
    "ref-list ack fn-group notes toc index sub-article response label object-id math tex-math "
    "disp-formula code preformat graphic media permissions alt-title supplementary-material "
    "element-citation mixed-citation contrib-group include collection-meta dedication "
    "journal-meta processing-meta index-term-range-end"
)
_TITLES = (
    "{*}title",
    "{*}front/{*}article-meta/{*}title-group/{*}article-title",
    "{*}book-part-meta/{*}title-group/{*}title",
    "{*}book-meta/{*}book-title-group/{*}book-title",
)


def _title(element: Element) -> Element | None:
    return next((found for path in _TITLES if (found := element.find(path)) is not None), None)


def _keywords(element: Element) -> list[str] | None:
    name = local(element)
    if name == "index-term":  # Its inner terms only qualify it, as in "copyright, history of".
        return [line_of(element.find("{*}term"))]
    if name == "kwd-group":
        if element.get("kwd-group-type", "").lower().startswith("abbrev"):
            return []
        return [_keyword(word) for word in element.iter("{*}kwd", "{*}compound-kwd")]
    if name == "xref" and element.get("ref-type") in ("bibr", "fn"):
        return []  # A citation: its authors' names are not what the text is about.
    if name == "p" and line_of(element.find("{*}bold")) == "DOI:":
        return []
    return None


def _keyword(word: Element) -> str:
    """Of a code and its term, the term."""
    return line_of(word[-1] if local(word) == "compound-kwd" and len(word) else word)


def _matter(section: Element) -> str:
    around = (section, *section.iterancestors())
    names = (name for each in around for name in (local(each), each.get("book-part-type", "")))
    return next((_MATTER[name] for name in names if name in _MATTER), "")


_TAGS = books.TagSet(
    sections=frozenset(_SECTIONS.split()),
    books=frozenset({"book", "book-part", "book-part-wrapper"}),
    skipped=frozenset(_SKIPPED.split()),
    metadata=lambda name: name in ("article-meta", "book-meta", "book-part-meta", "sec-meta"),
    title=_title,
    keywords=_keywords,
    matter=_matter,
)


def recognise(root: Element, source: Source, options: ReadOptions) -> XmlKind | None:
    """How to read the file, if it is JATS or BITS."""
    signs = root.iter(*(f"{{*}}{name}" for name in _SIGNS.split()))
    if next(signs, None) is None and "//NLM//" not in (root.getroottree().docinfo.public_id or ""):
        return None
    # PubMed Central and OAI-PMH deliver many articles in one wrapper.
    wrapped = root.find(".//{*}article/{*}front") is not None
    unit = "article" if wrapped else local(root)

    numbers = count(1)

    def items(work: Element) -> Iterator[XmlItem]:
        number = next(numbers)
        doi = line_of(work.find("{*}front/{*}article-meta/{*}article-id[@pub-id-type='doi']"))
        whole = Document(
            id=doi or (f"{source.id}#{number}" if wrapped else source.id),
            category=_category(work),
            url=f"https://doi.org/{doi}" if doi else "",
            date=_date(work),
        )
        return _with_index(work, list(books.items(work, _TAGS, whole, options.depth)))

    return XmlKind("jats", unit, items)


def _date(work: Element) -> str:
    """The first date of publication among the fullest: an issue's may have only its year."""
    found = work.findall("{*}front/{*}article-meta/{*}pub-date") or work.findall("*/{*}pub-date")
    dates = []
    for date in found:
        parts = [line_of(date.find(f"{{*}}{part}")) for part in ("year", "month", "day")]
        written = "-".join(parts) if parts[1].isdigit() else " ".join(reversed(parts))
        dates.append(iso_date(date.get("iso-8601-date") or written.strip() or line_of(date)))
    return max(dates, key=len, default="")


def _category(work: Element) -> str:
    groups = work.findall("{*}front//{*}subj-group") or work.findall("*/{*}subj-group")
    kept = [group for group in groups if group.get("subj-group-type") != "display-channel"]
    path = []
    while kept:
        path.append(line_of(kept[0].find("{*}subject")))
        kept = kept[0].findall("{*}subj-group")
    return "/".join(filter(None, path))


def _with_index(work: Element, items: list[XmlItem]) -> Iterator[XmlItem]:
    """Gives each item the terms of the book's index that point into it."""
    targets = {element.get("id"): element for element in work.iterfind(".//*[@id]")}
    terms: dict[Element, list[str]] = defaultdict(list)
    homes = {element for _, element in items}
    for entry in work.iter("{*}index-entry"):
        if next(entry.iterancestors("{*}index-entry"), None) is not None:
            continue
        for pointer in entry.iter("{*}nav-pointer"):
            if (target := targets.get(pointer.get("rid", ""))) is not None:
                around = (home for home in (target, *target.iterancestors()) if home in homes)
                terms[next(around, work)].append(line_of(entry.find("{*}term")))
    for document, element in items:
        yield replace(document, keywords=distinct([*document.keywords, *terms[element]])), element
