"""PDF: the text of its pages without their running heads, cut at its bookmarks."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2

from keywright.formats import sections
from keywright.formats.dates import iso_date
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.running_heads import Line, without_running_heads
from keywright.formats.sections import Section
from keywright.formats.sources import Found, Source
from keywright.records import Document, keyword_key

_PDFIUM = threading.Lock()  # It crashes if two threads use it at once.
_LINE = re.compile(r"\S(?:[\ufffe\x02]\r?\n|[^\r\n])*")
_HYPHEN_AT_LINE_END = re.compile("[\ufffe\x02](?:\r?\n)?")
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": ""})
_NO_TITLE = re.compile(r"(?i)untitled|microsoft word - .*|.*\.(docx?|dvi|indd|pdf|tex|qxd)")
_OPENS_PARAGRAPH = re.compile(r"(?i)[•▪●【]|(key ?words|关键[词字]|關鍵[詞字])\s*[:：—]")
_BOOK_PAGES = 40
_OCR = "Run OCR on it first, for example with OCRmyPDF."


@dataclass(frozen=True, slots=True)
class _Content:
    pages: list[list[Line]]
    bookmarks: dict[int, list[Section]]
    """By page."""
    properties: dict[str, str]
    pictures: list[int]
    """The pages that have a picture and no text."""


def read(source: Source, options: ReadOptions) -> Found:
    """The file as one document, or a long one's bookmarked sections."""
    content = _content(source)
    # A scan may still have a page or two of text, such as a library's cover sheet.
    worded = sum(any(any(map(str.isalpha, line.text)) for line in page) for page in content.pages)
    if 5 * worded < max(len(content.pages), 1):
        raise source.error("its pages have no text: they seem to be scanned pictures", hint=_OCR)
    for number in content.pictures:
        source.leave_out("page", "only a picture", place=f"page {number + 1}", hint=_OCR)
    parts = _sections(without_running_heads(content.pages), content.bookmarks)
    sections.lift_keyword_lines(parts)
    title = sections.paragraph(content.properties.get("Title", ""))
    whole = Document(
        id=source.id,
        title="" if _NO_TITLE.fullmatch(title) else title,
        keywords=split_keywords(content.properties.get("Keywords", ""), options.separator),
        date=iso_date(content.properties.get("CreationDate", "").removeprefix("D:")),
    )
    usual = sections.BOOK_DEPTH if len(content.pages) > _BOOK_PAGES else 0
    yield from sections.documents(parts, whole, usual if options.depth is None else options.depth)


def _content(source: Source) -> _Content:
    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(source.content())
            try:
                pages = [_lines(page) for page in document]
                pictures = [
                    at for at, page in enumerate(pages) if not page and _has_picture(document[at])
                ]
                return _Content(pages, _bookmarks(document), document.get_metadata_dict(), pictures)
            finally:
                document.close()
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower():
            raise source.error("it is locked with a password", hint="Save it without.") from None
        raise source.error("it is damaged, or not a PDF", hint="Copy or export it again.") from None


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    """In the order in which they are drawn, where a footer may well come first."""
    characters = page.get_textpage()
    left, bottom, right, top = page.get_bbox()
    text: str = characters.get_text_range()
    lines, wide, counted = [], 0, 0

    def place(at: int) -> tuple[float, float]:
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(characters, at)
        try:
            x, y, _, _ = characters.get_charbox(index, loose=True)
        except pypdfium2.PdfiumError:
            return 0.5, 0.5
        return (x - left) / (right - left or 1), (top - y) / (top - bottom or 1)

    for found in _LINE.finditer(text):
        # PDFium counts in UTF-16, where some characters take two places.
        wide, counted = wide + len(_WIDE.findall(text, counted, found.start())), found.start()
        printed = found[0].rstrip()
        (start, down), (end, _) = place(counted + wide), place(counted + wide + len(printed) - 1)
        words = _HYPHEN_AT_LINE_END.sub("\xad", printed).translate(_LIGATURES)
        lines.append(Line(words, down, start, end))
    page.close()
    return lines


def _has_picture(page: pypdfium2.PdfPage) -> bool:
    return any(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def _bookmarks(document: pypdfium2.PdfDocument) -> dict[int, list[Section]]:
    by_page: dict[int, list[Section]] = {}
    for bookmark in document.get_toc():
        target = bookmark.get_dest()
        if target and (page := target.get_index()) is not None:
            heading = sections.paragraph(bookmark.get_title())
            by_page.setdefault(page, []).append(Section(heading, bookmark.level + 1))
    return by_page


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
    lines = list(map(sections.paragraph, lines))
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
