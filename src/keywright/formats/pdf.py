"""PDF: the text of its pages without their running heads, cut at its bookmarks."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2

from keywright.formats import sections
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sections import Section
from keywright.formats.sources import Source
from keywright.records import Document, keyword_key

_PDFIUM = threading.Lock()  # It crashes if two threads use it at once.
_HYPHEN_AT_LINE_END = re.compile("[\ufffe\x02]\n?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": ""})
_NO_TITLE = re.compile(r"(?i)untitled|microsoft word - .*|.*\.(docx?|dvi|indd|pdf|tex|qxd)")
_OPENS_PARAGRAPH = re.compile(r"(?i)[•▪●【]|(key ?words|关键[词字]|關鍵[詞字])\s*[:：—]")
_BOOK_PAGES = 40


@dataclass(frozen=True, slots=True)
class _Content:
    pages: list[str]
    bookmarks: dict[int, list[Section]]
    """By page."""
    properties: dict[str, str]


def read(source: Source, options: ReadOptions) -> Found:
    content = _content(source)
    # A scan may still have a page or two of text, such as a library's cover sheet.
    if 5 * sum(any(map(str.isalpha, page)) for page in content.pages) < max(len(content.pages), 1):
        raise source.error(
            "its pages have no text: they seem to be scanned pictures",
            hint="Run OCR on it first, for example with OCRmyPDF.",
        )
    parts = _sections(_without_running_heads(content.pages), content.bookmarks)
    sections.lift_keyword_lines(parts)
    title = sections.paragraph(content.properties.get("Title", ""))
    whole = Document(
        id=source.id,
        title="" if _NO_TITLE.fullmatch(title) else title,
        keywords=split_keywords(content.properties.get("Keywords", ""), options.separator),
    )
    usual = sections.BOOK_DEPTH if len(content.pages) > _BOOK_PAGES else 0
    yield from sections.documents(parts, whole, usual if options.depth is None else options.depth)


def _content(source: Source) -> _Content:
    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(source.content())
            try:
                pages = [_page_text(page) for page in document]
                return _Content(pages, _bookmarks(document), document.get_metadata_dict())
            finally:
                document.close()
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise source.error("it is locked with a password", hint="Save it without.") from None
        raise source.error("it is damaged, or not a PDF", hint="Copy or export it again.") from None


def _page_text(page: pypdfium2.PdfPage) -> str:
    text: str = page.get_textpage().get_text_range()
    page.close()
    return _HYPHEN_AT_LINE_END.sub("\xad", text.replace("\r\n", "\n")).translate(_LIGATURES)


def _bookmarks(document: pypdfium2.PdfDocument) -> dict[int, list[Section]]:
    by_page: dict[int, list[Section]] = {}
    for bookmark in document.get_toc():
        target = bookmark.get_dest()
        if target and (page := target.get_index()) is not None:
            heading = sections.paragraph(bookmark.get_title())
            by_page.setdefault(page, []).append(Section(heading, bookmark.level + 1))
    return by_page


def _without_running_heads(pages: list[str]) -> list[list[str]]:
    """Each page's lines, less a first or last one that other pages have too but for its number."""

    def pattern(line: str) -> str:
        return re.sub(r"[\d\s]+", "", line)

    lined = [list(filter(None, map(str.strip, page.split("\n")))) for page in pages]
    edges = Counter(edge for lines in lined for edge in {*map(pattern, lines[:1] + lines[-1:])})
    for lines in lined:
        for at in (0, -1):
            edge = pattern(lines[at]) if len(lines) > 1 else None
            if edge == "" or (edge and edges[edge] >= 3 and edge[-1] not in ".。"):
                del lines[at]
    return lined


def _sections(pages: list[list[str]], bookmarks: dict[int, list[Section]]) -> list[Section]:
    parts = [Section()]
    for number, lines in enumerate(pages):
        for bookmark in bookmarks.get(number, ()):
            start, end = _heading_lines(lines, bookmark.heading)
            parts[-1].paragraphs += lines[:start]
            parts.append(bookmark)
            lines = lines[end:]
        parts[-1].paragraphs += lines
    lengths = sorted(len(line.encode()) for lines in pages for line in lines)
    words = set(re.findall(r"\w+-\w+", " ".join(" ".join(lines) for lines in pages).lower()))
    for part in parts:
        joined = _paragraphs(part.paragraphs, full=lengths[len(lengths) * 3 // 4])
        part.paragraphs = [sections.paragraph(_rehyphenated(text, words)) for text in joined]
    return parts


def _heading_lines(lines: list[str], heading: str) -> tuple[int, int]:
    """Which lines print the heading, perhaps after a number. If none do, it starts the page."""
    wanted = keyword_key(heading).replace(" ", "")
    for count in (1, 2, 3):
        for start in range(len(lines)):
            printed = keyword_key("".join(lines[start : start + count])).replace(" ", "")
            number = printed.removesuffix(wanted)
            if number != printed and re.fullmatch(
                r"(chapter|第)?[\d.:ivx一二三四五六七八九十]*[章节]?", number
            ):
                return start, start + count
    return 0, 0


def _paragraphs(lines: list[str], full: int) -> Iterator[str]:
    """A line that is well short of the usual length ends its paragraph."""
    run: list[str] = []
    for line in lines:
        if run and _OPENS_PARAGRAPH.match(line):
            yield "\n".join(run)
            run = []
        run.append(line)
        if len(line.encode()) < 0.7 * full:
            yield "\n".join(run)
            run = []
    if run:
        yield "\n".join(run)


def _rehyphenated(text: str, hyphenated: set[str]) -> str:
    """Keeps a line's last hyphen only in a word that has it elsewhere too."""

    def mended(broken: re.Match[str]) -> str:
        whole = broken[0].replace("\xad", "-")
        return whole if whole.lower() in hyphenated else broken[0]

    return re.sub(r"\b\w++\xad\w+", mended, text)
