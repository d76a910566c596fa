"""The walk through nested sections that JATS, BITS and DocBook share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from keywright.formats.sections import BOOK_DEPTH, Section, cut, length_of
from keywright.formats.xml.kinds import XmlItem
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import Prose, line_of
from keywright.records import Document

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# Longer than any paper. Some presses publish a monograph as one article.
_MONOGRAPH_LENGTH = 200_000


@dataclass(frozen=True, slots=True)
class TagSet:
    """What one standard calls the parts of a book."""

    sections: frozenset[str]
    books: frozenset[str]
    """The roots that are cut unless the user says otherwise."""
    skipped: frozenset[str]
    metadata: Callable[[str], bool]
    """Whether an element describes its parent. Of such a one, only the abstract is text."""
    title: Callable[[Element], Element | None]
    keywords: Callable[[Element], list[str] | None]
    """The keywords that an element marks; None if it is not keyword markup."""
    matter: Callable[[Element], str]
    """Whether a section is `front` or `back` matter."""


def items(root: Element, tags: TagSet, whole: Document, depth: int | None) -> Iterator[XmlItem]:
    """A work's documents, cut to `depth` or as its kind and length suggest."""
    sections = _sections(root, tags, 0)
    if depth is None:
        book = local(root) in tags.books or length_of(sections) > _MONOGRAPH_LENGTH
        depth = BOOK_DEPTH if book else 0
    whole = replace(whole, title=sections[0].heading, matter=sections[0].matter)
    for document, section in cut(sections, whole, depth):
        yield document, section.element


def _sections(element: Element, tags: TagSet, level: int) -> list[Section]:
    title = tags.title(element)
    anchor = element.get("id") or element.get(_XML_ID, "")
    section = Section(line_of(title), level, anchor, element=element, matter=tags.matter(element))
    inner: list[Section] = []
    abstracts: list[Element] = []

    def enter(child: Element) -> bool:
        name = local(child)
        if (keywords := tags.keywords(child)) is not None:
            section.keywords += keywords
        elif name in tags.sections and next(child.iterancestors(*_ASIDES), None) is None:
            inner.extend(_sections(child, tags, level + 1))
        elif child is title or tags.metadata(name):
            abstracts.extend(_described(child, tags, section))
        else:
            return name not in tags.skipped
        return False

    body = Prose(enter).of(element)
    section.paragraphs = [text for part in abstracts for text in Prose(enter).of(part)] + body
    return [section, *inner]


# The sections of a box or a structured abstract are not sections of the book.
_ASIDES = ("{*}abstract", "{*}trans-abstract", "{*}boxed-text", "{*}sidebar")


def _described(metadata: Element, tags: TagSet, section: Section) -> Iterator[Element]:
    """Gives the section the keywords in its metadata, and yields the abstracts."""
    for child in metadata:
        if (keywords := tags.keywords(child)) is not None:
            section.keywords += keywords
        elif local(child) in ("abstract", "trans-abstract"):
            yield child
        else:
            yield from _described(child, tags, section)
