"""The make-up of a collection: a book or a site, its chapters, and its front and back matter."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from keywright.collection.results import Kind
from keywright.records import FILE_ID, Document, keyword_key

_MOST_LOOSE_SECTIONS = 300
"""More documents than this are no book, unless they stand under headings."""

_TITLE_PAGE = 0.02
"""What stands before a book's first heading is its title page, up to this share of its length."""

# For formats that do not mark it, such as Markdown, Word and PDF.
_MATTER = re.compile(
    r"(?:(?:list of |table of )?(?:contents|figures|tables|illustrations|abbreviations)"
    r"|(?:preface|foreword)\b.*|dedication|epigraphs?|title ?page|half[ -]?title|copyright page"
    r"|acknowledge?ments?|contributors?(?: list)?|about (?:the authors?|this (?:book|edition))"
    r"|colophon|imprint|(?:subject |name |general )?index|(?:select(?:ed)? )?bibliography"
    r"|references|works cited|(?:end|foot)?notes|glossary|appendi(?:x|ces)\b.*|errata"
    r"|目[录錄]|前言|[自代]?序言?|推[荐薦]序.?|[译譯]者序|致[谢謝]|[后後][记記]|跋|版[权權](?:[页頁]|信息)"
    r"|[参參]考(?:文[献獻]|[资資]料)|索引|[术術][语語]表|附[录錄].*|作者[简簡]介|[内內]容[简簡]介)"
)
_MATTER_FILE = re.compile(r"readme|summary|licen[cs]e|copying|changelog|contributing|toc|_sidebar")
_CHAPTER = re.compile(r"(?i)chap(?:ter|itre)\b|kapitel\b|cap[ií]tulo\b|第.{1,5}[章回]")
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


def matter(sections: Sequence[Document]) -> list[bool]:
    """Which of a book's sections are front or back matter, by markup, heading or file name."""
    cut = len(set(map(_file, sections))) == 1 and any(section.headings for section in sections)
    brief = _TITLE_PAGE * sum(len(section.text) for section in sections)
    return [_is_matter(s) or (cut and not s.headings and len(s.text) < brief) for s in sections]


def _is_matter(section: Document) -> bool:
    outermost = section.headings[0] if section.headings else section.title
    stem = keyword_key(_file(section).stem).lstrip("0123456789.-_ ")
    named = _MATTER.fullmatch(keyword_key(outermost).strip("0123456789.:： "))
    filed = _MATTER_FILE.fullmatch(stem) or (not outermost and _MATTER.fullmatch(stem))
    return bool(section.matter or named or filed)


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
            title = next(filter(_CHAPTER.match, section.headings), title)
            name = title if section.headings else str(at)
        members[name].append(at)
        titles.setdefault(name, title)
    return [Chapter(sections[at[0]].id, titles[name], at) for name, at in members.items()]


def _file(section: Document) -> PurePosixPath:
    """The folder and name that its id gives, which an upload and an archive's member have too."""
    found = FILE_ID.fullmatch(section.id)
    return PurePosixPath(found["file"] if found else "")


def _number(section: Document, file: PurePosixPath) -> str:
    """The 3 of `03.2.md`, or of `3.2 Routing`."""
    found = _SECTION_NUMBER.match(file.name) or re.match(r"(\d{1,3})\.\d", section.title)
    return found[1] if found else ""
