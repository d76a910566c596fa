"""A book as a run of sections, and its cutting into items."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from keywright.formats.headings import is_typed_chapter, typed_level
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.radicals import without_radicals
from keywright.records import Document, keyword_key

BOOK_DEPTH = 2
"""Chapters and their sections."""
BLANK_LINE = re.compile(r"\n[ \t]*\n")
_BOOK_LENGTH = 50_000
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WRAP_IN_CHINESE = re.compile(f"(?<=[{_WIDE}])[ \t]*\n\\s*(?=[{_WIDE}])")
_KEYWORD_LINE = re.compile(
    r"(?i)(?:[\[【]\s*(?:key ?words|关 ?键 ?[词字]|關 ?鍵 ?[詞字])\s*[\]】]\s*[:：]?"
    r"|(?:key ?words|index terms|关 ?键 ?[词字]|關 ?鍵 ?[詞字])\s*[:：—])(.{1,400})"
)


@dataclass(slots=True)
class Section:
    """A heading and what stands directly under it. A file's first section has level 0."""

    heading: str = ""
    level: int = 0
    anchor: str = ""
    """The id that the file itself gives it."""
    paragraphs: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    element: Any = None
    """In XML, the element into which its keywords would be written. In HTML, where it starts."""
    matter: str = ""
    """As in `Document`. The sections inside it have the same."""


def paragraph(text: str) -> str:
    """Wrapped lines as one. Chinese has no space where a line was broken."""
    if not text.isascii():
        text = without_radicals(_WRAP_IN_CHINESE.sub("", text) if "\n" in text else text)
    return " ".join(text.replace("\xad", "").replace("\u2060", "").replace("\ufeff", "").split())


def plain_text(text: str) -> str:
    """Text in which a blank line ends a paragraph, with each paragraph on one line."""
    return "\n\n".join(filter(None, map(paragraph, BLANK_LINE.split(text))))


def text_of(sections: Sequence[Section]) -> str:
    """The text under the first section's heading, with the headings of the others."""
    parts = list(sections[0].paragraphs)
    for section in sections[1:]:
        parts += [section.heading, *section.paragraphs]
    return "\n\n".join(filter(None, parts))


def lift_keyword_lines(sections: Sequence[Section]) -> None:
    """Moves a paper's `Keywords: …` line from its opening text to its keywords."""
    for section in sections[:4]:
        for line in section.paragraphs[:30]:
            if found := _KEYWORD_LINE.fullmatch(line):
                listing = found[1].strip(" .。").replace("·", ";")
                keywords = split_keywords(listing)
                spaced = len(keywords) == 1 and not line[0].isascii()
                section.keywords += listing.split() if spaced else keywords
                section.paragraphs.remove(line)


def depth_for(sections: Sequence[Section], asked: int | None) -> int:
    """For a format that holds both articles and books: a book is long, or has chapters."""
    if asked is not None:
        return asked
    outermost = sum(section.level == 1 for section in sections)
    numbered = sum(is_typed_chapter(section.heading) for section in _headed(sections))
    chapters = max(outermost, numbered)
    return BOOK_DEPTH if chapters > 1 or length_of(sections) > _BOOK_LENGTH else 0


def _headed(sections: Sequence[Section]) -> Sequence[Section]:
    """A manuscript with no marked headings, parted at lines such as `第三章 茶` or `Chapter 3`."""
    if len(sections) != 1 or sum(map(is_typed_chapter, sections[0].paragraphs)) < 2:
        return sections
    parts = [replace(sections[0], paragraphs=[])]
    for line in sections[0].paragraphs:
        if level := typed_level(line):
            parts.append(Section(line, level))
        else:
            parts[-1].paragraphs.append(line)
    # A mere list of chapters, as in a review of a book, is no book.
    filled = (
        part for part, after in pairwise(parts) if part.paragraphs or after.level > part.level
    )
    return parts if any(is_typed_chapter(part.heading) for part in filled) else sections


def length_of(sections: Sequence[Section]) -> int:
    """How many characters their paragraphs have."""
    return sum(len(text) for section in sections for text in section.paragraphs)


def documents(sections: Sequence[Section], whole: Document, depth: int) -> Iterator[Document]:
    """The items that `cut` gives, without their sections. Typed headings count too."""
    return (item for item, _ in cut(_headed(sections) if depth else sections, whole, depth))


def cut(
    sections: Sequence[Section], whole: Document, depth: int
) -> Iterator[tuple[Document, Section]]:
    """The items of a book, each with its opening section. `whole` is what is known of the book.

    Deeper sections stay in their item's text. A heading with no text of its own gives no item.
    """
    groups = list(_grouped(sections, depth))
    if len(groups) == 1 or not any(section.paragraphs for section in sections):
        yield _uncut(sections, whole), sections[0]
        return
    used: Counter[str] = Counter()
    for path, group in groups:
        if not any(section.paragraphs for section in group):
            continue
        first = group[0]
        keywords = [keyword for section in group for keyword in section.keywords]
        if not first.level:
            opening = replace(whole, keywords=distinct([*whole.keywords, *keywords]))
            yield replace(opening, text=text_of(group)), first
            continue
        headings = [outer.heading for outer in path if outer.heading]
        # Named by headings and not by number, so that a new section leaves the others' ids alone.
        name = first.anchor or "/".join(map(slug, headings)) or "section"
        used[name] += 1
        item = Document(
            id=f"{whole.id}#{name}" + (f"~{used[name]}" if used[name] > 1 else ""),
            title=first.heading,
            text=text_of(group),
            keywords=distinct(keywords),
            category=whole.category,
            url=whole.url,
            headings=headings,
            published=whole.published,
            date=whole.date,
            matter=next((outer.matter for outer in path if outer.matter), whole.matter),
        )
        yield item, first


def _grouped(
    sections: Sequence[Section], depth: int
) -> Iterator[tuple[list[Section], list[Section]]]:
    """For each item, the sections from the outermost down to its first, and its own."""
    path: list[Section] = []
    above: list[Section] = []
    group = [sections[0]]
    for section in sections[1:]:
        path = [outer for outer in path if outer.level < section.level] + [section]
        if len(path) <= depth:
            yield above, group
            above, group = path, []
        group.append(section)
    yield above, group


def _uncut(sections: Sequence[Section], whole: Document) -> Document:
    keywords = distinct([*whole.keywords, *(word for part in sections for word in part.keywords)])
    title = whole.title
    if len(sections) > 1 and not sections[0].paragraphs:
        heading = sections[1].heading
        outermost = all(other.level > sections[1].level for other in sections[2:])
        if heading == title or (outermost and not title):
            title, sections = heading, sections[1:]
    return replace(whole, title=title, text=text_of(sections), keywords=keywords)


def slug(heading: str) -> str:
    """A heading's words in lower case, joined by hyphens, for use in an id."""
    return "-".join(re.findall(r"\w+", keyword_key(heading)))[:60].rstrip("-")
