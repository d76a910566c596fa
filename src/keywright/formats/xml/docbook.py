"""DocBook 4 and 5, with its keywords, subjects and index terms."""

from keywright.formats.dates import iso_date
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.xml import books
from keywright.formats.xml.kinds import XmlKind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_MATTER = {"preface": "front", "appendix": "back", "glossary": "back", "acknowledgements": "back"}
_SECTIONS = "book part chapter article section sect1 sect2 sect3 sect4 sect5 " + " ".join(_MATTER)
_SKIPPED = (
    "index toc lot bibliography colophon dedication programlisting screen synopsis remark "
    "titleabbrev subtitle imageobject math include"
)


def _is_info(name: str) -> bool:
    return name == "info" or (name.endswith("info") and name[:-4] in (*_SECTIONS.split(), "set"))


def _title(element: Element) -> Element | None:
    holders = [element, *(child for child in element if _is_info(local(child)))]
    return next((title for holder in holders for title in holder.iterfind("{*}title")), None)


def _keywords(element: Element) -> list[str] | None:
    if local(element) not in ("indexterm", "keywordset", "subjectset"):
        return None
    # A secondary term only qualifies its primary one, as in "copyright, history of".
    return [line_of(term) for term in element.iter("{*}primary", "{*}keyword", "{*}subjectterm")]


def _matter(section: Element) -> str:
    if local(section) == "acknowledgements":  # They may stand at either end.
        later = section.itersiblings("{*}chapter", "{*}part")
        return "back" if next(later, None) is None else "front"
    return _MATTER.get(local(section), "")


def _date(work: Element) -> str:
    infos = [child for child in work if _is_info(local(child))]
    paths = ("{*}pubdate", "{*}date", "{*}copyright/{*}year")
    dates = (iso_date(line_of(info.find(path))) for path in paths for info in infos)
    return next(filter(None, dates), "")


_TAGS = books.TagSet(
    sections=frozenset(_SECTIONS.split()),
    books=frozenset({"set", "book", "part", "chapter"}),
    skipped=frozenset(_SKIPPED.split()),
    metadata=_is_info,
    title=_title,
    keywords=_keywords,
    matter=_matter,
)


def recognise(root: Element, source: Source, options: ReadOptions) -> XmlKind | None:
    """How to read the file, if it is DocBook."""
    declared = "docbook" in f"{root.tag!s} {root.getroottree().docinfo.public_id}".lower()
    # A house's own XML may have a `book` of `para`s too, but then it has names of its own.
    own = root.iter("{*}item", "{*}keywords", "{*}tags", "{*}content", "{*}text", "{*}body")
    alike = (
        local(root) in (*_TAGS.sections, "set")
        and next(root.iter("{*}para", "{*}simpara"), None) is not None
        and next(own, None) is None
    )
    if not declared and not alike:
        return None
    whole = Document(id=source.id, date=_date(root))
    return XmlKind(
        "docbook", local(root), lambda work: books.items(work, _TAGS, whole, options.depth)
    )
