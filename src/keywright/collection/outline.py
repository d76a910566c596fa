"""The make-up of a collection: a book or a site, its chapters, and its front and back matter."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from keywright.collection.results import Kind
from keywright.formats.headings import CHAPTER, names_matter
from keywright.records import FILE_ID, Document, keyword_key

_MOST_LOOSE_SECTIONS = 300
"""More documents than this are no book, unless they stand under headings."""

_TITLE_PAGE = 0.02
"""What stands before a book's first heading is its title page, up to this share of its length."""

_MATTER_FILE = re.compile(r"readme|summary|licen[cs]e|copying|changelog|contributing|toc|_sidebar")
_SECTION_NUMBER = re.compile(r"\D{0,8}?0*(\d{1,3})[.\-_]\d{1,2}(?!\d)")


@dataclass(frozen=True)
class Chapter:
    """A chapter, with the positions of its sections in the collection."""

    id: str
    title: str
    sections: Sequence[int]


def kind_of(documents: Sequence[Document]) -> Kind:
    """A site if readers comment on it or it appeared over time, and otherwise mostly a book."""
    if any(document.comments for document in documents):
        return "site"
    if 2 * sum(bool(document.headings) for document in documents) > len(documents):
        return "book"
    dated = len({document.date for document in documents}) > 2
    linked = len({document.url for document in documents}) > 2
    return "site" if dated or linked or len(documents) > _MOST_LOOSE_SECTIONS else "book"


def below_title(sections: Sequence[Document]) -> tuple[str, Sequence[Document]]:
    """The one heading that a whole book stands under, if any, and the sections without it."""
    outermost = {section.headings[0] for section in sections if section.headings}
    if len(outermost) != 1 or not any(section.headings[1:] for section in sections):
        return "", sections
    return outermost.pop(), [replace(each, headings=each.headings[1:]) for each in sections]


def matter(sections: Sequence[Document]) -> list[bool]:
    """Which of a book's sections are front or back matter, by markup, heading or file name."""
    cut = len(set(map(_file, sections))) == 1 and any(section.headings for section in sections)
    brief = _TITLE_PAGE * sum(len(section.text) for section in sections)
    return [_is_matter(s) or (cut and not s.headings and len(s.text) < brief) for s in sections]


def _is_matter(section: Document) -> bool:
    outermost = section.headings[0] if section.headings else section.title
    stem = keyword_key(_file(section).stem).lstrip("0123456789.-_ ")
    filed = _MATTER_FILE.fullmatch(stem) or (not outermost and names_matter(stem))
    return bool(section.matter or names_matter(outermost) or filed)


def book_title(sections: Sequence[Document]) -> str:
    """The title that a book's opening gives it, or the README of its folder; else nothing."""
    one_file = len(set(map(_file, sections))) == 1 and bool(_file(sections[0]).name)
    for section in sections:
        if _file(section).stem.lower() == "readme" or (one_file and not section.headings):
            return section.headings[0] if section.headings else section.title
    return ""


def chapters_of(sections: Sequence[Document]) -> list[Chapter]:
    """The sections gathered by their numbers, else by their files, else by their headings."""
    files = list(map(_file, sections))
    numbers = [_number(section, file) for section, file in zip(sections, files, strict=True)]
    numbered = 2 * sum(map(bool, numbers)) > len(sections)
    several = len(set(files)) > 1
    nested = len(sections) > 2 * len({file.parent for file in files}) > 4
    members: dict[str, list[int]] = defaultdict(list)
    titles: dict[str, str] = {}
    for at, (section, file, number) in enumerate(zip(sections, files, numbers, strict=True)):
        title = section.headings[0] if section.headings else section.title or file.stem
        if numbered and number and (several or not section.headings):
            name = f"{file.parent}/{number}"
        elif several:
            name = str(file.parent if nested else file)
        else:
            title = next(filter(CHAPTER.match, section.headings), title)
            name = title if section.headings else str(at)
        members[name].append(at)
        titles.setdefault(name, title)
    return [Chapter(sections[at[0]].id, titles[name], at) for name, at in members.items()]


def title_of(section: Document) -> str:
    """Its title, else its file's name, else its id."""
    return section.title or _file(section).name or section.id


def _file(section: Document) -> PurePosixPath:
    """The folder and name that its id gives, which an upload and an archive's member have too."""
    found = FILE_ID.fullmatch(section.id)
    return PurePosixPath(found["file"] if found else "")


def _number(section: Document, file: PurePosixPath) -> str:
    """The 3 of `03.2.md`, or of `3.2 Routing`."""
    found = _SECTION_NUMBER.match(file.name) or re.match(r"(\d{1,3})\.\d", section.title)
    return found[1] if found else ""
